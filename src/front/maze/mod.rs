//! The maze front end. Its grammar is `grammar/maze.ebnf`.
//!
//! The [parser] finds the rows of a text, and their content decides whether they are a [matrix]
//! or a [drawing].

mod alphabet;
mod doubt;
mod drawing;
mod lexer;
mod matrix;
mod parser;
mod pixels;
#[cfg(test)]
mod tests;

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::{Findings, Report};
use crate::input::Input;
use crate::ir::{Raster, Terrain};
use crate::picture;
use alphabet::Alphabet;
use parser::Outline;

pub(super) static LANGUAGE: Language = Language {
    name: "maze",
    description: "A grid of walls and floor, as text or as a picture",
    extensions: &["maze"],
    shared_extensions: &["map", "csv", "tsv"],
    written_as: WrittenAs::Either,
    read,
};

fn read(mut input: Input, options: &ReadOptions) -> Result<Parsed, Report> {
    let walls = options.walls.as_deref();
    if picture::has_signature(&input.head()?) {
        return pixels::read(input, walls);
    }
    Parsed::from_text(input, |text, findings| {
        parse(text, walls, findings).map_or(Form::Nothing, |grid| Form::Terrain(grid.into()))
    })
}

pub(crate) fn parse(
    text: &str,
    walls: Option<&str>,
    findings: &mut Findings,
) -> Option<Raster<Terrain>> {
    let alphabet = |own| walls.map_or(own, Alphabet::Chosen);
    match parser::outline(text, findings)? {
        Outline::List(rows) => matrix::read(&rows, alphabet(Alphabet::Matrix), text, findings),
        Outline::Map(header, rows) => {
            let grid = drawing::read(&rows, alphabet(Alphabet::Map), text, findings)?;
            header.check(&grid, findings).then_some(grid)
        }
        Outline::Lines(rows) => {
            if walls.is_some() {
                findings.extend(doubt::title(&rows, text));
            }
            if matrix::resembles(&rows, walls) {
                matrix::read(&rows, alphabet(Alphabet::Matrix), text, findings)
            } else {
                findings.extend(doubt::spacing(&rows, text));
                drawing::read(&rows, alphabet(Alphabet::Drawing), text, findings)
            }
        }
    }
}
