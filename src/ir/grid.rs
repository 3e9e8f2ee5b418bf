//! Rectangles of cells.

use super::{Position, Size};
use crate::diagnostic::Span;

/// A rectangle of cells that know where they came from.
///
/// `Grid` is a trait because a grid can have millions of cells, and most are cheaper to compute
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
