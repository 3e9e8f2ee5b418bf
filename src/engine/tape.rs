//! The tape, which grows on demand up to a limit.
//!
//! The limit applies to the span of cell 0, the head and every non-zero cell, and not to what is
//! allocated. So growing ahead of need never changes which move exceeds the limit.

use super::cell::Cell;
use super::stop::Edge;
use crate::diagnostic::Dump;
use crate::ir::{CellRange, TapeRule};
use crate::optimiser::Ir;

/// The zeros beyond each end of the tape, in cells. The zeros stop a scan that runs off the tape.
pub(super) const MARGIN: usize = Ir::MARGIN;

/// The tape grows by this many cells more than it must, so that a program seldom pauses.
const PAGE: usize = 4096;

#[derive(Clone)]
pub(super) struct Tape<C> {
    /// In order: spare zeros for growing left, the left margin, the cells and the right margin.
    buffer: Vec<C>,
    /// Where the cells start in `buffer`.
    start: usize,
    /// Cell 0, as an index into the cells.
    origin: usize,
    /// The head, as an index into the cells. Optimised code keeps its base here, which may lie
    /// outside the cells.
    pub(super) head: isize,
    /// How many moves have been held at cell 0.
    pub(super) clamps: u64,
    rule: TapeRule,
    /// The most cells that the tape may have.
    limit: usize,
}

impl<C: Cell> Tape<C> {
    pub(super) fn new(rule: TapeRule, limit: usize) -> Self {
        let buffer = vec![C::default(); MARGIN + 1 + MARGIN];
        Self { buffer, start: MARGIN, origin: 0, head: 0, clamps: 0, rule, limit }
    }

    pub(super) fn len(&self) -> usize {
        self.buffer.len() - self.start - MARGIN
    }

    /// The cells, with a [`MARGIN`] before and after them that must stay zero.
    pub(super) fn with_margins(&mut self) -> &mut [C] {
        &mut self.buffer[self.start - MARGIN..]
    }

    pub(super) fn cell(&mut self, offset: i32) -> &mut C {
        let index = (self.head + offset as isize) as usize;
        let length = self.len();
        &mut self.buffer[self.start..][..length][index]
    }

    /// The number of the head's cell.
    pub(super) fn position(&self) -> i64 {
        self.head as i64 - self.origin as i64
    }

    /// The value of the cell with this number, which need not exist.
    pub(super) fn get(&self, number: i64) -> u32 {
        let index = number.checked_add((self.start + self.origin) as i64);
        let cell = index.and_then(|index| self.buffer.get(usize::try_from(index).ok()?));
        cell.map_or(0, |&cell| cell.into())
    }

    pub(super) fn dump(&self) -> Dump {
        Dump::around(self.position(), |number| self.get(number))
    }

    /// The memory that a clone takes, in bytes.
    pub(super) fn size(&self) -> usize {
        size_of_val(self.buffer.as_slice())
    }

    pub(super) fn holds_head(&self) -> bool {
        (0..self.len() as isize).contains(&self.head)
    }

    /// How many cells lie left of the head, unless the tape can grow that way.
    pub(super) fn room_on_the_left(&self) -> Option<i32> {
        (self.rule != TapeRule::Grow).then_some(self.head as i32)
    }

    /// Grows until all the cells within `reach` of the head exist, or says what is in the way.
    pub(super) fn make_room(&mut self, reach: CellRange) -> Result<(), Edge> {
        let left = (-self.head - reach.low as isize).max(0) as usize;
        let right = (self.head + reach.high as isize + 1 - self.len() as isize).max(0) as usize;
        if left > 0 && self.rule != TapeRule::Grow {
            return Err(Edge::CellZero);
        }
        let headroom = (self.limit - self.len()).checked_sub(left + right).ok_or(Edge::Limit)?;
        let extra = PAGE.min(headroom / 2);
        if left > 0 {
            self.grow_left(left + extra)?;
        }
        if right > 0 {
            self.lengthen_buffer(right + extra)?;
        }
        Ok(())
    }

    /// Grows until the cell with this number exists, and returns its offset from the head.
    pub(super) fn reach(&mut self, number: i64) -> Result<i32, Edge> {
        let offset = number.saturating_sub(self.position());
        let offset = offset.clamp(-(self.limit as i64), self.limit as i64) as i32;
        self.make_room(CellRange::at(offset)).map(|()| offset)
    }

    /// Moves the head as `>` does for a `direction` of 1, and as `<` does for −1.
    #[inline]
    pub(super) fn step(&mut self, direction: i32) -> Result<(), Edge> {
        if ((self.head + direction as isize) as usize) < self.len() {
            self.head += direction as isize;
            return Ok(());
        }
        self.step_past_end(direction)
    }

    #[cold]
    fn step_past_end(&mut self, direction: i32) -> Result<(), Edge> {
        match self.make_room(CellRange::at(direction)) {
            Err(Edge::CellZero) if self.rule == TapeRule::Clamp => {
                self.clamps += 1;
                return Ok(());
            }
            Err(Edge::Limit) => {
                self.trim_zeros_behind(direction);
                self.make_room(CellRange::at(direction))?;
            }
            room => room?,
        }
        self.head += direction as isize;
        Ok(())
    }

    fn lengthen_buffer(&mut self, count: usize) -> Result<(), Edge> {
        let reserved = self.buffer.try_reserve(count);
        reserved.or_else(|_| self.buffer.try_reserve_exact(count)).map_err(|_| Edge::Memory)?;
        self.buffer.resize(self.buffer.len() + count, C::default());
        Ok(())
    }

    fn grow_left(&mut self, count: usize) -> Result<(), Edge> {
        let spare = self.start - MARGIN;
        if count > spare {
            // Doubling keeps the total cost of moving the cells linear.
            let room = self.len().min(self.limit - self.len()).max(count) - spare;
            let old = self.buffer.len();
            self.lengthen_buffer(room)?;
            self.buffer.copy_within(..old, room);
            self.buffer[..room.min(old)].fill(C::default());
            self.start += room;
        }
        self.start -= count;
        self.origin += count;
        self.head += count as isize;
        Ok(())
    }

    /// Frees the zero cells at the end that the head is moving away from, as far as cell 0.
    fn trim_zeros_behind(&mut self, direction: i32) {
        let cells = &self.buffer[self.start..][..self.len()];
        let is_zero = |cell: &&C| cell.is_zero();
        if direction > 0 {
            let count = cells[..self.origin].iter().take_while(is_zero).count();
            self.buffer.drain(..self.start - MARGIN + count);
            self.start = MARGIN;
            self.origin -= count;
            self.head -= count as isize;
        } else {
            let count = cells[self.origin + 1..].iter().rev().take_while(is_zero).count();
            self.buffer.truncate(self.buffer.len() - count);
        }
    }

    /// The head and the cells that are not zero, margins included, numbered from cell 0.
    #[cfg(test)]
    pub(super) fn contents(&self) -> (isize, Vec<(isize, u32)>) {
        let numbers = -((self.start + self.origin) as isize)..;
        let cells = numbers.zip(self.buffer.iter().map(|&cell| cell.into()));
        (self.head - self.origin as isize, cells.filter(|&(_, value)| value != 0).collect())
    }
}
