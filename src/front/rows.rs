//! Text as lines, and lines of cells as a grid.

use std::iter;

use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Program, Raster, Size};
use crate::wording::pluralised;

/// A line ends at LF, CRLF or a lone CR, as it does in a diagnostic.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = &rest[ending(line, text).len()..];
        Some(line)
    })
}

/// The line ending after `line`, which is one of the [`lines`] of `text`. The last may have none.
pub(super) fn ending<'t>(line: &str, text: &'t str) -> &'t str {
    let rest = &text[Span::of(line, text).end as usize..];
    &rest[..if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }]
}

/// Gathers rows, and checks that they make a rectangle.
pub(super) struct Rows<Cell> {
    pub(super) cells: Program<Cell>,
    rows: Vec<Row>,
    cells_before_row: usize,
}

struct Row {
    origin: Span,
    width: u32,
    /// How one more cell would be written at its end. A row that could not be read to its end has
    /// none.
    filler: Option<&'static str>,
}

impl<Cell: Copy> Rows<Cell> {
    pub(super) fn new() -> Self {
        Self { cells: Program::new(), rows: Vec::new(), cells_before_row: 0 }
    }

    /// Makes a row of the cells added since the last.
    pub(super) fn end_row(&mut self, origin: Span, filler: &'static str) {
        self.push_row(origin, Some(filler));
    }

    /// The same for a row whose fault has been reported, so that it is not also called ragged.
    pub(super) fn end_faulty_row(&mut self, origin: Span) {
        self.push_row(origin, None);
    }

    fn push_row(&mut self, origin: Span, filler: Option<&'static str>) {
        let width = self.cells.ops().len() - self.cells_before_row;
        self.cells_before_row += width;
        self.rows.push(Row { origin, width: width as u32, filler });
    }

    /// The grid. If a row is at fault, it is cut or padded with `blank` to the width of the others.
    pub(super) fn finish(self, blank: Cell, findings: &mut Findings) -> Raster<Cell> {
        let readable = || self.rows.iter().filter(|row| row.filler.is_some());
        let mut widths: Vec<_> = readable().map(|row| row.width).collect();
        widths.sort_unstable();
        // The width that most rows have, so that a bad first row is not taken for the rule.
        let most = widths.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap_or(0);
        let rows_with = |width| {
            widths.partition_point(|&w| w <= width) - widths.partition_point(|&w| w < width)
        };
        let model = readable().find(|row| rows_with(row.width) == most);
        if let Some(model) = model {
            for row in readable().filter(|row| row.width != model.width) {
                findings.add_with(Code::RaggedRow, || ragged(row, model));
            }
        }
        let width = model.or(self.rows.first()).map_or(0, |model| model.width as usize);
        let grid = if most < self.rows.len() {
            self.squared_off(width, blank)
        } else {
            checked_size(width, self.rows.len(), findings)
                .map(|size| Raster::written(size, self.cells))
        };
        grid.unwrap_or_else(|| Raster::single(blank))
    }

    /// Many short rows under a wide one would be mostly padding, so the grid ends once it has about
    /// twice as many cells as were read.
    fn squared_off(&self, width: usize, blank: Cell) -> Option<Raster<Cell>> {
        let most_cells = 2 * self.cells.ops().len() + (1 << 16);
        let height = self.rows.len().min(most_cells.checked_div(width)?);
        let size = Size::new(width as u32, height as u32).ok()?;
        let (mut cells, mut start) = (Program::new(), 0);
        for row in &self.rows[..height] {
            let kept = width.min(row.width as usize);
            cells.extend_from_part(&self.cells, start..start + kept);
            cells.extend_from(iter::repeat_n(blank, width - kept), Span::before(row.origin.end));
            start += row.width as usize;
        }
        Some(Raster::written(size, cells))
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
    let cells = |row: &Row| pluralised(row.width.into(), "cell");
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
    let filler = model.filler.unwrap_or_default();
    let padding = filler.repeat((model.width - row.width) as usize);
    // A filler starts with its separator, which the first cell of a row does not have.
    let separator =
        if row.width == 0 { filler.char_indices().last().map_or(0, |(at, _)| at) } else { 0 };
    diagnostic.with_fix("Pad the row", Span::before(row.origin.end), &padding[separator..])
}
