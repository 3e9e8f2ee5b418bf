//! What commands do to the tape, by static analysis, for the lints, hovers and the optimiser.

use smallvec::SmallVec;

use super::Command;

/// The cells from `low` to `high`, both included, as offsets from some cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellRange {
    pub(crate) low: i32,
    pub(crate) high: i32,
}

impl CellRange {
    pub(crate) fn at(cell: i32) -> Self {
        Self { low: cell, high: cell }
    }

    pub(crate) fn shifted(self, distance: i32) -> Self {
        Self { low: self.low + distance, high: self.high + distance }
    }

    /// The shortest range that holds both ranges.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

/// The net effect of straight-line code: commands with no bracket among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    /// Each cell that changes and what is added to it, in the order of the cells.
    pub(crate) additions: SmallVec<[(i32, i32); 4]>,
    /// The cell that the head ends on.
    pub(crate) end: i32,
    /// The cells that the head visits.
    pub(crate) reach: CellRange,
    pub(crate) reads: u32,
    pub(crate) writes: u32,
}

impl Effect {
    /// The effect with the head starting on cell 0, or `None` if the commands hold a bracket.
    pub(crate) fn of(commands: &[Command]) -> Option<Self> {
        Self::of_runs(0, commands.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as i32)))
    }

    /// The effect of run-length encoded commands, with the head starting on cell `head`.
    pub(crate) fn of_runs(head: i32, runs: impl Iterator<Item = (Command, i32)>) -> Option<Self> {
        let mut effect = Self {
            additions: SmallVec::new(),
            end: head,
            reach: CellRange::at(head),
            reads: 0,
            writes: 0,
        };
        for (command, count) in runs {
            match command {
                Command::Right | Command::Left => {
                    effect.end += count * command.shift();
                    effect.reach = effect.reach.hull(CellRange::at(effect.end));
                }
                Command::Increment => effect.additions.push((effect.end, count)),
                Command::Decrement => effect.additions.push((effect.end, -count)),
                Command::Input => effect.reads += count as u32,
                Command::Output => effect.writes += count as u32,
                Command::Open | Command::Close => return None,
            }
        }
        effect.additions.sort_unstable_by_key(|&(cell, _)| cell);
        effect.additions.dedup_by(|(cell, amount), (kept, sum)| {
            *sum += if cell == kept { *amount } else { 0 };
            cell == kept
        });
        effect.additions.retain(|(_, amount)| *amount != 0);
        Some(effect)
    }

    /// What is added to one cell.
    pub(crate) fn amount(&self, cell: i32) -> i32 {
        self.additions.iter().find(|&&(to, _)| to == cell).map_or(0, |&(_, amount)| amount)
    }

    /// What a loop with this body adds to its counter per iteration, unless the loop drifts or reads.
    pub(crate) fn step(&self) -> Option<i32> {
        (self.end == 0 && self.reads == 0).then(|| self.amount(0))
    }
}

/// How an iteration of a loop moves the head, inner loops included.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    /// The cells that the head visits, counted from the loop's counter, if the loop is stationary.
    pub(crate) reach: CellRange,
    /// Whether an iteration may end to the left of where it began.
    pub(crate) drifts_left: bool,
    pub(crate) drifts_right: bool,
}

impl Footprint {
    /// Whether every iteration, of inner loops too, ends on the cell where it began.
    pub(crate) fn is_stationary(&self) -> bool {
        !self.drifts_left && !self.drifts_right
    }
}

/// Follows moves and brackets in order, and gives each loop's [`Footprint`] at its `]`.
#[derive(Default)]
pub(crate) struct FootprintBuilder {
    /// The loops that are open: each one's number, the head at its `[`, and its footprint so far.
    open: Vec<(u32, i32, Footprint)>,
    /// The sum of the moves so far, as if every closed loop were stationary.
    pub(crate) head: i32,
}

impl FootprintBuilder {
    #[inline]
    pub(crate) fn shift(&mut self, distance: i32) {
        self.head += distance;
        if let Some((_, start, footprint)) = self.open.last_mut() {
            footprint.reach = footprint.reach.hull(CellRange::at(self.head - *start));
        }
    }

    /// Passes something that may move the head any distance, the way that `direction` points.
    pub(crate) fn drift(&mut self, direction: i32) {
        if let Some((.., footprint)) = self.open.last_mut() {
            footprint.drifts_left |= direction < 0;
            footprint.drifts_right |= direction > 0;
        }
    }

    /// Enters a loop. [`Self::close`] returns `number`, to identify the loop, with the footprint.
    pub(crate) fn open(&mut self, number: u32) {
        self.open.push((number, self.head, Footprint::default()));
    }

    /// The number and the footprint of the loop that ends here.
    pub(crate) fn close(&mut self) -> (u32, Footprint) {
        let (number, start, mut inner) = self.open.pop().expect("brackets balance");
        inner.drifts_left |= self.head < start;
        inner.drifts_right |= self.head > start;
        self.head = start;
        if let Some((_, outer_start, outer)) = self.open.last_mut() {
            outer.reach = outer.reach.hull(inner.reach.shifted(start - *outer_start));
            outer.drifts_left |= inner.drifts_left;
            outer.drifts_right |= inner.drifts_right;
        }
        (number, inner)
    }
}
