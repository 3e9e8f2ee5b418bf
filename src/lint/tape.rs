//! What is known of the tape without running the program.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::ir::{Command, Effect};

/// Past this many known cells, all are forgotten, which bounds the memory.
const MOST_CELLS: usize = 4096;

/// Values are whole numbers that never wrap, so they hold for cells of every width.
pub(super) struct Tape {
    known: BTreeMap<i64, i64>,
    /// Outside this range, a cell that is not in `known` is still zero.
    disturbed: RangeInclusive<i64>,
    position: i64,
    /// Whether `position` counts from the first cell. After a loop that travels, it does not.
    is_anchored: bool,
}

impl Tape {
    pub(super) fn new() -> Self {
        let nowhere = RangeInclusive::new(i64::MAX, i64::MIN);
        Self { known: BTreeMap::new(), disturbed: nowhere, position: 0, is_anchored: true }
    }

    pub(super) fn head(&self) -> Option<i64> {
        self.is_anchored.then_some(self.position)
    }

    pub(super) fn value(&self) -> Option<i64> {
        self.value_at(self.position)
    }

    fn value_at(&self, cell: i64) -> Option<i64> {
        self.known.get(&cell).copied().or((!self.disturbed.contains(&cell)).then_some(0))
    }

    /// Follows `count` of one command that is not a bracket.
    pub(super) fn apply(&mut self, command: Command, count: i64) {
        match command {
            Command::Increment => self.add(0, count),
            Command::Decrement => self.add(0, -count),
            Command::Input => self.forget(self.position..=self.position),
            _ => self.position += count * command.shift(),
        }
    }

    /// Follows a loop that is known to run its body this many times.
    pub(super) fn repeat(&mut self, body: &Effect, rounds: i64) {
        body.additions.iter().for_each(|(&offset, amount)| self.add(offset, amount * rounds));
    }

    /// Follows a loop that may have changed any cell in `reach`, or with none, any cell at all.
    pub(super) fn pass_loop(&mut self, reach: Option<RangeInclusive<i64>>) {
        self.is_anchored &= reach.is_some();
        self.forget(reach.map_or(i64::MIN..=i64::MAX, |reach| {
            self.position + reach.start()..=self.position + reach.end()
        }));
        self.known.insert(self.position, 0);
    }

    fn add(&mut self, offset: i64, amount: i64) {
        if self.known.len() >= MOST_CELLS {
            self.forget(i64::MIN..=i64::MAX);
        }
        if let Some(value) = self.value_at(self.position + offset) {
            self.known.insert(self.position + offset, value + amount);
        }
    }

    fn forget(&mut self, cells: RangeInclusive<i64>) {
        self.disturbed =
            *cells.start().min(self.disturbed.start())..=*cells.end().max(self.disturbed.end());
        self.known.extract_if(cells, |_, _| true).for_each(drop);
    }
}
