//! How a path that has placed more commands compares with one that has cost less.
//!
//! Each placed command earns a reward: what it would cost to place later. That is taken to be what
//! commands have cost so far, and more when the search is behind its schedule, which trades some
//! change for room.

use super::band::Band;
use super::costs::{Costs, LANES};

/// Rewards are counted in this fraction of a unit of change.
const UNIT: i64 = 256;

/// What a command costs in a roomy band of a photo: 0.72.
const USUAL_REWARD: i64 = 184;

/// How many commands at the usual cost stand in for experience at the start of a band.
const PRIOR: i64 = 32;

/// Twice what any cell costs, so a command is then placed wherever it can be.
const HIGHEST_REWARD: i64 = 8 * UNIT;

/// A band's schedule, in commands placed since the start of the program.
pub(super) struct Pace {
    pub(super) band: Band,
    pub(super) start: usize,
    /// Where it should be after the last column.
    pub(super) goal: usize,
    /// Where it must be by then, or the rest of the program will not fit.
    pub(super) minimum: usize,
    /// Whether running ahead is a waste, because the path has to get back to an edge anyway.
    pub(super) is_exact: bool,
    /// Whether another band can follow.
    pub(super) has_next: bool,
}

/// The path that is doing best, measured from where the sweep began.
#[derive(Clone, Copy)]
pub(super) struct Leader {
    pub(super) began_with: usize,
    pub(super) placed: usize,
    pub(super) cost: u64,
}

impl Leader {
    /// On a flat picture no detour is free, and waiting for a usual price would never end.
    fn price(self) -> i64 {
        let commands = (self.placed - self.began_with) as i64;
        ((self.cost as i64 * UNIT + PRIOR * USUAL_REWARD) / (commands + PRIOR)).max(USUAL_REWARD)
    }
}

impl Pace {
    /// The best of the lanes that can still make the minimum, among the `costs` of leaving `column`.
    /// `leader` was the best a column earlier.
    pub(super) fn lead(
        &self,
        costs: &Costs,
        column: usize,
        window: usize,
        leader: Leader,
    ) -> Option<usize> {
        let reward = self.reward(column, leader);
        let score = |lane| Some((i64::from(costs.get(lane)?) * UNIT - lane as i64 * reward, lane));
        let first = self.minimum.saturating_sub(window + self.most_after(column));
        let best = (first..LANES).rev().filter_map(score).min_by_key(|&(score, _)| score);
        best.map(|(_, lane)| lane)
    }

    fn reward(&self, column: usize, leader: Leader) -> i64 {
        let share =
            (self.goal - self.start) as i64 * (column as i64 + 1) / self.band.columns as i64;
        let behind = self.start as i64 + share - leader.placed as i64;
        let behind = if self.is_exact { behind } else { behind.max(0) };
        // A single row can hurry only by dropping NOPs, so it takes a harder push.
        let push = if self.band.rows == 1 { 24 } else { 1 };
        (leader.price() + push * behind).clamp(0, HIGHEST_REWARD)
    }

    /// The most commands that the columns after `column` can take.
    fn most_after(&self, column: usize) -> usize {
        let columns = self.band.columns - 1 - column;
        match self.band.rows {
            1 => columns.saturating_sub(usize::from(self.has_next)),
            rows => columns * (rows - 2).max(1),
        }
    }
}
