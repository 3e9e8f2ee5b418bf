//! Finds the rows of a maze: under a header, in a nested list, or one a line.

use chumsky::input::ValueInput;
use chumsky::prelude::*;

use super::lexer::{self, Line, Nested, Token};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Grid, Raster, Terrain};
use crate::wording::clipped;

pub(super) enum Outline<'s> {
    Lines(Vec<&'s str>),
    List(Vec<&'s str>),
    Map(Header, Vec<&'s str>),
}

/// The size that a Moving AI map claims.
pub(super) struct Header {
    height: (u32, Span),
    width: (u32, Span),
}

type Lexeme<'s> = (Token, &'s str);

pub(super) fn outline<'s>(text: &'s str, findings: &mut Findings) -> Option<Outline<'s>> {
    let tokens = lexer::tokens(text);
    let parsed = grammar(text).parse(tokens.as_slice()).into_result();
    let report = |errors: Vec<Cheap>| {
        findings.extend(errors.iter().map(|error| unexpected(error.span().start, &tokens, text)));
    };
    parsed.map_err(report).ok()
}

fn grammar<'t, 's: 't, I>(text: &'s str) -> impl Parser<'t, I, Outline<'s>, extra::Err<Cheap>>
where
    I: ValueInput<'t, Token = Lexeme<'s>, Span = SimpleSpan>,
{
    let line = |wanted| select! { (Token::Line(line), part) if line == wanted => part };
    let nested = |wanted| select! { (Token::Nested(token), part) if token == wanted => part };

    let rows = select! { (Token::Line(_), row) => row }.repeated().collect::<Vec<_>>();
    let claim = move |line: &str| {
        let digits = line.trim_start_matches(|c: char| !c.is_ascii_digit()).trim_end();
        (digits.parse().unwrap_or(u32::MAX), Span::of(digits, text))
    };
    let (height, width) = (line(Line::Height).map(claim), line(Line::Width).map(claim));
    let size = height.then(width).or(width.then(height).map(|(width, height)| (height, width)));
    let header = size.delimited_by(line(Line::Type), line(Line::Map));
    let map = header
        .then(rows)
        .map(|((height, width), rows)| Outline::Map(Header { height, width }, rows));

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
        (Token::Line(_), _) => (
            "this map's header is not complete".into(),
            "a Moving AI map starts with four lines: `type octile`, `height N`, `width N` and `map`",
        ),
        (Token::Nested(_), Some(found)) => (
            format!("`{}` does not belong here", clipped(found)),
            "a maze is one list of rows, as in `[[0, 1], [1, 1]]`",
        ),
        (Token::Nested(_), None) => {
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
    /// Whether the map is as large as it claims. If not, it has most likely been cut off.
    pub(super) fn check(&self, grid: &Raster<Terrain>, findings: &mut Findings) -> bool {
        let size = grid.size();
        let sides = [("height", self.height, size.height()), ("width", self.width, size.width())];
        let wrong = sides.into_iter().filter(|(_, (claimed, _), real)| claimed != real);
        findings.extend(wrong.clone().map(|(side, (_, span), real)| {
            let message = format!("the map's {side} is {real}, which is not what its header says");
            let help = "correct the header, or find the rest of the file if it is cut off";
            Diagnostic::new(Code::WrongHeader, message, help)
                .with_label(span, format!("the {side} is given here"))
                .with_fix(format!("Change to {real}"), span, real.to_string())
        }));
        wrong.count() == 0
    }
}
