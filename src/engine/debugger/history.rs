//! The state of a run at one step, and the snapshots of it that are kept.

use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashMap;

use super::blocks::{Blocks, Trigger};
use crate::engine::RunOptions;
use crate::engine::cell::{Cell, with_cell};
use crate::engine::console::Console;
use crate::engine::state::State;
use crate::engine::stop::{Edge, Stop};
use crate::limits;

/// More snapshots would only slow the choice of which to drop.
const MOST_SNAPSHOTS: usize = 1024;

#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) steps: u64,
    /// The index of the command that is next.
    pub(super) next: usize,
    pub(super) tape: Box<dyn AnyTape>,
    pub(super) bytes_read: usize,
    pub(super) bytes_written: u64,
    /// Whether a read has found the input at its end.
    pub(super) input_ended: bool,
    /// The earlier hits of each breakpoint that counts them.
    pub(super) hits: FxHashMap<u32, u64>,
}

/// A change that the user makes to a stopped run.
#[derive(Clone, Copy)]
pub(super) enum Edit {
    Cell(i64, u32),
    Head(i64),
}

impl Snapshot {
    pub(super) fn at_start(options: RunOptions) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let tape: Box<dyn AnyTape> =
            with_cell!(C of options.cell_bits, Box::new(State::<C>::new(options, &NEVER)));
        let hits = FxHashMap::default();
        Self { steps: 0, next: 0, tape, bytes_read: 0, bytes_written: 0, input_ended: false, hits }
    }
}

/// A tape with cells of any width.
pub(super) trait AnyTape: Send {
    fn head(&self) -> i64;
    fn cell(&self, number: i64) -> u32;
    /// In bytes.
    fn size(&self) -> usize;
    fn duplicate(&self) -> Box<dyn AnyTape>;
    fn edit(&mut self, edit: Edit) -> Result<(), Edge>;

    /// [`Blocks::run`], which takes its steps from `steps`.
    fn run(
        &mut self,
        blocks: &mut Blocks,
        next: &mut usize,
        steps: &mut u64,
        fuel: &mut i64,
        console: &mut Console<'_>,
    ) -> Result<Option<Trigger>, Stop>;
}

impl<C: Cell> AnyTape for State<'static, C> {
    fn head(&self) -> i64 {
        self.tape.position()
    }

    fn cell(&self, number: i64) -> u32 {
        self.tape.get(number)
    }

    fn size(&self) -> usize {
        self.tape.size()
    }

    fn duplicate(&self) -> Box<dyn AnyTape> {
        Box::new(self.clone())
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Edge> {
        match edit {
            Edit::Cell(number, value) => {
                let offset = self.tape.reach(number)?;
                *self.tape.cell(offset) = C::wrap(value);
            }
            Edit::Head(number) => {
                let offset = self.tape.reach(number)?;
                self.tape.head += offset as isize;
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        blocks: &mut Blocks,
        next: &mut usize,
        steps: &mut u64,
        fuel: &mut i64,
        console: &mut Console<'_>,
    ) -> Result<Option<Trigger>, Stop> {
        self.steps = Some(*steps);
        let outcome = blocks.run(next, fuel, self, console);
        *steps = self.steps.unwrap_or_default();
        outcome
    }
}

impl Clone for Box<dyn AnyTape> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// Snapshots that are dense near the present step, and ever sparser further from it.
pub(super) struct History {
    /// In order of steps. The first snapshot is the start, and always stays.
    snapshots: Vec<Snapshot>,
    /// The most bytes that the snapshots' tapes may take.
    pub(super) budget: usize,
}

impl History {
    pub(super) fn new(start: Snapshot) -> Self {
        Self { snapshots: vec![start], budget: limits::SNAPSHOT_BYTES }
    }

    /// The last snapshot that is not later than `steps`.
    pub(super) fn latest(&self, steps: u64) -> &Snapshot {
        &self.snapshots[self.snapshots.partition_point(|it| it.steps <= steps) - 1]
    }

    /// Forgets the present and the future, which are no longer as they were recorded.
    pub(super) fn branch(&mut self, now: &Snapshot) {
        self.snapshots.retain(|it| it.steps < now.steps);
        if self.snapshots.is_empty() {
            self.snapshots.push(now.clone());
        }
    }

    /// Keeps a copy of the present, unless that would crowd out most of the other snapshots.
    pub(super) fn record(&mut self, now: &Snapshot) {
        let found = self.snapshots.binary_search_by_key(&now.steps, |it| it.steps);
        if found.is_ok() || now.tape.size() > self.budget / 2 {
            return;
        }
        let mut size = now.tape.size() + self.size();
        while self.snapshots.len() > 1
            && (size > self.budget || self.snapshots.len() == MOST_SNAPSHOTS)
        {
            size -= self.snapshots.remove(self.least_useful(now.steps)).tape.size();
        }
        let place = self.snapshots.partition_point(|it| it.steps < now.steps);
        self.snapshots.insert(place, now.clone());
    }

    pub(super) fn size(&self) -> usize {
        self.snapshots.iter().map(|it| it.tape.size()).sum()
    }

    /// The snapshot whose loss leaves the shortest gap, for its distance from the present.
    fn least_useful(&self, now: u64) -> usize {
        let loss = |index: usize| {
            let [before, this] = [index - 1, index].map(|it| self.snapshots[it].steps);
            let after = self.snapshots.get(index + 1).map_or(this.max(now), |it| it.steps);
            (after - before) as f64 / this.abs_diff(now) as f64
        };
        let losses = (1..self.snapshots.len()).map(|index| (index, loss(index)));
        losses.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is more than the start").0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snapshots_keep_to_the_budget_and_stay_dense_near_the_present() {
        let mut now = Snapshot::at_start(RunOptions::default());
        let mut history = History { budget: 100 * now.tape.size(), ..History::new(now.clone()) };
        for steps in 1..=20_000 {
            now.steps = steps;
            history.record(&now);
            assert!(history.size() <= history.budget);
        }
        for distance in 0..20_000 {
            let target = now.steps - distance;
            assert!(target - history.latest(target).steps <= distance / 4, "{distance}");
        }
    }
}
