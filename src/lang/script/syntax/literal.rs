//! The values of numbers, characters and texts.

use std::num::IntErrorKind;

use boustro::wording::{clipped, pluralised};
use boustro::{Code, Diagnostic, Span};

use super::ast::ExprKind;
use super::lexer::{Kind, Token};

type Outcome<T> = Result<T, Box<Diagnostic>>;

const NOT_A_BYTE: Code = Code("not-a-byte");

pub(super) fn value(token: Token, text: &str) -> Outcome<ExprKind> {
    let written = &text[token.span.range()];
    match token.kind {
        Kind::Number => number(written, token.span).map(ExprKind::Byte),
        Kind::Text => unescape(written, text).map(ExprKind::Text),
        _ => match unescape(written, text)?[..] {
            [byte] => Ok(ExprKind::Byte(byte)),
            ref bytes => Err(not_one_byte(written, bytes.len(), token.span).into()),
        },
    }
}

fn number(written: &str, span: Span) -> Outcome<u8> {
    let hex = written.strip_prefix("0x").or(written.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((written, 10), |digits| (digits, 16));
    u8::from_str_radix(digits, radix).map_err(|error| {
        let written = clipped(written);
        let found = if *error.kind() == IntErrorKind::PosOverflow {
            let help = "a value is from 0 to 255, and so is the end of a range; keep a larger number in several bytes";
            Diagnostic::new(NOT_A_BYTE, format!("`{written}` does not fit in a byte"), help)
                .with_label(span, "over 255")
        } else {
            let help = "write a number as `65` or `0x41`; a name cannot start with a digit";
            Diagnostic::new(Code::SYNTAX, format!("`{written}` is not a number"), help)
                .with_label(span, "not understood")
        };
        found.into()
    })
}

/// The bytes between the quotes of `literal`, which is a slice of `text`.
fn unescape(literal: &str, text: &str) -> Outcome<Vec<u8>> {
    let (mut rest, mut bytes) = (&literal[1..literal.len() - 1], Vec::new());
    while let Some(backslash) = rest.find('\\') {
        let (plain, escape) = rest.split_at(backslash);
        let is_hex = |digits: &&str| digits.bytes().all(|it| it.is_ascii_hexdigit());
        let hex = escape.get(2..4).filter(is_hex).and_then(|it| u8::from_str_radix(it, 16).ok());
        let (byte, length) = match (escape.as_bytes()[1], hex) {
            (b'x', Some(byte)) => (byte, 4),
            (b'n', _) => (b'\n', 2),
            (b'r', _) => (b'\r', 2),
            (b't', _) => (b'\t', 2),
            (b'0', _) => (0, 2),
            (itself @ (b'\\' | b'"' | b'\''), _) => (itself, 2),
            _ => return Err(unknown_escape(&escape[..escape.ceil_char_boundary(2)], text).into()),
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}

fn unknown_escape(escape: &str, text: &str) -> Diagnostic {
    let help =
        r#"the escapes are `\n`, `\r`, `\t`, `\0`, `\\`, `\"`, `\'`, and `\x` with two hex digits"#;
    Diagnostic::new(Code::SYNTAX, format!("`{escape}` is not an escape"), help)
        .with_label(Span::of(escape, text), "not understood")
}

fn not_one_byte(written: &str, length: usize, span: Span) -> Diagnostic {
    let help = "single quotes hold one ASCII character, and a text has double quotes";
    let text = format!("\"{}\"", &written[1..written.len() - 1]);
    Diagnostic::new(NOT_A_BYTE, format!("`{}` is not one byte", clipped(written)), help)
        .with_label(span, format!("this is {}", pluralised(length as u64, "byte")))
        .with_fix("Make it a text", span, text)
}
