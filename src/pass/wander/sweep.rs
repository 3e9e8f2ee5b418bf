//! The cheapest way along one band, by dynamic programming.
//!
//! A state is a place, a heading and a count of commands placed. Only a window of counts is kept,
//! which slides along with the best of them.

use super::band::{Band, Gate};
use super::column::Column;
use super::costs::Costs;
use super::history::History;
use super::pace::{Leader, Pace};
use super::trail::Trail;
use crate::ir::{Command, Size};
use crate::picture::Pixels;

/// How many lanes the window keeps behind the best one.
const BEHIND: usize = 32;

/// About what the turns into one more band, and out of the picture after it, will cost.
const ANOTHER_BAND: u64 = 8;

/// Where a way through a band ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    column: usize,
    pub(super) gate: Gate,
    pub(super) placed: usize,
    /// From where the sweep began.
    cost: u64,
    pub(super) leaves_picture: bool,
}

pub(super) struct Sweep<'a> {
    commands: usize,
    picture: Size,
    column: Column<'a>,
    history: History,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(program: &'a [Command], pixels: Pixels<'a>) -> Self {
        let column = Column::new(program, pixels);
        Self { commands: program.len(), picture: pixels.size, column, history: History::default() }
    }

    /// Writes a way that enters by `gate`, and then leaves the picture with the program complete or
    /// leaves the band's last column downwards. There is none if the pace cannot be kept.
    pub(super) fn cross(&mut self, mut gate: Gate, pace: &Pace, trail: &mut Trail) -> Option<End> {
        let (band, mut column, mut placed) = (&pace.band, 0, pace.start);
        loop {
            self.history.restart(band, column, gate, placed);
            let end = self.advance(pace, placed)?;
            self.retrace(band, end, trail);
            if end.leaves_picture || end.gate == Gate::Down {
                return Some(end);
            }
            (column, gate, placed) = (end.column + 1, end.gate, end.placed);
        }
    }

    /// Solves columns until the best end is known or the history is full.
    fn advance(&mut self, pace: &Pace, placed: usize) -> Option<End> {
        // Costs in a column are counted from `spent`, which keeps them within a byte.
        let (band, mut spent) = (&pace.band, 0);
        let mut leader = Leader { began_with: placed, placed, cost: 0 };
        let mut way_out: Option<End> = None;
        for column in self.history.first_column..band.columns {
            let entry = self.history.entry(band, column);
            let window = entry.window;
            self.column.solve(band, entry);
            let end = |gate, lane, leaves_picture| {
                let cost = spent + u64::from(self.column.leaving(gate).get(lane)?);
                Some(End { column, gate, placed: window + lane, cost, leaves_picture })
            };
            let ways_out = band.ways_out(column, self.picture);
            let ways_out = ways_out.filter_map(|gate| end(gate, self.commands - window, true));
            way_out = way_out.into_iter().chain(ways_out).min_by_key(|end| end.cost);

            if column + 1 == band.columns {
                let lead = pace.lead(self.column.leaving(Gate::Down), column, window, leader);
                let onward =
                    lead.filter(|_| pace.has_next).and_then(|lead| end(Gate::Down, lead, false));
                return way_out.into_iter().chain(onward).min_by_key(|end| self.outlook(end));
            }

            let best = self.column.forward.iter().copied().fold(Costs::NONE, Costs::min);
            let Some(lead) = pace.lead(&best, column, window, leader) else { return way_out };
            if self.history.is_full() {
                let onward = (0..band.rows).filter_map(|row| end(Gate::Forward(row), lead, false));
                return way_out.or(onward.min_by_key(|end| end.cost));
            }

            let slide = lead.saturating_sub(BEHIND);
            let least = best.slid(slide).least();
            (leader.placed, leader.cost) = (window + lead, spent + u64::from(best.0[lead]));
            spent += u64::from(least);
            if way_out.is_some_and(|end| end.cost <= spent) {
                break;
            }
            let next = self.column.forward.iter().map(|costs| costs.slid(slide).above(least));
            self.history.push(window + slide, next);
        }
        way_out
    }

    /// The likely cost of a whole path that goes by `end`.
    fn outlook(&self, end: &End) -> u64 {
        let rest = ANOTHER_BAND + (self.commands - end.placed) as u64;
        end.cost + if end.leaves_picture { 0 } else { rest }
    }

    fn retrace(&mut self, band: &Band, end: End, trail: &mut Trail) {
        let (mut gate, mut placed) = (end.gate, end.placed);
        for column in (self.history.first_column..=end.column).rev() {
            let entry = self.history.entry(band, column);
            self.column.solve(band, entry);
            let write = |row, cell| trail.write(band.position(column, row), cell);
            let (before, lane) =
                self.column.retrace(band, entry, (gate, placed - entry.window), write);
            (gate, placed) = (before, entry.window + lane);
        }
    }
}
