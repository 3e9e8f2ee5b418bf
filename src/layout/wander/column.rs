//! The cheapest ways through one column of a band.
//!
//! A path that comes in heading forward either goes straight on, or turns, runs up or down, and
//! turns forward again. Each cell that the path goes straight through is a NOP or the next command.

use super::band::{Band, Crossing};
use super::costs::{
    BandClasses, ColourClass, ColourCosts, CostCache, Costs, PaddedCosts, UNREACHABLE,
};
use super::vector::{self, Kernel};
use crate::ir::{Command, Instruction};

/// The costs within a column.
#[derive(Default)]
pub(super) struct Column {
    pub(super) index: usize,
    /// The count of commands that the first lane stands for.
    pub(super) window: usize,
    /// The costs of coming in heading forward, for each row.
    pub(super) entering: Vec<Costs>,
    /// Whether the path starts here, from above.
    pub(super) is_entered_from_above: bool,
    classes: Vec<ColourClass>,
    /// The costs of crossing each row's top edge, then the last row's bottom, heading south.
    down: Vec<Costs>,
    /// The costs of crossing each row's top edge, then the last row's bottom, heading north.
    up: Vec<Costs>,
}

/// How the costs of leaving one column become the costs of entering the next.
#[derive(Clone, Copy)]
pub(super) struct Rebase {
    /// How many lanes the window moves on.
    pub(super) slide: u8,
    /// What is taken from every cost, to keep it within a byte.
    pub(super) least: u8,
}

/// Solves one column at a time, and holds the costs of leaving the last column forward.
pub(super) struct Solver<'a> {
    cache: CostCache<'a>,
    /// For each row, the costs of leaving forward.
    leaving: Vec<PaddedCosts>,
}

/// Where the pointer is between two cells, named by how it enters the cell in some row.
#[derive(Clone, Copy)]
enum Edge {
    Behind(usize),
    Above(usize),
    Below(usize),
}

impl<'a> Solver<'a> {
    pub(super) fn new(program: &'a [Command]) -> Self {
        Self { cache: CostCache::new(program), leaving: Vec::new() }
    }

    /// Returns the least costs of leaving forward, from any row.
    pub(super) fn solve(&mut self, band: &Band, all: &BandClasses, column: &mut Column) -> Costs {
        column.classes.clear();
        column.classes.extend_from_slice(all.column(column.index));
        column.classes.iter().for_each(|&class| self.cache.prepare(class, column.window));
        column.down.resize(band.rows + 1, Costs::NONE);
        column.up.resize(band.rows + 1, Costs::NONE);
        self.leaving.resize(band.rows, Costs::NONE.into());
        vector::run(Sweep { solver: self, column, turns: band.turns() })
    }

    /// The costs of leaving the column that was solved last.
    pub(super) fn leaving(&self, column: &Column, crossing: Crossing) -> Costs {
        match crossing {
            Crossing::Forward(row) => self.leaving[row].slid(0),
            Crossing::Down => column.down[self.leaving.len()],
            Crossing::Up => column.up[0],
        }
    }

    /// Makes `column` the successor of the column solved last, which had this `index` and `window`.
    pub(super) fn enter_next(
        &self,
        (index, window): (usize, usize),
        rebase: Rebase,
        column: &mut Column,
    ) {
        (column.index, column.window) = (index + 1, window + usize::from(rebase.slide));
        column.is_entered_from_above = false;
        column.entering.resize(self.leaving.len(), Costs::NONE);
        vector::run(Advance { leaving: &self.leaving, rebase, entering: &mut column.entering });
    }

    /// Writes the cells of the cheapest way to leave by `crossing` in `lane`, from last to first.
    /// Returns the crossing and the lane by which that way came in.
    pub(super) fn backtrack(
        &self,
        band: &Band,
        column: &Column,
        (crossing, mut lane): (Crossing, usize),
        mut write: impl FnMut(usize, Instruction),
    ) -> (Crossing, usize) {
        let [turn_down, turn_up] = band.turns();
        let costs_at = |edge| match edge {
            Edge::Behind(row) => &column.entering[row],
            Edge::Above(row) => &column.down[row],
            Edge::Below(row) => &column.up[row + 1],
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
            let costs = self.cache.get(column.classes[row]);
            let way = |(from, cell): (Edge, Instruction)| {
                let lane = lane - usize::from(cell.command().is_some());
                (costs_at(from).0[lane].saturating_add(costs.of(cell)), from, cell, lane)
            };
            let command =
                (lane > 0).then(|| (through, self.cache.program[column.window + lane - 1].into()));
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

/// From the costs of leaving one column to those of entering the next.
struct Advance<'a> {
    leaving: &'a [PaddedCosts],
    rebase: Rebase,
    entering: &'a mut [Costs],
}

impl Kernel for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Fn(Costs) -> Costs) {
        for (entering, leaving) in self.entering.iter_mut().zip(self.leaving) {
            *entering = leaving.slid(self.rebase.slide).minus(self.rebase.least);
        }
    }
}

/// The passes over a column. Nearly all the time of the search is spent here.
struct Sweep<'s, 'a> {
    solver: &'s mut Solver<'a>,
    column: &'s mut Column,
    turns: [Instruction; 2],
}

impl Kernel for Sweep<'_, '_> {
    type Output = Costs;

    #[inline(always)]
    fn run(self, move_up_a_lane: impl Fn(Costs) -> Costs) -> Costs {
        let Self { solver: Solver { cache, leaving, .. }, column, turns: [turn_down, turn_up] } =
            self;
        let (rows, window) = (column.classes.len(), column.window);
        let (classes, entering) = (&column.classes[..], &column.entering[..rows]);
        let (downs, ups) = (&mut column.down[..=rows], &mut column.up[..=rows]);
        let leaving = &mut leaving[..rows];

        // Each step waits for the one before, so the two directions go side by side.
        let mut down = if column.is_entered_from_above { Costs::start() } else { Costs::NONE };
        let mut up = Costs::NONE;
        (downs[0], ups[rows]) = (down, up);
        for (high, low) in (0..rows).zip((0..rows).rev()) {
            let (above, below) = (cache.get(classes[high]), cache.get(classes[low]));
            let turning = entering[high].plus(above.of(turn_down));
            down = onward(down, turning, above, window, &move_up_a_lane);
            let turning = entering[low].plus(below.of(turn_up));
            up = onward(up, turning, below, window, &move_up_a_lane);
            (downs[high + 1], ups[low]) = (down, up);
        }

        let mut best = Costs::NONE;
        for row in 0..rows {
            let costs = cache.get(classes[row]);
            let turning =
                downs[row].plus(costs.of(turn_up)).min(ups[row + 1].plus(costs.of(turn_down)));
            let forward = onward(entering[row], turning, costs, window, &move_up_a_lane);
            best = best.min(forward);
            leaving[row].set(forward);
        }
        best
    }
}

/// The costs of leaving a cell: straight through it, as a NOP or the next command, or by `turning`.
#[inline(always)]
fn onward(
    before: Costs,
    turning: Costs,
    costs: &ColourCosts,
    window: usize,
    move_up_a_lane: &impl Fn(Costs) -> Costs,
) -> Costs {
    let placing = move_up_a_lane(before.plus_each(costs.commands(window)));
    before.plus(costs.of(Instruction::Nop)).min(turning).min(placing)
}
