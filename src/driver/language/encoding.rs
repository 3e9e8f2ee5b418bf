//! The errors for a text that is not in the encoding that it is read in. No other is guessed.

use super::Language;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::driver::TokenKind;

const HELP: &str = "save the file as UTF-8; `iconv -f ENCODING -t UTF-8` converts it";

/// UTF-16 with no byte order mark is often valid UTF-8 too, in which a letter of another script
/// becomes two ASCII characters that may be code.
pub(crate) fn unmarked_utf16(text: &str) -> Option<Diagnostic> {
    let start = &text.as_bytes()[..text.len().min(4096)];
    let first = Span::at(memchr::memchr(0, start)? as u32);
    let is_wide =
        |[a, b, c, d]: &&[u8; 4]| a.is_ascii_graphic() && c.is_ascii() && *c > 0 && b | d == 0;
    let wide = start.array_windows().filter(is_wide).count();
    (16 * wide >= start.len()).then(|| {
        let message = "this text looks like UTF-16, but has no byte order mark to say so";
        Diagnostic::new(Code::WRONG_ENCODING, message, HELP).with_label(first, "a NUL byte")
    })
}

/// Half a unit of UTF-16 may be a command, though it decodes to a comment.
pub(crate) fn cut_utf16(bytes: &[u8]) -> Option<Diagnostic> {
    let (_, mark) = encoding_rs::Encoding::for_bom(bytes)?;
    let message = "this UTF-16 text ends in the middle of a character";
    let help = "it was cut short, or a byte was added, so look for the original file";
    (mark == 2 && bytes.len() % 2 == 1)
        .then(|| Diagnostic::new(Code::WRONG_ENCODING, message, help))
}

/// For a text that did not decode. In Shift JIS, GBK and Big5, the second byte of a character may be
/// that of a square bracket.
pub(crate) fn split_bracket(text: &str) -> Option<Diagnostic> {
    let at =
        text.as_bytes().array_windows().position(|it| matches!(it, [0x80..=0xFF, b'[' | b']']))?;
    Some(not_utf8(Span::at(at as u32 + 1), "a bracket, or half of a character"))
}

/// The first place outside a comment at which decoding has replaced bytes.
pub(super) fn lost_bytes(text: &str, language: &Language) -> Option<Diagnostic> {
    let find = |span: Span| {
        let at = span.start as usize + text.get(span.range())?.find(char::REPLACEMENT_CHARACTER)?;
        Some(Span::from(at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
    };
    let first = match language.tokens(text) {
        Some(tokens) => {
            tokens.filter(|it| it.kind != TokenKind::Comment).find_map(|it| find(it.span))
        }
        None => find(Span::of(text, text)),
    };
    Some(not_utf8(first?, "the first byte that is in another encoding"))
}

fn not_utf8(at: Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::WRONG_ENCODING, "this text is not valid UTF-8", HELP)
        .with_label(at, label)
}
