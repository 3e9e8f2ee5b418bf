//! The entries of the columns swept so far, kept so that a way can be retraced from its end.

use super::band::{Band, Gate};
use super::column::Entry;
use super::costs::Costs;

/// The most cells to keep, at 64 bytes each. A longer band is settled in parts.
const MOST_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct History {
    pub(super) first_column: usize,
    enters_from_above: bool,
    windows: Vec<usize>,
    forward: Vec<Costs>,
}

impl History {
    /// Forgets all but one way into `column`.
    pub(super) fn restart(&mut self, band: &Band, column: usize, gate: Gate, placed: usize) {
        (self.first_column, self.enters_from_above) = (column, gate == Gate::Down);
        self.windows.clear();
        self.forward.clear();
        let entry = |row| if gate == Gate::Forward(row) { Costs::start() } else { Costs::NONE };
        self.push(placed, (0..band.rows).map(entry));
    }

    pub(super) fn push(&mut self, window: usize, forward: impl Iterator<Item = Costs>) {
        self.windows.push(window);
        self.forward.extend(forward);
    }

    pub(super) fn is_full(&self) -> bool {
        self.forward.len() >= MOST_CELLS
    }

    pub(super) fn entry(&self, band: &Band, column: usize) -> Entry<'_> {
        let index = column - self.first_column;
        Entry {
            column,
            window: self.windows[index],
            forward: &self.forward[index * band.rows..][..band.rows],
            down: if index == 0 && self.enters_from_above { Costs::start() } else { Costs::NONE },
        }
    }
}
