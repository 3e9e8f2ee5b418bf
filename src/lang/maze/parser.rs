//! Finds the rows of a maze (under a header, in a nested list, or one a line) and has them read.
//!
//! A narrow maze has millions of rows, so they are never collected. Each pass rescans the text.

use std::collections::BTreeSet;
use std::mem;

use chumsky::input::IterInput;
use chumsky::prelude::*;

use super::alphabet::{Alphabet, Form, trimmed};
use super::lexer::{self, LineKind, Nested};
use super::markers::Markers;
use super::options::End;
use super::{Margin, Terrain, drawing, ends, matrix, wall_drawn, warnings};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Grid, Raster};
use crate::lang::rows;
use crate::wording::{clipped, nearest};

const HEADER_LINES: usize = 4;

/// The size that a Moving AI map claims.
struct Header {
    height: (u32, Span),
    width: (u32, Span),
}

/// A text is a maze if it reads as one, with walls and floor, and few of its rows are at fault.
/// A tall, narrow one is a list of binary codes.
pub(super) fn evidence(text: &str) -> f64 {
    let mut findings = Findings::default();
    let (maze, _) = parse(text, None, [None; 2], &mut findings);
    let walls = maze.cells().iter().filter(|&&cell| cell == Terrain::Wall).count();
    let (width, height) = (maze.size().width(), maze.size().height());
    let is_maze = width.min(height) >= 2
        && height <= 16 * width
        && (1..maze.size().area()).contains(&walls)
        && 4 * findings.error_count() <= height as usize;
    if is_maze { 8.0 * rows::ink(text) } else { 0.0 }
}

/// The error for a table or another program's text: most rows are at fault, and it has words.
pub(super) fn other_data(text: &str, errors: usize) -> Option<Diagnostic> {
    const MOST_LETTERS: usize = 5;
    (errors > 0 && 2 * errors >= rows::lines(text).count()).then_some(())?;
    let letters = BTreeSet::from_iter(text.chars().filter(|it| it.is_alphabetic()));
    let help = "if it is one, name its walls with `--walls`; if it is a program, name its language with `--from`";
    (letters.len() > MOST_LETTERS)
        .then(|| Diagnostic::new(Code::NO_PROGRAM, "this text does not seem to hold a maze", help))
}

/// The cells, and what the floor round them may be. Cells that are missing or at fault are walls.
pub(super) fn parse(
    text: &str,
    walls: Option<&str>,
    ends: [Option<End>; 2],
    findings: &mut Findings,
) -> (Raster<Terrain>, Margin) {
    let markers = Markers::new(text, ends);
    let alphabet = |form| Alphabet { form, walls, markers };
    let of_matrix = |maze| {
        let is_inverted = walls.is_none() && ends::is_walled_in_by_floor(&maze);
        (maze, if is_inverted { Margin::Inverted } else { Margin::Floor })
    };
    if lexer::is_nested(text) {
        return of_matrix(list(text, alphabet(Form::Matrix), findings));
    }
    if let Some((separator, rest)) = matrix::declared_separator(lexer::body(text)) {
        let rows = single_spaced(rows::lines(lexer::body(rest)));
        findings.extend(walls.and_then(|_| warnings::title(rows.clone(), text)));
        return of_matrix(matrix::read(
            rows,
            Some(separator),
            alphabet(Form::Matrix),
            text,
            findings,
        ));
    }
    let rows = rows::lines(lexer::body(text));
    // The other lines of a header still show it, if the first has a slip.
    let kinds = || rows.clone().take(HEADER_LINES + 1).map(lexer::classify);
    if kinds().next() == Some(LineKind::Type)
        || kinds().filter(|&it| it != LineKind::Row).count() > 1
    {
        return (map(rows, alphabet(Form::Map), text, findings), Margin::Floor);
    }
    let unspaced = single_spaced(rows.clone());
    if wall_drawn::resembles(unspaced.clone(), markers) {
        let mut faults = Findings::default();
        let maze = wall_drawn::read(
            unspaced.clone(),
            alphabet(Form::Drawing),
            text,
            if walls.is_some() { &mut faults } else { findings },
        );
        if walls.is_none() {
            return (maze, Margin::Blank);
        }
        let first = rows.clone().next().filter(|_| !faults.has_errors());
        findings.extend(first.map(|row| warnings::wall_drawn(maze.size(), Span::of(row, text))));
    }
    findings.extend(walls.and_then(|_| warnings::title(unspaced.clone(), text)));
    let own_wall = walls.is_none().then(|| drawing::own_wall(rows.clone())).flatten();
    if own_wall.is_none() && matrix::resembles(unspaced.clone(), walls) {
        return of_matrix(matrix::read(unspaced, None, alphabet(Form::Matrix), text, findings));
    }
    if walls.is_none_or(|it| !it.contains(' ')) {
        findings.extend(warnings::spacing(rows.clone(), text));
    }
    let alphabet = Alphabet { walls: walls.or(own_wall), ..alphabet(Form::Drawing) };
    let has_blanks = rows.clone().any(|row| trimmed(row).contains([' ', '\u{a0}']));
    (
        drawing::read(rows, alphabet, text, findings),
        if has_blanks { Margin::Blank } else { Margin::Floor },
    )
}

/// Drops every second line, if all of those are empty. A program that writes CRLF to a file in text
/// mode, as Python's `csv` can on Windows, ends each line twice.
fn single_spaced<'s>(
    lines: impl Iterator<Item = &'s str> + Clone,
) -> impl Iterator<Item = &'s str> + Clone {
    let is_doubled = lines.clone().skip(1).step_by(2).all(str::is_empty);
    lines.filter(move |line| !(is_doubled && line.is_empty()))
}

/// A Moving AI map.
fn map<'s>(
    lines: impl Iterator<Item = &'s str> + Clone,
    alphabet: Alphabet<'_>,
    text: &str,
    findings: &mut Findings,
) -> Raster<Terrain> {
    let head: Vec<_> = lines.clone().take(HEADER_LINES).collect();
    match header(text).parse(head.as_slice()).into_result() {
        Ok(header) => {
            let grid = drawing::read(lines.skip(HEADER_LINES), alphabet, text, findings);
            if !findings.has_errors() {
                header.check(&grid, findings);
            }
            grid
        }
        Err(errors) => {
            let found = |error: &Cheap| head.get(error.span().start).map(|line| line.trim());
            findings.extend(errors.iter().map(|error| incomplete_header(found(error), text)));
            // Which lines are rows is now a guess, so the faults in those rows may not be real.
            let rows = lines.filter(|line| lexer::classify(line) == LineKind::Row);
            drawing::read(rows, alphabet, text, &mut Findings::default())
        }
    }
}

fn header<'t, 's: 't>(text: &'s str) -> impl Parser<'t, &'t [&'s str], Header, extra::Err<Cheap>> {
    let line = |wanted| select! { line if lexer::classify(line) == wanted => line };
    let claim = move |line: &str| {
        let digits = line.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_end();
        (digits.parse().unwrap_or(u32::MAX), Span::of(digits, text))
    };
    let (height, width) = (line(LineKind::Height).map(claim), line(LineKind::Width).map(claim));
    let size = height.then(width).or(width.then(height).map(|(width, height)| (height, width)));
    size.delimited_by(line(LineKind::Type), line(LineKind::Map))
        .map(|(height, width)| Header { height, width })
}

fn list(text: &str, alphabet: Alphabet<'_>, findings: &mut Findings) -> Raster<Terrain> {
    let [open, fields, close] =
        [Nested::Open, Nested::Fields, Nested::Close].map(just::<_, _, extra::Err<Cheap>>);
    let list = fields.or_not().delimited_by(open, close).repeated().delimited_by(open, close);

    let tokens = lexer::nested(text).filter(|(it, _)| !matches!(it, Nested::Blank | Nested::Comma));
    let spanned =
        tokens.clone().map(|(it, part)| (it, SimpleSpan::from(Span::of(part, text).range())));
    let errors = list.check(IterInput::new(spanned, (text.len()..text.len()).into())).into_errors();
    findings.extend(errors.iter().map(|error| misplaced(&text[error.span().into_range()], text)));

    let mut previous = Nested::Blank;
    let rows = tokens.skip(1).filter_map(move |(token, part)| {
        match (mem::replace(&mut previous, token), token) {
            (_, Nested::Fields) => Some(part),
            (Nested::Open, Nested::Close) => Some(&part[..0]),
            _ => None,
        }
    });
    // After an error the rows are a guess, so their faults may not be real.
    let findings = if errors.is_empty() { findings } else { &mut Findings::default() };
    matrix::read(rows, None, alphabet, text, findings)
}

fn incomplete_header(found: Option<&str>, text: &str) -> Diagnostic {
    let help =
        "a Moving AI map starts with four lines: `type octile`, `height N`, `width N` and `map`";
    let error = Diagnostic::new(Code::SYNTAX, "this map's header is not complete", help);
    let word = found.and_then(|line| line.split_whitespace().next()).unwrap_or_default();
    match nearest(word, ["type", "height", "width", "map"], 1) {
        Some(meant) if !meant.eq_ignore_ascii_case(word) => error
            .with_label(Span::of(word, text), format!("did you mean `{meant}`?"))
            .with_fix(format!("Change to `{meant}`"), Span::of(word, text), meant),
        _ => error.with_label(found.map_or(end_of(text), |it| Span::of(it, text)), "not expected"),
    }
}

/// `found` is a token of a list, or empty at the end of the text.
fn misplaced(found: &str, text: &str) -> Diagnostic {
    if found.is_empty() {
        let help = "end each row, and the list of rows, with `]`";
        return Diagnostic::new(Code::UNCLOSED_LIST, "this `[` is never closed", help)
            .with_label(Span::at(Span::of(text.trim_start(), text).start), "the list starts here")
            .with_fix("Close the list", end_of(text), "]");
    }
    let message = format!("`{}` does not belong here", clipped(found.trim()));
    let label = if found == "[" { "the row before this may lack its `]`" } else { "not expected" };
    Diagnostic::new(Code::SYNTAX, message, "a maze is one list of rows, as in `[[0, 1], [1, 1]]`")
        .with_label(Span::of(found.trim(), text), label)
}

fn end_of(text: &str) -> Span {
    Span::before(text.trim_end().len() as u32)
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
            Diagnostic::new(Code("wrong-header"), message, help)
                .with_label(span, format!("the {side} is given here"))
                .with_fix(format!("Change to {real}"), span, real.to_string())
        }));
    }
}
