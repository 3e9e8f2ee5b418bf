//! Finds the rows of a maze (under a header, in a nested list, or one a line) and has them read.

use chumsky::input::ValueInput;
use chumsky::prelude::*;

use super::alphabet::Alphabet;
use super::lexer::{self, Line, MazeToken, Nested};
use super::{Terrain, drawing, matrix, warnings};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Grid, Raster};
use crate::wording::clipped;

/// The rows of a maze, and the form that they came in.
enum Outline<'s> {
    Lines(Vec<&'s str>),
    List(Vec<&'s str>),
    Map(Option<Header>, Vec<&'s str>),
}

/// The size that a Moving AI map claims.
struct Header {
    height: (u32, Span),
    width: (u32, Span),
}

type Lexeme<'s> = (MazeToken, &'s str);

/// Cells that are missing or at fault are walls.
pub(super) fn parse(text: &str, walls: Option<&str>, findings: &mut Findings) -> Raster<Terrain> {
    let tokens: Vec<_> = lexer::lex(text).filter(|(token, _)| !token.is_trivia()).collect();
    let errors = match grammar(text).parse(tokens.as_slice()).into_result() {
        Ok(outline) => return read(outline, text, walls, findings),
        Err(errors) => errors,
    };
    findings.extend(errors.iter().map(|error| unexpected(error.span().start, &tokens, text)));
    // Which tokens are rows is now a guess, so the faults in those rows may not be real.
    let all = |wanted| tokens.iter().filter(|(it, _)| *it == wanted).map(|&(_, row)| row).collect();
    let guess = match tokens[0].0 {
        MazeToken::Line(_) => Outline::Map(None, all(MazeToken::Line(Line::Row))),
        _ => Outline::List(all(MazeToken::Nested(Nested::Fields))),
    };
    read(guess, text, walls, &mut Findings::default())
}

fn read(
    outline: Outline<'_>,
    text: &str,
    walls: Option<&str>,
    findings: &mut Findings,
) -> Raster<Terrain> {
    let alphabet = |own| walls.map_or(own, Alphabet::Chosen);
    match outline {
        Outline::List(rows) => matrix::read(&rows, alphabet(Alphabet::Matrix), text, findings),
        Outline::Map(header, rows) => {
            let grid = drawing::read(&rows, alphabet(Alphabet::Map), text, findings);
            if let Some(header) = header.filter(|_| !findings.has_errors()) {
                header.check(&grid, findings);
            }
            grid
        }
        Outline::Lines(rows) => {
            if walls.is_some() {
                findings.extend(warnings::title(&rows, text));
            }
            if matrix::resembles(&rows, walls) {
                matrix::read(&rows, alphabet(Alphabet::Matrix), text, findings)
            } else {
                findings.extend(warnings::spacing(&rows, text));
                drawing::read(&rows, alphabet(Alphabet::Drawing), text, findings)
            }
        }
    }
}

fn grammar<'t, 's: 't, I>(text: &'s str) -> impl Parser<'t, I, Outline<'s>, extra::Err<Cheap>>
where
    I: ValueInput<'t, Token = Lexeme<'s>, Span = SimpleSpan>,
{
    let line = |wanted| select! { (MazeToken::Line(line), part) if line == wanted => part };
    let nested = |wanted| select! { (MazeToken::Nested(token), part) if token == wanted => part };

    let rows = select! { (MazeToken::Line(_), row) => row }.repeated().collect::<Vec<_>>();
    let claim = move |line: &str| {
        let digits = line.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_end();
        (digits.parse().unwrap_or(u32::MAX), Span::of(digits, text))
    };
    let (height, width) = (line(Line::Height).map(claim), line(Line::Width).map(claim));
    let size = height.then(width).or(width.then(height).map(|(width, height)| (height, width)));
    let header = size.delimited_by(line(Line::Type), line(Line::Map));
    let map = header
        .then(rows)
        .map(|((height, width), rows)| Outline::Map(Some(Header { height, width }), rows));

    let row = nested(Nested::Open)
        .ignore_then(nested(Nested::Fields).or_not())
        .then(nested(Nested::Close))
        .map(|(fields, close): (_, &str)| fields.unwrap_or(&close[..0]));
    let list = row.repeated().collect().delimited_by(nested(Nested::Open), nested(Nested::Close));

    let lines = line(Line::Type).not().ignore_then(rows);
    choice((map, list.map(Outline::List), lines.map(Outline::Lines)))
}

fn unexpected(index: usize, tokens: &[Lexeme<'_>], text: &str) -> Diagnostic {
    let (first, start) = tokens[0];
    let found = tokens.get(index).map(|(_, found)| found.trim());
    let end = Span::before(text.trim_end().len() as u32);
    let (message, help) = match (first, found) {
        (MazeToken::Line(_), _) => (
            "this map's header is not complete".into(),
            "a Moving AI map starts with four lines: `type octile`, `height N`, `width N` and `map`",
        ),
        (_, Some(found)) => (
            format!("`{}` does not belong here", clipped(found)),
            "a maze is one list of rows, as in `[[0, 1], [1, 1]]`",
        ),
        (_, None) => {
            let help = "end each row, and the list of rows, with `]`";
            return Diagnostic::new(Code::UnclosedList, "this `[` is never closed", help)
                .with_label(Span::of(start, text), "the list starts here")
                .with_fix("Close the list", end, "]");
        }
    };
    Diagnostic::new(Code::Syntax, message, help)
        .with_label(found.map_or(end, |found| Span::of(found, text)), "not expected")
}

impl Header {
    /// A map that is not as large as it claims has most likely been cut off.
    fn check(&self, grid: &Raster<Terrain>, findings: &mut Findings) {
        let size = grid.size();
        let sides = [("height", self.height, size.height()), ("width", self.width, size.width())];
        let wrong = sides.into_iter().filter(|(_, (claimed, _), real)| claimed != real);
        findings.extend(wrong.map(|(side, (_, span), real)| {
            let message = format!("the map's {side} is {real}, which is not what its header says");
            let help = "correct the header, or find the rest of the file if it is cut off";
            Diagnostic::new(Code::WrongHeader, message, help)
                .with_label(span, format!("the {side} is given here"))
                .with_fix(format!("Change to {real}"), span, real.to_string())
        }));
    }
}
