//! The cheapest way along one band, by dynamic programming.
//!
//! A state is a place, a heading and a count of commands placed. Only a window of counts is kept,
//! which slides along with the best of them. Each column's entry is kept, so that the way can be
//! retraced from its end.

use super::band::{Band, Gate};
use super::column::{Column, Entry};
use super::costs::Costs;
use super::pace::{self, Pace};
use super::trail::Trail;
use crate::ir::{Command, Size};
use crate::picture::Pixels;

const BEHIND: i64 = 28;

/// The most cells whose costs are kept, at 64 bytes each. A longer band is settled in parts.
const MOST_CELLS: usize = 1 << 20;

/// Where a way through a band ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    column: usize,
    pub(super) gate: Gate,
    pub(super) placed: usize,
    /// From the start of the band.
    cost: u64,
    pub(super) leaves_picture: bool,
}

pub(super) struct Sweep<'a> {
    commands: usize,
    picture: Size,
    column: Column<'a>,
    history: History,
}

/// The entries of the columns swept so far.
#[derive(Default)]
struct History {
    first_column: usize,
    enters_from_above: bool,
    windows: Vec<usize>,
    forward: Vec<Costs>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(program: &'a [Command], pixels: Pixels<'a>) -> Self {
        let column = Column::new(program, pixels);
        Self { commands: program.len(), picture: pixels.size, column, history: History::default() }
    }

    /// Writes a way that enters by `gate`, and then leaves the picture with the program complete or
    /// leaves the band's last column downwards. There is none if the pace cannot be kept.
    pub(super) fn cross(
        &mut self,
        band: &Band,
        mut gate: Gate,
        pace: &Pace,
        trail: &mut Trail,
    ) -> Option<End> {
        let (mut column, mut placed) = (0, pace.start);
        loop {
            self.history.restart(band, column, gate, placed);
            let end = self.advance(band, pace)?;
            self.retrace(band, end, trail);
            if end.leaves_picture || end.gate == Gate::Down {
                return Some(end);
            }
            (column, gate, placed) = (end.column + 1, end.gate, end.placed);
        }
    }

    /// Solves columns until the best end is known or the history is full.
    fn advance(&mut self, band: &Band, pace: &Pace) -> Option<End> {
        let (mut spent, mut leading) = (0, self.history.windows[0]);
        let mut way_out: Option<End> = None;
        for column in self.history.first_column..band.columns {
            let entry = self.history.entry(band, column);
            let (window, reward) = (entry.window, pace.reward(column, leading));
            self.column.solve(band, entry);
            let end = |gate, lane, leaves_picture| {
                let cost = spent + u64::from(self.column.leaving(gate).get(lane)?);
                Some(End { column, gate, placed: window + lane, cost, leaves_picture })
            };
            let ways_out = band.ways_out(column, self.picture);
            let ways_out = ways_out.filter_map(|gate| end(gate, self.commands - window, true));
            way_out = way_out.into_iter().chain(ways_out).min_by_key(|end| end.cost);

            if column + 1 == band.columns {
                let has_next = self.picture.contains(band.position(column, band.rows));
                let lead = pace.lead(self.column.leaving(Gate::Down), column, window, reward);
                let onward =
                    lead.filter(|_| has_next).and_then(|lead| end(Gate::Down, lead.lane, false));
                return way_out.into_iter().chain(onward).min_by_key(|end| self.outlook(end));
            }

            let best = self.column.forward.iter().copied().fold(Costs::NONE, Costs::min);
            let Some(lead) = pace.lead(&best, column, window, reward) else { return way_out };
            if self.history.forward.len() >= MOST_CELLS {
                let onward =
                    (0..band.rows).filter_map(|row| end(Gate::Forward(row), lead.lane, false));
                return way_out.or(onward.min_by_key(|end| end.cost));
            }

            let slide = lead.lane.saturating_sub(BEHIND as usize);
            let least = best.slid(slide).least();
            (spent, leading) = (spent + u64::from(least), window + lead.lane);
            if way_out.is_some_and(|end| end.cost <= spent) {
                break;
            }
            self.history.windows.push(window + slide);
            let next = self.column.forward.iter().map(|costs| costs.slid(slide).above(least));
            self.history.forward.extend(next);
        }
        way_out
    }

    /// The likely cost of a whole path that goes by `end`.
    fn outlook(&self, end: &End) -> u64 {
        const ANOTHER_BAND: u64 = 8;
        let rest = ANOTHER_BAND + pace::estimate(self.commands - end.placed);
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

impl History {
    fn restart(&mut self, band: &Band, column: usize, gate: Gate, placed: usize) {
        (self.first_column, self.enters_from_above) = (column, gate == Gate::Down);
        self.windows.clear();
        self.windows.push(placed);
        self.forward.clear();
        let entry = |row| if gate == Gate::Forward(row) { Costs::start() } else { Costs::NONE };
        self.forward.extend((0..band.rows).map(entry));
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
