//! The rectangle that one stretch of the path keeps to.

use crate::ir::{Heading, Instruction, Position, Size};

/// Its columns are counted in the direction of travel, and its rows downwards.
#[derive(Clone, Copy)]
pub(super) struct Band {
    /// The top cell of the first column.
    pub(super) corner: Position,
    /// East or west.
    pub(super) forward: Heading,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// A way across the border of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gate {
    /// Heading forward, in this row.
    Forward(usize),
    /// Heading south: in at the top, or out at the bottom.
    Down,
    /// Heading north, out at the top.
    Up,
}

impl Band {
    #[inline]
    pub(super) fn position(&self, column: usize, row: usize) -> Position {
        let across = self.forward.offset().0 * column as i32;
        Position { x: self.corner.x.wrapping_add_signed(across), y: self.corner.y + row as u32 }
    }

    /// The turn from forward to south, which also leads from north to forward, and the other one.
    pub(super) fn turns(&self) -> [Instruction; 2] {
        match self.forward {
            Heading::East => [Instruction::Clockwise, Instruction::Counterclockwise],
            _ => [Instruction::Counterclockwise, Instruction::Clockwise],
        }
    }

    /// The gates out of `column` that also lead out of the picture.
    pub(super) fn ways_out(&self, column: usize, picture: Size) -> impl Iterator<Item = Gate> {
        let is_outside = |column, row| !picture.contains(self.position(column, row));
        let up = (self.corner.y == 0).then_some(Gate::Up);
        let down = is_outside(column, self.rows).then_some(Gate::Down);
        let forward = 0..if is_outside(column + 1, 0) { self.rows } else { 0 };
        up.into_iter().chain(down).chain(forward.map(Gate::Forward))
    }
}
