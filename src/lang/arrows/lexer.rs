//! The tokens of an arrow map.

use logos::Logos;

use crate::diagnostic::Span;
use crate::driver::{Token, TokenKind, Tokens};
use crate::ir::{Command, Heading, Instruction};
use crate::lang::rows::{self, ink};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ArrowToken {
    #[regex(r"[-+<>.,\[\]]", |lexer| Glyph::Cell(Command::from_byte(lexer.slice().as_bytes()[0]).into()))]
    #[token("↲", |_| Glyph::Cell(Instruction::Clockwise))]
    #[token("↳", |_| Glyph::Cell(Instruction::Counterclockwise))]
    #[regex("[Nn]", |_| Glyph::Cell(Instruction::Nop))]
    #[token("}", |_| Glyph::Arrow(Heading::East))]
    #[regex("[vV]", |_| Glyph::Arrow(Heading::South))]
    #[token("{", |_| Glyph::Arrow(Heading::West))]
    #[token("^", |_| Glyph::Arrow(Heading::North))]
    #[token("_", |_| Glyph::Unvisited)]
    Glyph(Glyph),
    /// An arrow that is not one of the map's own, but whose meaning is plain.
    #[regex(r"[^\x00-\x7f\s↲↳][\u{fe0e}\u{fe0f}]?", |lexer| Heading::of_typed_arrow(lexer.slice()))]
    Lookalike(Heading),
    #[regex(r"\s+")]
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Glyph {
    Cell(Instruction),
    /// An ASCII turn. Whether it is clockwise depends on how the path first comes to it.
    Arrow(Heading),
    Unvisited,
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    Box::new(ArrowToken::lexer(text).spanned().map(|(token, range)| {
        let kind = match token {
            Ok(ArrowToken::Glyph(Glyph::Cell(Instruction::Nop) | Glyph::Unvisited)) => {
                TokenKind::Data
            }
            Ok(ArrowToken::Glyph(Glyph::Cell(cell))) if !cell.is_turn() => TokenKind::Operator,
            Ok(ArrowToken::Glyph(_)) => TokenKind::Keyword,
            Ok(ArrowToken::Blank) => TokenKind::Whitespace,
            Ok(ArrowToken::Lookalike(_)) | Err(()) => TokenKind::Unknown,
        };
        Token { kind, span: Span::from(range) }
    }))
}

/// A map's rows are all glyphs, and most have one that is no command.
pub(super) fn evidence(text: &str) -> f64 {
    let (mut explained, mut rows, mut own_rows) = (0.0, 0, 0);
    for line in rows::lines(text).filter(|line| !line.trim().is_empty()) {
        let is_row = ArrowToken::lexer(line).all(|token| token.is_ok());
        explained += if is_row { ink(line) } else { -ink(line) / 4.0 };
        rows += usize::from(is_row);
        own_rows += usize::from(is_row && line.contains(|it| "↲↳}v{^VNn_→↓←↑".contains(it)));
    }
    if own_rows >= 2 && 2 * own_rows > rows { 8.0 * explained } else { 0.0 }
}
