//! A grid that keeps its cells.

use super::{Grid, Position, Program, Size};
use crate::diagnostic::Span;

/// A grid that was read from a file.
pub(crate) struct Raster<Cell> {
    size: Size,
    cells: Cells<Cell>,
}

enum Cells<Cell> {
    /// Each came from the pixel at its own position.
    Pixels(Vec<Cell>),
    Written(Program<Cell>),
}

impl<Cell> Raster<Cell> {
    /// One cell for each pixel of an image.
    pub(crate) fn new(size: Size, cells: Vec<Cell>) -> Self {
        assert_eq!(cells.len(), size.area());
        Self { size, cells: Cells::Pixels(cells) }
    }

    /// Cells that a text gives in reading order.
    pub(crate) fn written(size: Size, cells: Program<Cell>) -> Self {
        assert_eq!(cells.ops().len(), size.area());
        Self { size, cells: Cells::Written(cells) }
    }

    /// All the cells, in reading order.
    #[inline]
    pub(crate) fn cells(&self) -> &[Cell] {
        match &self.cells {
            Cells::Pixels(cells) => cells,
            Cells::Written(cells) => cells.ops(),
        }
    }

    /// The cells that are written in a part of the text, each with its own part.
    pub(crate) fn within(&self, part: Span) -> impl Iterator<Item = (Position, Span)> {
        let written = match &self.cells {
            Cells::Written(cells) => Some(cells),
            Cells::Pixels(_) => None,
        };
        let width = self.size.width();
        written.into_iter().flat_map(move |cells| {
            let place = move |index: usize| {
                (Position { x: index as u32 % width, y: index as u32 / width }, cells.origin(index))
            };
            let onwards = (cells.first_ending_after(part.start)..cells.ops().len()).map(place);
            onwards.take_while(move |(_, origin)| origin.start < part.end)
        })
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, Cell> {
        self.cells().chunks_exact(self.size.width() as usize)
    }
}

impl<Cell: Copy + Sync> Grid<Cell> for Raster<Cell> {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn cell(&self, at: Position) -> Cell {
        self.cells()[self.size.index(at)]
    }

    #[inline]
    fn origin(&self, at: Position) -> Option<Span> {
        let index = self.size.index(at);
        Some(match &self.cells {
            Cells::Pixels(_) => Span::at(index as u32),
            Cells::Written(cells) => cells.origin(index),
        })
    }
}
