//! The front end of arrow maps, in either set of glyphs. Its grammar is `grammar/arrows.ebnf`.

#[cfg(test)]
mod tests;
mod turns;

use std::sync::Arc;

use logos::Logos;

use super::language::WrittenAs;
use super::rows::{self, Rows};
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::{Code, Diagnostic, Findings, Report, Span};
use crate::input::Input;
use crate::ir::{Command, Heading, Instruction, Raster};
use crate::wording::clipped;

pub(super) static LANGUAGE: Language = Language {
    name: "arrows",
    description: "A layout drawn as text",
    extensions: &["arrows"],
    shared_extensions: &[],
    written_as: WrittenAs::Text,
    read,
};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
enum Glyph {
    #[regex(r"[-+<>.,\[\]]", |lexer| Instruction::from(Command::from_byte(lexer.slice().as_bytes()[0])))]
    #[token("↲", |_| Instruction::Clockwise)]
    #[token("↳", |_| Instruction::Counterclockwise)]
    #[regex("[Nn]", |_| Instruction::Nop)]
    Cell(Instruction),
    /// A turn, whose sense depends on how the path first comes to it.
    #[token("}", |_| Heading::East)]
    #[regex("[vV]", |_| Heading::South)]
    #[token("{", |_| Heading::West)]
    #[token("^", |_| Heading::North)]
    Arrow(Heading),
    #[token("_")]
    Unvisited,
}

fn read(input: Input, _: &ReadOptions) -> Result<Parsed, Report> {
    Parsed::from_text(input, |text, findings| {
        parse(text, findings).map_or(Form::Nothing, |grid| Form::Map(Arc::new(grid)))
    })
}

fn parse(text: &str, findings: &mut Findings) -> Option<Raster<Instruction>> {
    let mut grid = Rows::new();
    for line in rows::lines(text.trim()).map(str::trim) {
        let mut lexer = Glyph::lexer(line);
        let unknown = loop {
            match lexer.next() {
                Some(Ok(glyph)) => grid.cells.push(glyph, Span::of(lexer.slice(), text)),
                Some(Err(())) => break line[lexer.span().start..].split_whitespace().next(),
                None => break None,
            }
        };
        match unknown {
            Some(word) => {
                findings.add_with(Code::UnknownCell, || unknown_cell(word, text));
                grid.abandon_row();
            }
            None => grid.end_row(Span::of(line, text), " N"),
        }
    }
    turns::resolve(grid.finish(findings)?, findings)
}

fn unknown_cell(word: &str, text: &str) -> Diagnostic {
    let help = "a cell is a BF command, `N`, `_`, or a turn: `↲`, `↳`, `v`, `^`, `{` or `}`; a map has no comments or title";
    Diagnostic::new(
        Code::UnknownCell,
        format!("`{}` is not a cell of an arrow map", clipped(word)),
        help,
    )
    .with_label(Span::of(word, text), "the first unknown cell of this row")
}
