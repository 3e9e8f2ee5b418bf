//! Which of the paths through a band is doing best.

use super::band::Band;
use super::costs::{Costs, LANES};

/// Paths that have placed different counts of commands are compared by giving each command a
/// *reward*: what it would cost to place it later. Rewards count in this fraction of a unit of
/// change.
const REWARD_SCALE: i64 = 256;

/// The typical cost of a command in a tall band of a photo: 0.72 × `REWARD_SCALE`.
const USUAL_REWARD: i64 = 184;

/// The mean cost so far includes this many commands at the usual cost, to steady it at first.
const PRIOR: i64 = 32;

/// Twice what any cell costs, so a command is then placed wherever it can be.
const HIGHEST_REWARD: i64 = 8 * REWARD_SCALE;

/// How many commands the path should have placed along a band, counted from the first command.
pub(super) struct Schedule {
    pub(super) band: Band,
    pub(super) start: usize,
    /// How many commands should have been placed after the last column.
    pub(super) goal: usize,
    /// How many commands must be placed by the last column, or the rest will not fit.
    pub(super) minimum: usize,
    /// Whether to slow down when ahead of the goal, as the path must get back to an edge anyway.
    pub(super) paces_to_goal: bool,
    /// Whether another band can follow.
    pub(super) has_next: bool,
}

/// The path that is doing best, measured from where the search began.
#[derive(Clone, Copy)]
pub(super) struct Leader {
    /// The commands that had been placed before the search began.
    pub(super) began_with: usize,
    pub(super) placed: usize,
    pub(super) cost: u64,
}

impl Leader {
    /// The mean cost of a command so far. On a flat picture the mean is well above the usual cost.
    fn mean_cost(self) -> i64 {
        let commands = (self.placed - self.began_with) as i64;
        ((self.cost as i64 * REWARD_SCALE + PRIOR * USUAL_REWARD) / (commands + PRIOR))
            .max(USUAL_REWARD)
    }
}

impl Schedule {
    /// The best of the lanes that can still make the minimum, among the `costs` of leaving
    /// `column`. `leader` was the best a column earlier.
    pub(super) fn best_lane(
        &self,
        costs: &Costs,
        column: usize,
        window: usize,
        leader: Leader,
    ) -> Option<usize> {
        let reward = self.reward(column, leader);
        let score =
            |lane| Some((i64::from(costs.get(lane)?) * REWARD_SCALE - lane as i64 * reward, lane));
        let first = self.minimum.saturating_sub(window + self.most_after(column));
        let best = (first..LANES).rev().filter_map(score).min_by_key(|&(score, _)| score);
        best.map(|(_, lane)| lane)
    }

    /// The reward rises when the path is behind schedule, which trades some change for room.
    fn reward(&self, column: usize, leader: Leader) -> i64 {
        let share =
            (self.goal - self.start) as i64 * (column as i64 + 1) / self.band.columns as i64;
        let behind = self.start as i64 + share - leader.placed as i64;
        let behind = if self.paces_to_goal { behind } else { behind.max(0) };
        // A single row can catch up only by dropping NOPs, so its reward rises faster.
        let gain = if self.band.rows == 1 { 24 } else { 1 };
        (leader.mean_cost() + gain * behind).clamp(0, HIGHEST_REWARD)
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
