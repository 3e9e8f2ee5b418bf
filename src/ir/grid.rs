//! Rectangles of cells.

use super::{Instruction, Position, Size};
use crate::diagnostic::Span;

/// A rectangle of cells that know where they came from.
///
/// It is a trait because a grid can have millions of cells, and most are cheaper to compute
/// than to keep. Methods may panic on a position outside the grid.
pub trait Grid<Cell>: Sync {
    /// The width and the height.
    fn size(&self) -> Size;

    /// The cell at a position.
    fn cell(&self, at: Position) -> Cell;

    /// The part of the source that the cell stands for. Padding has none.
    fn origin(&self, at: Position) -> Option<Span>;

    /// Fills `row`, which is as long as the grid is wide, with row `y`.
    fn read_row(&self, y: u32, row: &mut [Cell]) {
        for (x, cell) in (0..).zip(row) {
            *cell = self.cell(Position { x, y });
        }
    }
}

/// Any grid of instructions that can be kept and shared.
pub(crate) type Cells = dyn Grid<Instruction> + Send;

/// A rectangular part of another grid.
pub(crate) struct Cropped<'g, Cell> {
    whole: &'g dyn Grid<Cell>,
    corner: Position,
    size: Size,
}

impl<'g, Cell> Cropped<'g, Cell> {
    /// As much of `size` from `corner` as lies inside `whole`, if any does.
    pub(crate) fn new(whole: &'g dyn Grid<Cell>, corner: Position, size: Size) -> Option<Self> {
        let width = size.width().min(whole.size().width().saturating_sub(corner.x));
        let height = size.height().min(whole.size().height().saturating_sub(corner.y));
        Some(Self { whole, corner, size: Size::new(width, height).ok()? })
    }

    fn in_whole(&self, at: Position) -> Position {
        Position { x: self.corner.x + at.x, y: self.corner.y + at.y }
    }
}

impl<Cell> Grid<Cell> for Cropped<'_, Cell> {
    fn size(&self) -> Size {
        self.size
    }

    fn cell(&self, at: Position) -> Cell {
        self.whole.cell(self.in_whole(at))
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.whole.origin(self.in_whole(at))
    }
}
