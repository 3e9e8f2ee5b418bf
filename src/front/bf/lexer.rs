//! BF tokens. Every byte is in exactly one, so lexing cannot fail and nothing is lost.

use std::iter;

use logos::Logos;

use crate::diagnostic::Span;
use crate::driver::{Token, TokenKind, Tokens};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
pub(super) enum BfToken {
    /// A first line that starts with `#!`.
    Shebang,
    /// Commands side by side. A token for each, or even for each bracket, would halve the speed.
    #[regex(r"[-+<>.,\[\]]+")]
    Commands,
    /// All that lies between two commands, if that is only white space.
    #[regex(r"[ \t\r\n]+", priority = 3)]
    Blank,
    /// All that lies between two commands, if there is more than white space.
    #[regex(br"(?-u)[^-+<>.,\[\]]+", priority = 2)]
    Comment,
}

pub(super) fn lex(text: &str) -> impl Iterator<Item = (BfToken, Span)> + Clone {
    // The parser copies this iterator at every token, so it holds an offset and not a lexer.
    let mut offset = 0;
    iter::from_fn(move || token_at(text, offset).inspect(|(_, span)| offset = span.end))
}

/// The token that starts at `offset`.
#[inline]
pub(super) fn token_at(text: &str, offset: u32) -> Option<(BfToken, Span)> {
    let rest = &text.as_bytes()[offset as usize..];
    let (token, length) = if offset == 0 && rest.starts_with(b"#!") {
        (BfToken::Shebang, memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
    } else {
        let mut lexer = BfToken::lexer(rest);
        (lexer.next()?.ok()?, lexer.span().end)
    };
    Some((token, Span { start: offset, end: offset + length as u32 }))
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    Box::new(lex(text).map(|(token, span)| {
        let kind = match token {
            BfToken::Commands => TokenKind::Operator,
            BfToken::Blank => TokenKind::Whitespace,
            BfToken::Shebang | BfToken::Comment => TokenKind::Comment,
        };
        Token { kind, span }
    }))
}
