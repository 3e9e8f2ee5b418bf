//! The serpentine layout: even rows run east and odd rows west.
//!
//! ```text
//! 0 1 2 3 ↲      Two stacked turns join each row to the next. Every other cell is a slot.
//! ↳ 6 5 4 ↲      The slots hold the commands in order, and then NOPs.
//! ↳ 7 8 9 N
//! ```
//!
//! The compact layout is a serpentine that stops with the last row that holds a command.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::Layout;
use super::route::{Coverage, Passage, Route};
use crate::diagnostic::Span;
use crate::ir::{Balanced, Grid, Heading, Instruction, Position, Sides, Size};

pub(crate) static SERPENTINE: Layout = Layout::new(
    "serpentine",
    "To and fro through every row, with NOPs after the program",
    capacity,
    |program, carrier| Ok(Route::new(program, Serpentine::new(program, carrier.size()))),
);

pub(crate) static COMPACT: Layout = Layout::new(
    "compact",
    "To and fro through only the rows that the program needs",
    capacity,
    |program, carrier| Ok(Route::new(program, Serpentine::new(program, carrier.size()).compact())),
);

/// The number of slots.
pub(super) fn capacity(size: Size) -> Result<usize, String> {
    if size.width() == 1 && size.height() > 1 {
        return Err(format!("{size} has no serpentine: one column leaves no room to turn"));
    }
    Ok(size.area() + 2 - 2 * size.height() as usize)
}

/// Where the command with this index lands, if it fits.
pub(crate) fn slot(size: Size, index: usize) -> Option<Position> {
    (index < SERPENTINE.capacity(size)?).then(|| {
        let (last_x, last_y) = (size.width() as usize - 1, size.height() as usize - 1);
        let inner = last_x.saturating_sub(1);
        let y = index
            .checked_sub(1)
            .map_or(0, |later| later.checked_div(inner).unwrap_or(last_y))
            .min(last_y);
        let along = index - y * inner;
        Position { x: if y % 2 == 0 { along } else { last_x - along } as u32, y: y as u32 }
    })
}

/// A program folded into a rectangle. Cells are computed on demand, so the grid takes no memory.
struct Serpentine {
    program: Balanced,
    size: Size,
    /// How many rows the path runs through. The other rows are never visited.
    rows: u32,
}

enum Role {
    Turn(Instruction),
    /// The index of the command that belongs here, which may be past the program's end.
    Slot(usize),
    Unvisited,
}

impl Serpentine {
    /// The program must fit.
    fn new(program: &Balanced, size: Size) -> Self {
        Self { program: program.clone(), size, rows: size.height() }
    }

    /// The serpentine cut short: the path leaves after the last row that the program needs.
    fn compact(self) -> Self {
        let inner = self.size.width().saturating_sub(2).max(1) as usize;
        let rows = self.program.ops().len().saturating_sub(2).div_ceil(inner).max(1);
        Self { rows: rows as u32, ..self }
    }

    #[inline]
    fn role(&self, Position { x, y }: Position) -> Role {
        let (last_x, last_y) = (self.size.width() - 1, self.rows - 1);
        let along = if runs_east(y) { x } else { last_x - x };
        if y > last_y {
            Role::Unvisited
        } else if (along == 0 && y > 0) || (along == last_x && y < last_y) {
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

impl Coverage for Serpentine {
    fn grid(&self) -> &dyn Grid<Instruction> {
        self
    }

    fn passage(&self, Position { x, y }: Position) -> Option<Passage> {
        if y >= self.rows {
            return None;
        }
        let last_x = self.size.width() - 1;
        let (along, start, end) =
            if runs_east(y) { (Heading::East, 0, last_x) } else { (Heading::West, last_x, 0) };
        let arriving = if x == start && y > 0 { Heading::South } else { along };
        let leaving = if x == end && y + 1 < self.rows { Heading::South } else { along };
        Some(Passage { first_exit: leaving, sides: Sides::default().passed(arriving, leaving) })
    }

    fn visited(&self, y: u32) -> Vec<Range<u32>> {
        Vec::from_iter((y < self.rows).then_some(0..self.size.width()))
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
            Role::Unvisited => Instruction::Nop,
            Role::Slot(slot) => {
                self.program.ops().get(slot).map_or(Instruction::Nop, |&op| Instruction::from(op))
            }
        }
    }

    fn origin(&self, at: Position) -> Option<Span> {
        match self.role(at) {
            Role::Slot(slot) if slot < self.program.ops().len() => Some(self.program.origin(slot)),
            Role::Slot(_) | Role::Turn(_) | Role::Unvisited => None,
        }
    }

    fn read_row(&self, y: u32, row: &mut [Instruction]) {
        row.fill(Instruction::Nop);
        if y >= self.rows {
            return;
        }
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
