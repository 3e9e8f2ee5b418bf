//! BF tokens. Every byte is part of a token or of a comment, so lexing cannot fail.

use logos::{Filter, Lexer, Logos};

use crate::diagnostic::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
#[logos(skip br"(?-u)[^-+<>.,\[\]#]+")]
pub(super) enum Token {
    /// A first line that starts with `#!`.
    #[token("#", shebang)]
    Shebang,
    /// Commands other than brackets, side by side. One token for them all keeps the parser fast.
    #[regex(r"[-+<>.,]+")]
    Straight,
    #[token("[")]
    Open,
    #[token("]")]
    Close,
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
    let spanned = Token::lexer(text.as_bytes()).spanned();
    spanned.filter_map(|(token, range)| {
        Some((token.ok()?, Span { start: range.start as u32, end: range.end as u32 }))
    })
}
