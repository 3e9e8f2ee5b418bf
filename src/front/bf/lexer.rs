//! BF tokens. Every byte is part of a token or of a comment, so lexing cannot fail.

use std::iter;

use logos::{Filter, Lexer, Logos};

use crate::diagnostic::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip br"(?-u)[^-+<>.,\[\]#]+")]
pub(super) enum Token {
    /// A first line that starts with `#!`.
    #[token("#", shebang)]
    Shebang,
    /// Commands side by side. A token for each, or even for each bracket, would halve the speed.
    #[regex(r"[-+<>.,\[\]]+")]
    Commands,
}

fn shebang(lexer: &mut Lexer<'_, Token>) -> Filter<()> {
    let rest = lexer.remainder();
    if lexer.span().start > 0 || !rest.starts_with(b"!") {
        return Filter::Skip;
    }
    lexer.bump(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
    Filter::Emit(())
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token, Span)> + Clone {
    // The parser copies this iterator at every token, so it holds an offset and not a lexer.
    let mut offset = 0;
    iter::from_fn(move || {
        let mut lexer = Token::lexer(text.as_bytes());
        lexer.bump(offset);
        let token = lexer.find_map(Result::ok)?;
        offset = lexer.span().end;
        Some((token, Span { start: lexer.span().start as u32, end: offset as u32 }))
    })
}
