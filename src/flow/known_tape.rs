//! What is known of the tape without running the program.

use std::ops::Range;

use crate::ir::{CellRange, Command, Effect};

/// Only this many cells are followed. When the head leaves them, all are forgotten.
const WINDOW: usize = 1024;

/// Values are whole numbers that never wrap, so they hold at every cell width. The optimiser's
/// `Facts` wrap at one width, and relate a loop's cells to their values an iteration ago.
pub(crate) struct KnownTape {
    values: Vec<Option<i64>>,
    /// Nothing is known outside this range, so only this part has to be cleared.
    known: Range<usize>,
    /// The head's place in the window.
    at: usize,
    /// The head's distance from cell 0, until a loop moves the head by an unknown amount.
    head: Option<i32>,
}

impl KnownTape {
    pub(crate) fn new() -> Self {
        Self { values: vec![Some(0); WINDOW], known: 0..WINDOW, at: WINDOW / 2, head: Some(0) }
    }

    pub(super) fn head(&self) -> Option<i32> {
        self.head
    }

    pub(crate) fn value(&self) -> Option<i64> {
        self.values[self.at]
    }

    /// Follows `count` of one command that is not a bracket.
    pub(crate) fn apply(&mut self, command: Command, count: i32) {
        match command {
            Command::Increment => self.add(0, count.into()),
            Command::Decrement => self.add(0, (-count).into()),
            Command::Input => self.values[self.at] = None,
            _ => {
                let shift = count * command.shift();
                self.head = self.head.map(|head| head + shift);
                match self.place(shift) {
                    Some(at) => self.at = at,
                    None => self.forget_all(),
                }
            }
        }
    }

    /// Follows a loop that is known to run its body this many times.
    pub(super) fn repeat(&mut self, body: &Effect, iterations: i64) {
        body.additions
            .iter()
            .for_each(|&(offset, amount)| self.add(offset, i64::from(amount) * iterations));
    }

    /// Follows a loop that may have changed any cell in `reach`, or with none, any cell at all.
    pub(super) fn clobber_loop(&mut self, reach: Option<CellRange>) {
        self.head = self.head.filter(|_| reach.is_some());
        match reach.and_then(|reach| self.place(reach.low).zip(self.place(reach.high))) {
            Some((first, last)) => self.values[first..=last].fill(None),
            None => self.forget_all(),
        }
        self.values[self.at] = Some(0);
        self.known = self.known.start.min(self.at)..self.known.end.max(self.at + 1);
    }

    fn place(&self, offset: i32) -> Option<usize> {
        self.at.checked_add_signed(offset as isize).filter(|&place| place < WINDOW)
    }

    fn add(&mut self, offset: i32, amount: i64) {
        if let Some(value) = self.place(offset).and_then(|place| self.values[place].as_mut()) {
            *value += amount;
        }
    }

    pub(super) fn lose_head(&mut self) {
        self.head = None;
        self.forget_all();
    }

    fn forget_all(&mut self) {
        self.at = WINDOW / 2;
        self.values[std::mem::replace(&mut self.known, self.at..self.at)].fill(None);
    }
}
