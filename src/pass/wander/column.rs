//! The cheapest ways through one column of a band.
//!
//! A path that comes in heading forward either goes straight on, or turns, runs up or down, and
//! turns forward again. Each cell that it goes straight through is a NOP or its next command.

use super::band::{Band, Gate};
use super::costs::{Costs, UNREACHABLE};
use super::tariff::{Kind, Prices, Tariff};
use crate::ir::{Command, Instruction};
use crate::picture::Pixels;

/// What is known on the way into a column.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) column: usize,
    /// The count of commands that the first lane stands for.
    pub(super) window: usize,
    /// For each row.
    pub(super) forward: &'a [Costs],
    pub(super) down: Costs,
}

/// The column that was last solved.
pub(super) struct Column<'a> {
    pixels: Pixels<'a>,
    tariff: Tariff<'a>,
    kinds: Vec<Kind>,
    /// Crossing the top edge of each row, and then the bottom edge of the last, heading south.
    down: Vec<Costs>,
    /// Crossing the same edges, heading north.
    up: Vec<Costs>,
    /// Leaving each row for the next column.
    pub(super) forward: Vec<Costs>,
}

/// Where the pointer is between two cells, named by how it enters the cell in some row.
#[derive(Clone, Copy)]
enum Edge {
    Behind(usize),
    Above(usize),
    Below(usize),
}

impl<'a> Column<'a> {
    pub(super) fn new(program: &'a [Command], pixels: Pixels<'a>) -> Self {
        let (kinds, down, up, forward) = Default::default();
        Self { pixels, tariff: Tariff::new(program), kinds, down, up, forward }
    }

    pub(super) fn solve(&mut self, band: &Band, entry: Entry<'_>) {
        let colours =
            (0..band.rows).map(|row| self.pixels.colour(band.position(entry.column, row)));
        self.kinds.clear();
        self.kinds.extend(colours.map(|colour| self.tariff.quote(colour, entry.window)));
        self.down.resize(band.rows + 1, Costs::NONE);
        self.up.resize(band.rows + 1, Costs::NONE);
        self.forward.resize(band.rows, Costs::NONE);
        (self.down[0], self.up[band.rows]) = (entry.down, Costs::NONE);

        let [dive, climb] = band.turns();
        for row in 0..band.rows {
            let prices = self.tariff.prices(self.kinds[row]);
            let turning = entry.forward[row].plus(prices.of(dive));
            self.down[row + 1] = straight(self.down[row], prices).min(turning);
        }
        for row in (0..band.rows).rev() {
            let prices = self.tariff.prices(self.kinds[row]);
            let turning = entry.forward[row].plus(prices.of(climb));
            self.up[row] = straight(self.up[row + 1], prices).min(turning);
            self.forward[row] = straight(entry.forward[row], prices)
                .min(self.down[row].plus(prices.of(climb)))
                .min(self.up[row + 1].plus(prices.of(dive)));
        }
    }

    /// The costs of leaving by `gate`.
    pub(super) fn leaving(&self, gate: Gate) -> &Costs {
        match gate {
            Gate::Forward(row) => &self.forward[row],
            Gate::Down => &self.down[self.forward.len()],
            Gate::Up => &self.up[0],
        }
    }

    /// Writes the cells of the cheapest way to leave by `gate` in `lane`, from last to first.
    /// Returns the gate and the lane by which that way came in.
    pub(super) fn retrace(
        &self,
        band: &Band,
        entry: Entry<'_>,
        (gate, mut lane): (Gate, usize),
        mut write: impl FnMut(usize, Instruction),
    ) -> (Gate, usize) {
        let [dive, climb] = band.turns();
        let costs = |edge| match edge {
            Edge::Behind(row) => &entry.forward[row],
            Edge::Above(row) => &self.down[row],
            Edge::Below(row) => &self.up[row + 1],
        };
        // The way straight through the last cell not yet written.
        let mut through = match gate {
            Gate::Forward(row) => Edge::Behind(row),
            Gate::Down => Edge::Above(band.rows - 1),
            Gate::Up => Edge::Below(0),
        };
        loop {
            let (row, turns) = match through {
                Edge::Behind(row) => {
                    (row, [Some((Edge::Above(row), climb)), Some((Edge::Below(row), dive))])
                }
                Edge::Above(row) => (row, [Some((Edge::Behind(row), dive)), None]),
                Edge::Below(row) => (row, [Some((Edge::Behind(row), climb)), None]),
            };
            let prices = self.tariff.prices(self.kinds[row]);
            let way = |(from, cell): (Edge, Instruction)| {
                let lane = lane - usize::from(cell.command().is_some());
                (costs(from).0[lane].saturating_add(prices.of(cell)), from, cell, lane)
            };
            let command =
                (lane > 0).then(|| (through, self.tariff.program[entry.window + lane - 1].into()));
            let ways = [command, Some((through, Instruction::Nop))].into_iter().chain(turns);
            let cheapest = ways.flatten().map(way).min_by_key(|&(cost, ..)| cost);
            let (_, from, cell, lane_before) = cheapest
                .filter(|&(cost, ..)| cost != UNREACHABLE)
                .expect("a reached cell has a way in");
            write(row, cell);
            lane = lane_before;
            through = match from {
                Edge::Behind(row) => return (Gate::Forward(row), lane),
                Edge::Above(0) => return (Gate::Down, lane),
                Edge::Above(row) => Edge::Above(row - 1),
                Edge::Below(row) => Edge::Below(row + 1),
            };
        }
    }
}

#[inline]
fn straight(before: Costs, prices: &Prices) -> Costs {
    before.plus(prices.of(Instruction::Nop)).min(before.placing(&prices.commands))
}
