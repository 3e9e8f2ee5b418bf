//! The cheapest path along one band, by dynamic programming.
//!
//! A state is a pixel, a heading and a count of commands placed. The columns are solved in turn,
//! for a window of counts that slides along with the best of them. The path is then recovered by
//! backtracking from its cheapest end.

use super::costs::{ColourClass, ColourCosts, CostCache, Costs, LANES, UNREACHABLE};
use crate::ir::{Command, Heading, Instruction, Position, Size};
use crate::picture::Pixels;

/// The rectangle that one part of the path keeps to. Its columns are counted in the direction of
/// travel, and its rows downwards.
#[derive(Clone, Copy)]
pub(super) struct Band {
    /// The top cell of the first column.
    pub(super) corner: Position,
    /// East or west.
    pub(super) forward: Heading,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// A way across the border of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossing {
    /// Heading forward, in this row.
    Forward(usize),
    /// Heading south: in at the top, or out at the bottom.
    Down,
    /// Heading north, out at the top.
    Up,
}

impl Band {
    #[inline]
    pub(super) fn position(&self, column: usize, row: usize) -> Position {
        let across = self.forward.offset().0 * column as i32;
        Position { x: self.corner.x.wrapping_add_signed(across), y: self.corner.y + row as u32 }
    }

    /// The turn from forward to south, and the turn from forward to north. The first also turns
    /// north to forward, and the second south to forward.
    fn turns(&self) -> [Instruction; 2] {
        match self.forward {
            Heading::East => [Instruction::Clockwise, Instruction::Counterclockwise],
            _ => [Instruction::Counterclockwise, Instruction::Clockwise],
        }
    }

    /// The crossings out of `column` that also lead out of the picture.
    fn exits(&self, column: usize, picture: Size) -> impl Iterator<Item = Crossing> {
        let is_outside = |column, row| !picture.contains(self.position(column, row));
        let up = (self.corner.y == 0).then_some(Crossing::Up);
        let down = is_outside(column, self.rows).then_some(Crossing::Down);
        let forward = 0..if is_outside(column + 1, 0) { self.rows } else { 0 };
        up.into_iter().chain(down).chain(forward.map(Crossing::Forward))
    }
}

/// How many lanes the window keeps behind the best one.
const BEHIND: usize = 32;

/// About what the turns into one more band, and out of the picture after it, will cost.
const ANOTHER_BAND: u64 = 8;

/// Where a way through a band ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    column: usize,
    crossing: Crossing,
    pub(super) placed: usize,
    /// From where the search began.
    cost: u64,
    pub(super) leaves_picture: bool,
}

pub(super) struct BandSearch<'a> {
    commands: usize,
    picture: Size,
    column: Column<'a>,
    history: History,
}

impl<'a> BandSearch<'a> {
    pub(super) fn new(program: &'a [Command], pixels: &'a Pixels) -> Self {
        let column = Column::new(program, pixels);
        Self {
            commands: program.len(),
            picture: pixels.size(),
            column,
            history: History::default(),
        }
    }

    /// Finds a path through the band from `crossing`, and writes it into `cells`. It either leaves
    /// the picture with the program complete, or leaves the last column downwards. Returns `None`
    /// if no path places `schedule.minimum` commands.
    pub(super) fn search(
        &mut self,
        mut crossing: Crossing,
        schedule: &Schedule,
        cells: &mut [Instruction],
    ) -> Option<End> {
        let (band, mut column, mut placed) = (&schedule.band, 0, schedule.start);
        loop {
            self.history.restart(band, column, crossing, placed);
            let end = self.advance(schedule, placed)?;
            self.backtrack(band, end, cells);
            if end.leaves_picture || end.crossing == Crossing::Down {
                return Some(end);
            }
            (column, crossing, placed) = (end.column + 1, end.crossing, end.placed);
        }
    }

    /// Solves columns until the best end is known or the history is full.
    fn advance(&mut self, schedule: &Schedule, placed: usize) -> Option<End> {
        // Costs in a column are counted from `spent`, which keeps them within a byte.
        let (band, mut spent) = (&schedule.band, 0);
        let mut leader = Leader { began_with: placed, placed, cost: 0 };
        let mut best_exit: Option<End> = None;
        for column in self.history.first_column..band.columns {
            let entry = self.history.entry(band, column);
            let window = entry.window;
            self.column.solve(band, entry);
            let end = |crossing, lane, leaves_picture| {
                let cost = spent + u64::from(self.column.leaving(crossing).get(lane)?);
                Some(End { column, crossing, placed: window + lane, cost, leaves_picture })
            };
            let exits = band.exits(column, self.picture);
            let exits = exits.filter_map(|crossing| end(crossing, self.commands - window, true));
            best_exit = best_exit.into_iter().chain(exits).min_by_key(|end| end.cost);

            if column + 1 == band.columns {
                let lead =
                    schedule.best_lane(self.column.leaving(Crossing::Down), column, window, leader);
                let onward = lead
                    .filter(|_| schedule.has_next)
                    .and_then(|lead| end(Crossing::Down, lead, false));
                return best_exit.into_iter().chain(onward).min_by_key(|end| self.estimate(end));
            }

            let best = self.column.forward.iter().copied().fold(Costs::NONE, Costs::min);
            let Some(lead) = schedule.best_lane(&best, column, window, leader) else {
                return best_exit;
            };
            if self.history.is_full() {
                let onward =
                    (0..band.rows).filter_map(|row| end(Crossing::Forward(row), lead, false));
                return best_exit.or(onward.min_by_key(|end| end.cost));
            }

            let slide = lead.saturating_sub(BEHIND);
            let least = best.slid(slide).least();
            (leader.placed, leader.cost) = (window + lead, spent + u64::from(best.0[lead]));
            spent += u64::from(least);
            if best_exit.is_some_and(|end| end.cost <= spent) {
                break;
            }
            let next = self.column.forward.iter().map(|costs| costs.slid(slide).minus(least));
            self.history.push(window + slide, next);
        }
        best_exit
    }

    /// An estimate of the cost of the whole path, if it goes by `end`.
    fn estimate(&self, end: &End) -> u64 {
        let rest = ANOTHER_BAND + (self.commands - end.placed) as u64;
        end.cost + if end.leaves_picture { 0 } else { rest }
    }

    fn backtrack(&mut self, band: &Band, end: End, cells: &mut [Instruction]) {
        let (mut crossing, mut placed) = (end.crossing, end.placed);
        for column in (self.history.first_column..=end.column).rev() {
            let entry = self.history.entry(band, column);
            self.column.solve(band, entry);
            let write = |row, cell| cells[self.picture.index(band.position(column, row))] = cell;
            let (before, lane) =
                self.column.backtrack(band, entry, (crossing, placed - entry.window), write);
            (crossing, placed) = (before, entry.window + lane);
        }
    }
}

/// The most cells to keep, at 64 bytes each. A longer band is searched in parts.
const MOST_CELLS: usize = 1 << 20;

/// The costs of entering each column so far, kept for backtracking.
#[derive(Default)]
struct History {
    first_column: usize,
    enters_from_above: bool,
    windows: Vec<usize>,
    forward: Vec<Costs>,
}

impl History {
    /// Forgets all but one way into `column`.
    fn restart(&mut self, band: &Band, column: usize, crossing: Crossing, placed: usize) {
        (self.first_column, self.enters_from_above) = (column, crossing == Crossing::Down);
        self.windows.clear();
        self.forward.clear();
        let entry =
            |row| if crossing == Crossing::Forward(row) { Costs::start() } else { Costs::NONE };
        self.push(placed, (0..band.rows).map(entry));
    }

    fn push(&mut self, window: usize, forward: impl Iterator<Item = Costs>) {
        self.windows.push(window);
        self.forward.extend(forward);
    }

    fn is_full(&self) -> bool {
        self.forward.len() >= MOST_CELLS
    }

    fn entry(&self, band: &Band, column: usize) -> Entry<'_> {
        let index = column - self.first_column;
        Entry {
            column,
            window: self.windows[index],
            forward: &self.forward[index * band.rows..][..band.rows],
            down: if index == 0 && self.enters_from_above { Costs::start() } else { Costs::NONE },
        }
    }
}

/// The costs of entering a column.
#[derive(Clone, Copy)]
struct Entry<'a> {
    column: usize,
    /// The count of commands that the first lane stands for.
    window: usize,
    /// Heading forward, for each row.
    forward: &'a [Costs],
    /// From above.
    down: Costs,
}

/// Solves one column at a time, and holds the costs of the last one.
///
/// A path that comes in heading forward either goes straight on, or turns, runs up or down, and
/// turns forward again. Each cell that it goes straight through is a NOP or its next command.
struct Column<'a> {
    pixels: &'a Pixels,
    cache: CostCache<'a>,
    classes: Vec<ColourClass>,
    /// Crossing the top edge of each row, and then the bottom edge of the last, heading south.
    down: Vec<Costs>,
    /// Crossing the same edges, heading north.
    up: Vec<Costs>,
    /// Leaving each row for the next column.
    forward: Vec<Costs>,
}

/// Where the pointer is between two cells, named by how it enters the cell in some row.
#[derive(Clone, Copy)]
enum Edge {
    Behind(usize),
    Above(usize),
    Below(usize),
}

impl<'a> Column<'a> {
    fn new(program: &'a [Command], pixels: &'a Pixels) -> Self {
        let (classes, down, up, forward) = Default::default();
        Self { pixels, cache: CostCache::new(program), classes, down, up, forward }
    }

    fn solve(&mut self, band: &Band, entry: Entry<'_>) {
        let colours =
            (0..band.rows).map(|row| self.pixels.colour(band.position(entry.column, row)));
        self.classes.clear();
        self.classes.extend(colours.map(|colour| self.cache.prepare(colour, entry.window)));
        self.down.resize(band.rows + 1, Costs::NONE);
        self.up.resize(band.rows + 1, Costs::NONE);
        self.forward.resize(band.rows, Costs::NONE);
        (self.down[0], self.up[band.rows]) = (entry.down, Costs::NONE);

        let [turn_down, turn_up] = band.turns();
        for row in 0..band.rows {
            let costs = self.cache.get(self.classes[row]);
            let turning = entry.forward[row].plus(costs.of(turn_down));
            self.down[row + 1] = straight(self.down[row], costs).min(turning);
        }
        for row in (0..band.rows).rev() {
            let costs = self.cache.get(self.classes[row]);
            let turning = entry.forward[row].plus(costs.of(turn_up));
            self.up[row] = straight(self.up[row + 1], costs).min(turning);
            self.forward[row] = straight(entry.forward[row], costs)
                .min(self.down[row].plus(costs.of(turn_up)))
                .min(self.up[row + 1].plus(costs.of(turn_down)));
        }
    }

    /// The costs of leaving by `crossing`.
    fn leaving(&self, crossing: Crossing) -> &Costs {
        match crossing {
            Crossing::Forward(row) => &self.forward[row],
            Crossing::Down => &self.down[self.forward.len()],
            Crossing::Up => &self.up[0],
        }
    }

    /// Writes the cells of the cheapest way to leave by `crossing` in `lane`, from last to first.
    /// Returns the crossing and the lane by which that way came in.
    fn backtrack(
        &self,
        band: &Band,
        entry: Entry<'_>,
        (crossing, mut lane): (Crossing, usize),
        mut write: impl FnMut(usize, Instruction),
    ) -> (Crossing, usize) {
        let [turn_down, turn_up] = band.turns();
        let costs_at = |edge| match edge {
            Edge::Behind(row) => &entry.forward[row],
            Edge::Above(row) => &self.down[row],
            Edge::Below(row) => &self.up[row + 1],
        };
        // The way straight through the last cell not yet written.
        let mut through = match crossing {
            Crossing::Forward(row) => Edge::Behind(row),
            Crossing::Down => Edge::Above(band.rows - 1),
            Crossing::Up => Edge::Below(0),
        };
        loop {
            let (row, turns) = match through {
                Edge::Behind(row) => {
                    (row, [Some((Edge::Above(row), turn_up)), Some((Edge::Below(row), turn_down))])
                }
                Edge::Above(row) => (row, [Some((Edge::Behind(row), turn_down)), None]),
                Edge::Below(row) => (row, [Some((Edge::Behind(row), turn_up)), None]),
            };
            let costs = self.cache.get(self.classes[row]);
            let way = |(from, cell): (Edge, Instruction)| {
                let lane = lane - usize::from(cell.command().is_some());
                (costs_at(from).0[lane].saturating_add(costs.of(cell)), from, cell, lane)
            };
            let command =
                (lane > 0).then(|| (through, self.cache.program[entry.window + lane - 1].into()));
            let ways = [command, Some((through, Instruction::Nop))].into_iter().chain(turns);
            let cheapest = ways.flatten().map(way).min_by_key(|&(cost, ..)| cost);
            let (_, from, cell, lane_before) = cheapest
                .filter(|&(cost, ..)| cost != UNREACHABLE)
                .expect("a reached cell has a way in");
            write(row, cell);
            lane = lane_before;
            through = match from {
                Edge::Behind(row) => return (Crossing::Forward(row), lane),
                Edge::Above(0) => return (Crossing::Down, lane),
                Edge::Above(row) => Edge::Above(row - 1),
                Edge::Below(row) => Edge::Below(row + 1),
            };
        }
    }
}

/// The costs after going straight through a cell, as a NOP or as the next command.
#[inline]
fn straight(before: Costs, costs: &ColourCosts) -> Costs {
    before.plus(costs.of(Instruction::Nop)).min(before.placing(&costs.commands))
}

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
    /// Where it should be after the last column.
    pub(super) goal: usize,
    /// Where it must be by then, or the rest of the program will not fit.
    pub(super) minimum: usize,
    /// Whether to slow down when ahead of the goal, because the path must get back to an edge
    /// anyway.
    pub(super) paces_to_goal: bool,
    /// Whether another band can follow.
    pub(super) has_next: bool,
}

/// The path that is doing best, measured from where the search began.
#[derive(Clone, Copy)]
struct Leader {
    /// The commands that had been placed before that.
    began_with: usize,
    placed: usize,
    cost: u64,
}

impl Leader {
    /// The mean cost of a command so far. On a flat picture it is well above the usual one.
    fn mean_cost(self) -> i64 {
        let commands = (self.placed - self.began_with) as i64;
        ((self.cost as i64 * REWARD_SCALE + PRIOR * USUAL_REWARD) / (commands + PRIOR))
            .max(USUAL_REWARD)
    }
}

impl Schedule {
    /// The best of the lanes that can still make the minimum, among the `costs` of leaving
    /// `column`. `leader` was the best a column earlier.
    fn best_lane(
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

    /// It rises when the path is behind schedule, which trades some change for room.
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
