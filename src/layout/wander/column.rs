//! The cheapest ways through one column of a band.
//!
//! A path that comes in heading forward either goes straight on, or turns, runs up or down, and
//! turns forward again. Each cell that the path goes straight through is a NOP or the next command.

use super::band::{Band, Crossing};
use super::costs::{ColourClass, ColourCosts, CostCache, Costs, PaddedCosts, UNREACHABLE};
use super::vector::{self, Kernel};
use crate::ir::{Command, Instruction};
use crate::picture::Pixels;

/// Pixels are read for this many columns at once, since the pixels of one column lie far apart.
pub(super) const TILE: usize = 16;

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
    pub(super) pixels: &'a Pixels,
    cache: CostCache<'a>,
    /// For each row, the classes of its pixels in the tile at hand.
    tile: Vec<[ColourClass; TILE]>,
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
    pub(super) fn new(program: &'a [Command], pixels: &'a Pixels) -> Self {
        Self { pixels, cache: CostCache::new(program), tile: Vec::new(), leaving: Vec::new() }
    }

    /// Returns the least costs of leaving forward, from any row. Columns must come in order, from
    /// the first of a tile.
    pub(super) fn solve(&mut self, band: &Band, column: &mut Column) -> Costs {
        if column.index.is_multiple_of(TILE) {
            self.classify_tile(band, column.index);
        }
        column.classes.clear();
        column.classes.extend(self.tile.iter().map(|row| row[column.index % TILE]));
        column.classes.iter().for_each(|&class| self.cache.prepare(class, column.window));
        column.down.resize(band.rows + 1, Costs::NONE);
        column.up.resize(band.rows + 1, Costs::NONE);
        self.leaving.resize(band.rows, Costs::NONE.into());
        vector::run(Sweep { solver: self, column, turns: band.turns() })
    }

    fn classify_tile(&mut self, band: &Band, first: usize) {
        self.tile.resize(band.rows, Default::default());
        for (row, classes) in self.tile.iter_mut().enumerate() {
            for (column, class) in (first..band.columns).zip(classes) {
                *class = ColourClass::of(self.pixels.colour(band.position(column, row)));
            }
        }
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
        Rebase { slide, least }: Rebase,
        column: &mut Column,
    ) {
        (column.index, column.window) = (index + 1, window + usize::from(slide));
        column.is_entered_from_above = false;
        column.entering.clear();
        column.entering.extend(self.leaving.iter().map(|costs| costs.slid(slide).minus(least)));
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

/// One pass down a column, and one up. Nearly all the time of the search is spent here.
struct Sweep<'s, 'a> {
    solver: &'s mut Solver<'a>,
    column: &'s mut Column,
    turns: [Instruction; 2],
}

impl Kernel for Sweep<'_, '_> {
    #[inline(always)]
    fn run(self, move_up_a_lane: impl Fn(Costs) -> Costs) -> Costs {
        let Self { solver: Solver { cache, leaving, .. }, column, turns: [turn_down, turn_up] } =
            self;
        let (rows, window) = (column.classes.len(), column.window);
        let (classes, entering) = (&column.classes[..], &column.entering[..rows]);
        let (downs, ups) = (&mut column.down[..=rows], &mut column.up[..=rows]);
        let leaving = &mut leaving[..rows];

        let mut down = if column.is_entered_from_above { Costs::start() } else { Costs::NONE };
        downs[0] = down;
        for row in 0..rows {
            let costs = cache.get(classes[row]);
            let turning = entering[row].plus(costs.of(turn_down));
            down = straight(down, costs, window, &move_up_a_lane).min(turning);
            downs[row + 1] = down;
        }

        let (mut up, mut best) = (Costs::NONE, Costs::NONE);
        ups[rows] = up;
        for row in (0..rows).rev() {
            let (costs, entering) = (cache.get(classes[row]), entering[row]);
            let forward = straight(entering, costs, window, &move_up_a_lane)
                .min(downs[row].plus(costs.of(turn_up)))
                .min(up.plus(costs.of(turn_down)));
            up = straight(up, costs, window, &move_up_a_lane).min(entering.plus(costs.of(turn_up)));
            (ups[row], best) = (up, best.min(forward));
            leaving[row].set(forward);
        }
        best
    }
}

/// The costs after going straight through a cell, as a NOP or as the next command.
#[inline(always)]
fn straight(
    before: Costs,
    costs: &ColourCosts,
    window: usize,
    move_up_a_lane: &impl Fn(Costs) -> Costs,
) -> Costs {
    let placing = move_up_a_lane(before.plus_each(costs.commands(window)));
    before.plus(costs.of(Instruction::Nop)).min(placing)
}
