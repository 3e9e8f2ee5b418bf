//! The tape, which grows on demand up to a limit.

use super::TapeRule;
use super::block::Reach;
use super::cell::Cell;
use super::stop::Edge;

/// The tape grows by this many cells at least, so that a program seldom has to stop for it.
const PAGE: usize = 4096;

pub(super) struct Tape<C> {
    /// Zeroed room to grow into on the left, and then the cells.
    buffer: Vec<C>,
    spare: usize,
    /// The current cell, as an index into [`Self::cells`].
    pub(super) head: usize,
    rule: TapeRule,
    /// The most cells that the tape may have.
    limit: usize,
}

impl<C: Cell> Tape<C> {
    pub(super) fn new(rule: TapeRule, limit: usize) -> Self {
        Self { buffer: vec![C::default(); PAGE.min(limit)], spare: 0, head: 0, rule, limit }
    }

    pub(super) fn cells(&mut self) -> &mut [C] {
        &mut self.buffer[self.spare..]
    }

    pub(super) fn current(&mut self) -> &mut C {
        &mut self.buffer[self.spare + self.head]
    }

    /// Grows until all the cells within `reach` of the head exist, or says what is in the way.
    pub(super) fn make_room(&mut self, reach: Reach) -> Result<(), Edge> {
        let length = self.cells().len();
        let left = (reach.left as usize).saturating_sub(self.head);
        let right = (self.head + reach.right as usize + 1).saturating_sub(length);
        if left > 0 && self.rule != TapeRule::Grow {
            return Err(Edge::CellZero);
        }
        let leeway = (self.limit - length).checked_sub(left + right).ok_or(Edge::Limit)?;
        let extra = PAGE.min(leeway / 2);
        if left > 0 {
            self.grow_left(left + extra);
        }
        if right > 0 {
            self.buffer.resize(self.buffer.len() + right + extra, C::default());
        }
        Ok(())
    }

    fn grow_left(&mut self, count: usize) {
        if count > self.spare {
            // Doubling keeps the total cost of moving the cells linear.
            let (old, length) = (self.buffer.len(), self.cells().len());
            let room = length.min(self.limit - length).max(count) - self.spare;
            self.buffer.reserve_exact(room);
            self.buffer.resize(old + room, C::default());
            self.buffer.copy_within(..old, room);
            self.buffer[..room.min(old)].fill(C::default());
            self.spare += room;
        }
        self.spare -= count;
        self.head += count;
    }

    pub(super) fn move_right(&mut self) -> Result<(), Edge> {
        self.make_room(Reach { left: 0, right: 1 })?;
        self.head += 1;
        Ok(())
    }

    pub(super) fn move_left(&mut self) -> Result<(), Edge> {
        if self.head > 0 || self.rule != TapeRule::Clamp {
            self.make_room(Reach { left: 1, right: 0 })?;
            self.head -= 1;
        }
        Ok(())
    }
}
