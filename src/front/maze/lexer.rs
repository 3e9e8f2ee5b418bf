//! Maze tokens. A maze has millions of cells, so a whole row is one token.

use logos::Logos;

use crate::diagnostic::Span;
use crate::driver::{Token, TokenKind, Tokens};
use crate::front::rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MazeToken {
    Line(Line),
    Nested(Nested),
    /// A line ending, or a line before or after the maze with only spaces and separators.
    Blank,
}

/// What a whole line is.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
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

/// All of the text. An empty row inside the maze is a token of no length.
pub(super) fn lex(text: &str) -> Box<dyn Iterator<Item = (MazeToken, &str)> + '_> {
    let inside = text.trim_start().strip_prefix('[');
    if inside.is_some_and(|rest| rest.trim_start().starts_with(['[', ']', '"', '\''])) {
        let token = |(token, span): (Result<_, _>, _)| {
            (MazeToken::Nested(token.unwrap_or(Nested::Fields)), &text[span])
        };
        return Box::new(Nested::lexer(text).spanned().map(token));
    }
    let content = Span::of(text.trim_matches([' ', '\t', ',', ';', '\r', '\n']), text);
    Box::new(rows::lines(text).flat_map(move |line| {
        let Span { start, end } = Span::of(line, text);
        let is_inside = content.start < end && start < content.end;
        let token =
            if is_inside { MazeToken::Line(classify(line.trim())) } else { MazeToken::Blank };
        [(token, line), (MazeToken::Blank, rows::ending(line, text))]
    }))
}

impl MazeToken {
    pub(super) fn is_trivia(self) -> bool {
        matches!(self, Self::Blank | Self::Nested(Nested::Blank | Nested::Comma))
    }
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    Box::new(lex(text).filter(|(_, part)| !part.is_empty()).map(|(token, part)| {
        let kind = match token {
            MazeToken::Line(Line::Row) | MazeToken::Nested(Nested::Fields) => TokenKind::Data,
            MazeToken::Line(_) => TokenKind::Keyword,
            _ if part.trim().is_empty() => TokenKind::Whitespace,
            _ => TokenKind::Punctuation,
        };
        Token { kind, span: Span::of(part, text) }
    }))
}

fn classify(line: &str) -> Line {
    let mut lexer = Line::lexer(line);
    lexer.next().and_then(Result::ok).filter(|_| lexer.remainder().is_empty()).unwrap_or(Line::Row)
}
