//! Ook! tokens. Every byte is in exactly one token, so lexing cannot fail and nothing is lost.

use logos::{Lexer, Logos};

use crate::diagnostic::Span;

/// The lexer's state is whether this line has had any [`Prose`](Self::Prose).
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(extras = bool)]
pub(super) enum OokToken {
    /// `Ook` and its mark. Wrapping may split the word, and French sets a space before `?` and `!`.
    #[regex(r"[Oo][\r\n]*[Oo][\r\n]*[Kk]\s*[.?!]")]
    Word,
    /// `.`, `?` or `!` with no `Ook` before it.
    #[regex("[.?!]")]
    Mark,
    /// From `#` or `//` to the end of the line.
    #[regex("#|//", comment)]
    Comment,
    #[regex(r"[\r\n]+")]
    LineEnd,
    #[regex(r"[\s--[\r\n]]+")]
    Blank,
    /// Any other text. Letters are taken together, so that `book.` holds no word.
    #[regex("[A-Za-z]+")]
    Prose,
}

/// After prose, as in `Puzzle #1: Ook. Ook.`, a comment could swallow code unnoticed.
fn comment(lexer: &mut Lexer<'_, OokToken>) -> OokToken {
    if lexer.extras {
        return OokToken::Prose;
    }
    let rest = lexer.remainder().as_bytes();
    lexer.bump(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
    OokToken::Comment
}

pub(super) fn lex(text: &str) -> impl Iterator<Item = (OokToken, Span)> {
    let mut lexer = OokToken::lexer(text);
    std::iter::from_fn(move || {
        let token = lexer.next()?.unwrap_or(OokToken::Prose);
        lexer.extras = token == OokToken::Prose || (lexer.extras && token != OokToken::LineEnd);
        Some((token, Span::from(lexer.span())))
    })
}
