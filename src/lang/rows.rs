//! Text as lines, and lines of cells as a grid.

use std::collections::BTreeMap;
use std::iter;

use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Program, Raster, Size};
use crate::wording::pluralised;

/// The lines of a text. A line ends at LF, CRLF or a lone CR, as it does in a diagnostic.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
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

/// How the first line of `text` ends, or LF if it has no ending.
pub(super) fn first_ending(text: &str) -> &str {
    lines(text).next().map(|line| ending(line, text)).filter(|it| !it.is_empty()).unwrap_or("\n")
}

/// Gathers rows, and checks that they make a rectangle. Rows that are alike take no memory.
pub(super) struct Rows<Cell> {
    pub(super) cells: Program<Cell>,
    /// An op for each row, which keeps its origin.
    origins: Program<()>,
    /// The rows' shapes, run-length encoded.
    shapes: Vec<(Shape, u32)>,
    cells_before_row: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    width: u32,
    /// How one more cell would be written at the row's end. A row that could not be read to its end
    /// has none.
    filler: Option<&'static str>,
}

impl Shape {
    /// A filler starts with the separator of its cells.
    fn separator(self) -> &'static str {
        let filler = self.filler.unwrap_or_default();
        &filler[..filler.char_indices().last().map_or(0, |(at, _)| at)]
    }
}

impl<Cell: Copy> Rows<Cell> {
    pub(super) fn new() -> Self {
        let (cells, origins) = Default::default();
        Self { cells, origins, shapes: Vec::new(), cells_before_row: 0 }
    }

    /// Makes a row of the cells added since the last row.
    pub(super) fn end_row(&mut self, origin: Span, filler: &'static str) {
        self.push_row(origin, Some(filler));
    }

    /// Ends a row whose fault has been reported, so that it is not also called ragged.
    pub(super) fn end_faulty_row(&mut self, origin: Span) {
        self.push_row(origin, None);
    }

    fn push_row(&mut self, origin: Span, filler: Option<&'static str>) {
        let width = self.cells.ops().len() - self.cells_before_row;
        self.cells_before_row += width;
        self.cells.end_row(width);
        self.origins.push((), origin);
        let shape = Shape { width: width as u32, filler };
        match self.shapes.last_mut() {
            Some((last, count)) if *last == shape => *count += 1,
            _ => self.shapes.push((shape, 1)),
        }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Shape)> {
        self.shapes
            .iter()
            .flat_map(|&(shape, count)| iter::repeat_n(shape, count as usize))
            .enumerate()
    }

    /// The grid. If a row is at fault, it is cut or padded with `blank` to the width of the others.
    pub(super) fn finish(self, blank: Cell, findings: &mut Findings) -> Raster<Cell> {
        let mut rows_with = BTreeMap::new();
        for (shape, count) in self.shapes.iter().filter(|(shape, _)| shape.filler.is_some()) {
            *rows_with.entry(shape.width).or_insert(0) += *count as usize;
        }
        // The width that most rows have, so that a bad first row is not taken for the rule.
        let most = rows_with.values().copied().max().unwrap_or(0);
        let readable = || self.rows().filter(|(_, shape)| shape.filler.is_some());
        let model = readable().find(|(_, shape)| rows_with[&shape.width] == most);
        let placed = |(y, shape)| (self.origins.origin(y), shape);
        if let Some(model) = model.filter(|_| rows_with.len() > 1) {
            let mut wrong = readable().filter(|(_, it)| it.width != model.1.width).peekable();
            while let Some(row @ (y, Shape { width, .. })) = wrong.next() {
                // The line end may have taken the place of a cell.
                let is_rest = |&(below, rest): &(usize, Shape)| {
                    below == y + 1
                        && matches!(model.1.width.checked_sub(width + rest.width), Some(0 | 1))
                };
                match wrong.next_if(is_rest) {
                    Some(rest) => findings
                        .add_with(Code::RAGGED_ROW, || broken(placed(row), placed(rest), model.1)),
                    None => {
                        findings.add_with(Code::RAGGED_ROW, || ragged(placed(row), placed(model)))
                    }
                }
            }
        }
        let width = model.or(self.rows().next()).map_or(0, |(_, shape)| shape.width as usize);
        let height = self.origins.ops().len();
        let grid = if most < height {
            self.squared_off(width, blank)
        } else {
            checked_size(width, height, findings).map(|size| Raster::written(size, self.cells))
        };
        grid.unwrap_or_else(|| Raster::single(blank))
    }

    /// Many short rows under a wide one would be mostly padding, so the grid ends once it has about
    /// twice as many cells as were read.
    fn squared_off(&self, width: usize, blank: Cell) -> Option<Raster<Cell>> {
        let most_cells = 2 * self.cells.ops().len() + (1 << 16);
        let height = self.origins.ops().len().min(most_cells.checked_div(width)?);
        let size = Size::new(width as u32, height as u32).ok()?;
        let (mut cells, mut start) = (Program::new(), 0);
        for (y, row) in self.rows().take(height) {
            let (kept, end) = (width.min(row.width as usize), self.origins.origin(y).end);
            cells.extend_from_part(&self.cells, start..start + kept);
            cells.extend_from(iter::repeat_n(blank, width - kept), Span::before(end));
            cells.end_row(width);
            start += row.width as usize;
        }
        Some(Raster::written(size, cells))
    }
}

pub(super) fn checked_size(width: usize, height: usize, findings: &mut Findings) -> Option<Size> {
    let size = Size::new(width as u32, height as u32);
    findings.extend(size.as_ref().err().map(|error| match width.min(height) {
        0 => {
            let help =
                "a grid needs at least one row of one cell; check that this is the file you meant";
            Diagnostic::new(Code::EMPTY_GRID, "this file has no cells", help)
        }
        _ => {
            let message = format!("the grid is {width}x{height} cells, but {error}");
            Diagnostic::new(Code::TOO_LARGE, message, "use a smaller grid")
        }
    }));
    size.ok()
}

fn ragged((origin, row): (Span, Shape), (model_origin, model): (Span, Shape)) -> Diagnostic {
    /// A fix holds its padding, and a file can have fifty fixes.
    const MOST_PADDING: u32 = 10_000;
    let cells = |row: Shape| pluralised(row.width.into(), "cell");
    let message = format!("this row has {}, but the grid is {} wide", cells(row), model.width);
    let help = match row.width {
        0 => "remove the empty row, or fill it; one file holds one grid",
        _ => "give every row the same number of cells",
    };
    let diagnostic = Diagnostic::new(Code::RAGGED_ROW, message, help)
        .with_label(origin, cells(row))
        .with_label(model_origin, format!("this row sets the width, with {}", cells(model)));
    if row.width > model.width || model.width - row.width > MOST_PADDING {
        return diagnostic;
    }
    let filler = model.filler.unwrap_or_default();
    let padding = filler.repeat((model.width - row.width) as usize);
    let separator = if row.width == 0 { model.separator().len() } else { 0 };
    diagnostic.with_fix("Pad the row", Span::before(origin.end), &padding[separator..])
}

fn broken(
    (first, start): (Span, Shape),
    (second, rest): (Span, Shape),
    model: Shape,
) -> Diagnostic {
    let cells = |row: Shape| pluralised(row.width.into(), "cell");
    let help = format!("join the two lines, so that the row has {} like the others", cells(model));
    let diagnostic = Diagnostic::new(Code::RAGGED_ROW, "this row is broken over two lines", help)
        .with_label(Span::before(first.end), format!("it breaks here, after {}", cells(start)))
        .with_label(second, format!("this line has {}", cells(rest)));
    if start.width + rest.width < model.width {
        return diagnostic;
    }
    diagnostic.with_fix(
        "Join the lines",
        Span { start: first.end, end: second.start },
        model.separator(),
    )
}

/// How many characters of a text are not white space.
pub fn ink(text: &str) -> f64 {
    text.chars().filter(|it| !it.is_whitespace()).count() as f64
}
