//! How a path that has placed more commands compares with one that has cost less.
//!
//! Each placed command earns a reward: what it would cost to place later. The reward rises when the
//! search falls behind its schedule, which trades some change for room.

use super::costs::{Costs, LANES};

/// Rewards are counted in this fraction of a unit of change.
const UNIT: i64 = 256;

const USUAL: i64 = 184;
const GAIN: i64 = 16;
const LOW: i64 = 0;

/// A band's schedule, in commands placed since the start of the program.
pub(super) struct Pace {
    pub(super) start: usize,
    /// Where it should be after the last column.
    pub(super) goal: usize,
    /// Where it must be by then, or the rest of the program will not fit.
    pub(super) minimum: usize,
    /// Whether passing the goal early is a waste, because the path has to go on to an edge anyway.
    pub(super) is_exact: bool,
    pub(super) columns: usize,
    /// The most commands that one column can take.
    pub(super) fastest: usize,
}

/// The lane that is doing best.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub(super) lane: usize,
    /// Its cost less its rewards.
    score: i64,
}

impl Pace {
    /// The reward for a command, for a search that has `placed` this many after `column`.
    pub(super) fn reward(&self, column: usize, placed: usize) -> i64 {
        let due = self.start as u64
            + (self.goal - self.start) as u64 * (column as u64 + 1) / self.columns as u64;
        let behind = due as i64 - placed as i64;
        let behind = if self.is_exact { behind } else { behind.max(0) };
        (USUAL + behind * GAIN / 16).clamp(LOW, 8 * UNIT)
    }

    /// The best of the lanes that can still make the minimum after `column`.
    pub(super) fn lead(
        &self,
        costs: &Costs,
        column: usize,
        window: usize,
        reward: i64,
    ) -> Option<Lead> {
        // The last column of a band spends a cell on turning.
        let to_come = (self.columns - 1 - column).saturating_mul(self.fastest).saturating_sub(1);
        let first = self.minimum.saturating_sub(to_come).saturating_sub(window);
        let lead = |lane| {
            Some(Lead { lane, score: i64::from(costs.get(lane)?) * UNIT - lane as i64 * reward })
        };
        (first..LANES).rev().filter_map(lead).min_by_key(|lead| lead.score)
    }
}

/// What placing `commands` more is likely to cost.
pub(super) fn estimate(commands: usize) -> u64 {
    commands as u64
}
