//! The cheapest path along one band, by dynamic programming.
//!
//! A state is a pixel, a heading and a count of commands placed. The columns are solved in turn,
//! for a window of counts that slides along with the best count. That finds the cheapest end, from
//! which the next band starts. The path to that end is recovered later, by backtracking.

use std::array;

use super::band::{Band, Crossing};
use super::column::{Column, Rebase, Solver};
use super::costs::{BandClasses, Costs, PaddedCosts};
use super::schedule::{Leader, Schedule};
use crate::ir::{Command, Instruction, Position, Size};
use crate::picture::Pixels;

/// How many lanes the window keeps behind the best lane.
const BEHIND: usize = 32;

/// About what the turns into one more band, and out of the picture after that band, will cost.
const ANOTHER_BAND: u64 = 8;

/// The cells of a path, in any order.
pub(super) type Path = Vec<(Position, Instruction)>;

/// Where a way through a band ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    column: usize,
    crossing: Crossing,
    pub(super) placed: usize,
    /// The cost from where the search began.
    cost: u64,
    pub(super) leaves_picture: bool,
}

/// The costs are kept for one column in this many. Backtracking solves the other columns again, in
/// a stretch that fits the processor's cache.
const CHECKPOINT_INTERVAL: usize = 16;

/// All that backtracking needs of a search.
pub(super) struct Trace {
    pub(super) band: Band,
    pub(super) end: End,
    classes: BandClasses,
    history: History,
}

#[derive(Default)]
struct History {
    is_entered_from_above: bool,
    /// For each checkpoint, its window.
    windows: Vec<usize>,
    /// For each checkpoint and row, the costs of entering.
    entering: Vec<Costs>,
    /// The rebase that follows each column.
    rebases: Vec<Rebase>,
}

pub(super) struct BandSearch<'a> {
    commands: usize,
    solver: Solver<'a>,
    columns: [Column; CHECKPOINT_INTERVAL],
}

impl<'a> BandSearch<'a> {
    pub(super) fn new(program: &'a [Command]) -> Self {
        let columns = array::from_fn(|_| Column::default());
        Self { commands: program.len(), solver: Solver::new(program), columns }
    }

    /// Searches the band from `crossing`. The path either leaves the picture with the program
    /// complete, or leaves the last column downwards. Returns `None` if no path places
    /// `schedule.minimum` commands.
    pub(super) fn search(
        &mut self,
        crossing: Crossing,
        schedule: &Schedule,
        pixels: &Pixels,
    ) -> Option<Trace> {
        let (band, [first, ..]) = (schedule.band, &mut self.columns);
        let is_entered_from_above = crossing == Crossing::Down;
        let entry =
            |row| if crossing == Crossing::Forward(row) { Costs::start() } else { Costs::NONE };
        (first.index, first.window) = (0, schedule.start);
        first.entering = (0..band.rows).map(entry).collect();
        first.is_entered_from_above = is_entered_from_above;
        let classes = BandClasses::of(&band, pixels);
        let mut history = History { is_entered_from_above, ..History::default() };
        let end = self.advance(schedule, (&classes, pixels.size()), &mut history)?;
        Some(Trace { band, end, classes, history })
    }

    /// Solves columns until the best end is known.
    fn advance(
        &mut self,
        schedule: &Schedule,
        (classes, picture): (&BandClasses, Size),
        history: &mut History,
    ) -> Option<End> {
        let Self { commands, solver, columns: [current, ..] } = self;
        // Costs in a column are counted from `spent`, which keeps them within a byte.
        let (band, mut spent) = (&schedule.band, 0);
        let mut leader = Leader { began_with: schedule.start, placed: schedule.start, cost: 0 };
        let mut best_exit: Option<End> = None;
        for column in 0..band.columns {
            let window = current.window;
            if column % CHECKPOINT_INTERVAL == 0 {
                history.windows.push(window);
                history.entering.extend_from_slice(&current.entering);
            }
            let best = solver.solve(band, classes, current);
            let end = |crossing, lane, leaves_picture| {
                let cost = spent + u64::from(solver.leaving(current, crossing).get(lane)?);
                Some(End { column, crossing, placed: window + lane, cost, leaves_picture })
            };
            let exits = band.exits(column, picture);
            let exits = exits.filter_map(|crossing| end(crossing, *commands - window, true));
            best_exit = best_exit.into_iter().chain(exits).min_by_key(|end| end.cost);

            if column + 1 == band.columns {
                let down = solver.leaving(current, Crossing::Down);
                let lead = schedule.best_lane(&down, column, window, leader);
                let onward = lead
                    .filter(|_| schedule.has_next)
                    .and_then(|lead| end(Crossing::Down, lead, false));
                return best_exit
                    .into_iter()
                    .chain(onward)
                    .min_by_key(|end| end.estimate(*commands));
            }

            let Some(lead) = schedule.best_lane(&best, column, window, leader) else { break };
            let slide = lead.saturating_sub(BEHIND) as u8;
            let rebase = Rebase { slide, least: PaddedCosts::from(best).slid(slide).least() };
            (leader.placed, leader.cost) = (window + lead, spent + u64::from(best.0[lead]));
            spent += u64::from(rebase.least);
            if best_exit.is_some_and(|end| end.cost <= spent) {
                break;
            }
            history.rebases.push(rebase);
            solver.enter_next((column, window), rebase, current);
        }
        best_exit
    }

    /// The path that a search found.
    pub(super) fn backtrack(&mut self, Trace { band, end, classes, history }: &Trace) -> Path {
        let mut path = Path::new();
        let (mut crossing, mut placed) = (end.crossing, end.placed);
        for checkpoint in (0..=end.column / CHECKPOINT_INTERVAL).rev() {
            let start = checkpoint * CHECKPOINT_INTERVAL;
            let count = CHECKPOINT_INTERVAL.min(end.column + 1 - start);
            let columns = &mut self.columns[..count];
            let first = &mut columns[0];
            (first.index, first.window) = (start, history.windows[checkpoint]);
            first.is_entered_from_above = history.is_entered_from_above && start == 0;
            first.entering.clear();
            first.entering.extend(&history.entering[checkpoint * band.rows..][..band.rows]);

            let mut last = None::<(usize, usize)>;
            for column in &mut *columns {
                if let Some(last) = last {
                    self.solver.enter_next(last, history.rebases[last.0], column);
                }
                self.solver.solve(band, classes, column);
                last = Some((column.index, column.window));
            }
            for column in columns.iter().rev() {
                let write = |row, cell| path.push((band.position(column.index, row), cell));
                let (before, lane) =
                    self.solver.backtrack(band, column, (crossing, placed - column.window), write);
                (crossing, placed) = (before, column.window + lane);
            }
        }
        path
    }
}

impl End {
    /// An estimate of the cost of the whole path, if it goes by this end.
    fn estimate(&self, commands: usize) -> u64 {
        let rest = ANOTHER_BAND + (commands - self.placed) as u64;
        self.cost + if self.leaves_picture { 0 } else { rest }
    }
}
