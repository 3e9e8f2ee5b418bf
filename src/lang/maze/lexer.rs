//! Maze tokens. A maze has millions of cells, so a whole row is one token.

use std::ops::Range;

use logos::Logos;

use crate::diagnostic::Span;
use crate::driver::{Token, TokenKind, Tokens};
use crate::lang::rows;

/// What a whole line is.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    #[regex(r"type[ \t]+\w+", ignore(case))]
    Type,
    #[regex(r"height[ \t]+[0-9]+", ignore(case))]
    Height,
    #[regex(r"width[ \t]+[0-9]+", ignore(case))]
    Width,
    #[token("map", ignore(case))]
    Map,
    Row,
}

/// The parts of a nested list.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Nested {
    #[regex(r"\s+")]
    Blank,
    #[token(",")]
    Comma,
    #[token("[")]
    Open,
    #[token("]")]
    Close,
    #[regex(r"[^\[\]\s,][^\[\]]*")]
    Fields,
}

/// Whether the maze is a nested list, and not lines.
pub(super) fn is_nested(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[');
    // The end still shows a list whose start has a slip.
    let last_row = text.trim_end().strip_suffix(']').and_then(|it| it.trim_end().strip_suffix(']'));
    inside.is_some_and(|rest| rest.trim_start().starts_with(['[', ']', '"', '\'']))
        || last_row.and_then(|it| it.rsplit_once('[')).is_some_and(|(_, row)| row.contains(','))
}

pub(super) fn nested(text: &str) -> impl Iterator<Item = (Nested, &str)> + Clone {
    Nested::lexer(text)
        .spanned()
        .map(|(token, span)| (token.unwrap_or(Nested::Fields), &text[span]))
}

/// The text without the lines before and after the maze that have only spaces and separators.
pub(super) fn body(text: &str) -> &str {
    const ENDINGS: [char; 2] = ['\r', '\n'];
    let content = text.trim_matches([' ', '\t', ',', ';', '\r', '\n']);
    if content.is_empty() {
        return content;
    }
    let Range { start, end } = Span::of(content, text).range();
    let start = text[..start].rfind(ENDINGS).map_or(0, |at| at + 1);
    &text[start..text[end..].find(ENDINGS).map_or(text.len(), |at| end + at)]
}

pub(super) fn classify(line: &str) -> LineKind {
    let mut lexer = LineKind::lexer(line.trim());
    lexer
        .next()
        .and_then(Result::ok)
        .filter(|_| lexer.remainder().is_empty())
        .unwrap_or(LineKind::Row)
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    let token = move |(kind, part): (Option<TokenKind>, &str)| {
        let other =
            || if part.trim().is_empty() { TokenKind::Whitespace } else { TokenKind::Punctuation };
        Token { kind: kind.unwrap_or_else(other), span: Span::of(part, text) }
    };
    if is_nested(text) {
        let kind = |(it, part)| ((it == Nested::Fields).then_some(TokenKind::Data), part);
        return Box::new(nested(text).map(kind).map(token));
    }
    let body = Span::of(body(text), text);
    let parts = rows::lines(text).flat_map(move |line| {
        let kind =
            if classify(line) == LineKind::Row { TokenKind::Data } else { TokenKind::Keyword };
        let is_inside = body.contains(Span::of(line, text).start);
        [(is_inside.then_some(kind), line), (None, rows::ending(line, text))]
    });
    Box::new(parts.filter(|(_, part)| !part.is_empty()).map(token))
}
