//! The serpentine layout: even rows run east and odd rows west.
//!
//! ```text
//! 0 1 2 3 ↲      Two stacked turns join each row to the next. Every other cell is a slot.
//! ↳ 6 5 4 ↲      The slots hold the commands in order, and then NOPs.
//! ↳ 7 8 9 N
//! ```

mod fit;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use fit::{capacity, slot, smallest_near_square};

use super::{Passage, Route};
use crate::diagnostic::{Diagnostic, Span};
use crate::ir::{Balanced, Grid, Heading, Instruction, Position, Sides, Size};

/// A program folded into a rectangle. Cells are computed on demand, so it takes no memory.
pub(crate) struct Serpentine {
    program: Arc<Balanced>,
    size: Size,
}

enum Role {
    Turn(Instruction),
    /// The index of the command that belongs here, which may be past the program's end.
    Slot(usize),
}

impl Serpentine {
    pub(crate) fn new(program: Arc<Balanced>, size: Size) -> Result<Self, Diagnostic> {
        fit::check(&program, size)?;
        Ok(Self { program, size })
    }

    /// Whether `grid` is, cell for cell, the serpentine of `program`.
    pub(crate) fn describes(grid: &impl Grid<Instruction>, program: &Arc<Balanced>) -> bool {
        Serpentine::new(Arc::clone(program), grid.size())
            .is_ok_and(|layout| grid.size().positions().all(|at| layout.cell(at) == grid.cell(at)))
    }

    #[inline]
    fn role(&self, Position { x, y }: Position) -> Role {
        let (last_x, last_y) = (self.size.width() - 1, self.size.height() - 1);
        let along = if runs_east(y) { x } else { last_x - x };
        if (along == 0 && y > 0) || (along == last_x && y < last_y) {
            Role::Turn(if x == last_x {
                Instruction::Clockwise
            } else {
                Instruction::Counterclockwise
            })
        } else {
            // Each row above gave two cells to turns.
            Role::Slot(y as usize * last_x.saturating_sub(1) as usize + along as usize)
        }
    }

    /// The commands in row `y` other than at its two ends, as indices into the program.
    fn inner_commands(&self, y: u32) -> Range<usize> {
        let inner = self.size.width().saturating_sub(2) as usize;
        let (first, count) = (1 + y as usize * inner, self.program.ops().len());
        first.min(count)..(first + inner).min(count)
    }
}

fn runs_east(y: u32) -> bool {
    y.is_multiple_of(2)
}

impl Route for Serpentine {
    fn grid(&self) -> &dyn Grid<Instruction> {
        self
    }

    fn passage(&self, Position { x, y }: Position) -> Option<Passage> {
        let last_x = self.size.width() - 1;
        let (along, start, end) =
            if runs_east(y) { (Heading::East, 0, last_x) } else { (Heading::West, last_x, 0) };
        let arriving = if x == start && y > 0 { Heading::South } else { along };
        let leaving = if x == end && y + 1 < self.size.height() { Heading::South } else { along };
        Some(Passage { first_exit: leaving, sides: Sides::default().passed(arriving, leaving) })
    }
}

impl Grid<Instruction> for Serpentine {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn cell(&self, at: Position) -> Instruction {
        match self.role(at) {
            Role::Turn(turn) => turn,
            Role::Slot(slot) => {
                self.program.ops().get(slot).map_or(Instruction::Nop, |&op| Instruction::from(op))
            }
        }
    }

    fn origin(&self, at: Position) -> Option<Span> {
        match self.role(at) {
            Role::Slot(slot) if slot < self.program.ops().len() => Some(self.program.origin(slot)),
            Role::Slot(_) | Role::Turn(_) => None,
        }
    }

    fn read_row(&self, y: u32, row: &mut [Instruction]) {
        row.fill(Instruction::Nop);
        let commands = &self.program.ops()[self.inner_commands(y)];
        let place = |(cell, &command): (&mut Instruction, _)| *cell = Instruction::from(command);
        if runs_east(y) {
            row.iter_mut().skip(1).zip(commands).for_each(place);
        } else {
            row.iter_mut().rev().skip(1).zip(commands).for_each(place);
        }
        for x in [0, self.size.width() - 1] {
            row[x as usize] = self.cell(Position { x, y });
        }
    }
}
