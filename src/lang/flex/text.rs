//! The characters of a text, and the two texts of a statement that letters each side of the strip.

use unicode_segmentation::UnicodeSegmentation;

use super::flexagon::{Lettering, Piece, Strip};
use super::lexer::Head;
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::wording::pluralised;

/// The limit for one grapheme cluster. An emoji takes up to 10.
const MOST_CODE_POINTS: usize = 32;

const FORM: &str = "a statement is a front text and a back text of 18 characters each, then moves";

/// The first `most` characters of a text, and how many it has.
pub(super) fn characters<'t>(
    (form, span): (Head, Span),
    most: usize,
    text: &'t str,
    findings: &mut Findings,
) -> Option<(Vec<Piece<'t>>, usize)> {
    let written = &text[span.range()];
    let (content, escapes) = match form {
        Head::Unclosed => {
            findings.add(unclosed(span, written, most));
            return None;
        }
        Head::Quoted => (&written[1..written.len() - 1], true),
        _ => (written, false),
    };
    let mut graphemes = content.graphemes(true).peekable();
    let mut letters = std::iter::from_fn(|| {
        let first = graphemes.next()?;
        let escaped = |next: &&str| escapes && first == "\\" && next.starts_with(['"', '\\']);
        let letter = graphemes.next_if(escaped).unwrap_or(first);
        Some((letter, Span::of(first, text).to(Span::of(letter, text))))
    });
    let first: Vec<_> = letters.by_ref().take(most).collect();
    let is_too_long = |letter: &str| letter.chars().nth(MOST_CODE_POINTS).is_some();
    if let Some(&(_, span)) = first.iter().find(|(letter, _)| is_too_long(letter)) {
        findings.add_with(Code::TOO_LARGE, || too_many_marks(span));
        return None;
    }
    let count = first.len() + letters.count();
    Some((first, count))
}

/// The front and the back, if there are both and each has a character for every triangle.
pub(super) fn sides(
    texts: &[(Head, Span)],
    statement: Span,
    text: &str,
    findings: &mut Findings,
) -> Option<[Lettering; 2]> {
    let mut sides = texts.iter().map(|&(form, span)| {
        let (letters, count) = characters((form, span), Strip::LETTERS, text, findings)?;
        if count != Strip::LETTERS {
            findings
                .add_with(Code("text-length"), || wrong_length(count, span, &text[span.range()]));
            return None;
        }
        letters.try_into().ok().map(Lettering::new)
    });
    let (front, back) = (sides.next().flatten(), sides.next().flatten());
    if texts.len() < 2 && texts.iter().all(|(form, _)| *form != Head::Unclosed) {
        findings.add(missing(texts.len(), statement));
    }
    Some([front?, back?])
}

fn too_many_marks(letter: Span) -> Diagnostic {
    let message = format!("this character has more than {MOST_CODE_POINTS} code points");
    Diagnostic::new(Code::TOO_LARGE, message, "remove some of its combining marks")
        .with_label(letter, "this is one character")
}

fn wrong_length(count: usize, span: Span, written: &str) -> Diagnostic {
    let difference = count.abs_diff(Strip::LETTERS) as u64;
    let label = if count < Strip::LETTERS { "too few" } else { "too many" };
    let help = if written.starts_with(['“', '„', '\'', '‘']) {
        "quote a text with straight double quotes: `\"`".into()
    } else if count > Strip::LETTERS && written.contains([',', ';']) && !written.starts_with('"') {
        format!("{FORM}, with spaces between them and not commas or semicolons")
    } else {
        format!(
            "{FORM}; quote a text that holds spaces, start a title or a note with `#`, and use `faces` to give each face a text of its own"
        )
    };
    let message = format!("this text has {}, not 18", pluralised(count as u64, "character"));
    Diagnostic::new(Code("text-length"), message, help)
        .with_label(span, format!("{difference} {label}"))
}

fn unclosed(span: Span, written: &str, most: usize) -> Diagnostic {
    let full: usize = written.graphemes(true).take(1 + most).map(str::len).sum();
    let help = "end the text with `\"` on the same line; a quote inside it is written `\\\"`";
    Diagnostic::new(Code("unclosed-quote"), "this quote is never closed", help)
        .with_label(Span::at(span.start), "the text starts here")
        .with_fix("Close the quote", Span::before(span.start + full as u32), "\"")
}

fn missing(present: usize, statement: Span) -> Diagnostic {
    let side = if present == 0 { "front" } else { "back" };
    Diagnostic::new(Code::SYNTAX, format!("this statement has no {side} text"), FORM)
        .with_label(Span::before(statement.end), "it should come here")
}
