//! Text as lines, and lines of cells as a grid.

use std::iter;

use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Program, Raster, Size};
use crate::wording::counted;

/// A line ends at LF, CRLF or a lone CR, as it does in a diagnostic.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or(rest);
        Some(line)
    })
}

/// Gathers rows, and checks that they make a rectangle.
pub(super) struct Rows<Cell> {
    pub(super) cells: Program<Cell>,
    rows: Vec<Row>,
    has_unreadable: bool,
    cells_before_row: usize,
}

struct Row {
    origin: Span,
    width: usize,
    /// How one more cell would be written at its end.
    filler: &'static str,
}

impl<Cell> Rows<Cell> {
    pub(super) fn new() -> Self {
        Self { cells: Program::new(), rows: Vec::new(), has_unreadable: false, cells_before_row: 0 }
    }

    /// Makes a row of the cells added since the last.
    pub(super) fn end_row(&mut self, origin: Span, filler: &'static str) {
        let width = self.cells.ops().len() - self.cells_before_row;
        self.cells_before_row += width;
        self.rows.push(Row { origin, width, filler });
    }

    /// Forgets a row whose fault is reported, so that it is not also called ragged.
    pub(super) fn abandon_row(&mut self) {
        self.cells.truncate(self.cells_before_row);
        self.has_unreadable = true;
    }

    pub(super) fn finish(self, findings: &mut Findings) -> Option<Raster<Cell>> {
        let mut widths: Vec<_> = self.rows.iter().map(|row| row.width).collect();
        widths.sort_unstable();
        // The width that most rows have, so that a bad first row is not taken for the rule.
        let most = widths.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap_or(0);
        let rows_with = |width| {
            widths.partition_point(|&w| w <= width) - widths.partition_point(|&w| w < width)
        };
        let model = self.rows.iter().find(|row| rows_with(row.width) == most);
        if let Some(model) = model {
            for row in self.rows.iter().filter(|row| row.width != model.width) {
                findings.add_with(Code::RaggedRow, || ragged(row, model));
            }
        }
        if self.has_unreadable || most < self.rows.len() {
            return None;
        }
        let size = checked_size(model.map_or(0, |model| model.width), self.rows.len(), findings)?;
        Some(Raster::written(size, self.cells))
    }
}

pub(super) fn checked_size(width: usize, height: usize, findings: &mut Findings) -> Option<Size> {
    let size = Size::new(width as u32, height as u32);
    findings.extend(size.err().map(|error| match width * height {
        0 => {
            let help =
                "a grid needs at least one row of one cell; check that this is the file you meant";
            Diagnostic::new(Code::EmptyGrid, "this file has no cells", help)
        }
        _ => {
            let message = format!("the grid is {width}x{height} cells, but {error}");
            Diagnostic::new(Code::TooLarge, message, "use a smaller grid")
        }
    }));
    size.ok()
}

fn ragged(row: &Row, model: &Row) -> Diagnostic {
    let cells = |row: &Row| counted(row.width as u64, "cell");
    let message = format!("this row has {}, but the grid is {} wide", cells(row), model.width);
    let help = match row.width {
        0 => "remove the empty row, or fill it; one file holds one grid",
        _ => "give every row the same number of cells",
    };
    let diagnostic = Diagnostic::new(Code::RaggedRow, message, help)
        .with_label(row.origin, cells(row))
        .with_label(model.origin, format!("this row sets the width, with {}", cells(model)));
    if row.width > model.width {
        return diagnostic;
    }
    let padding = model.filler.repeat(model.width - row.width);
    // A filler starts with its separator, which the first cell of a row does not have.
    let separator =
        if row.width == 0 { model.filler.char_indices().last().map_or(0, |(at, _)| at) } else { 0 };
    diagnostic.with_fix("Pad the row", Span::before(row.origin.end), &padding[separator..])
}
