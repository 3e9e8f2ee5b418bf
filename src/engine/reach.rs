//! Stretches of the tape.

/// The cells from `low` to `high`, both included, as offsets from some cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub(super) low: i32,
    pub(super) high: i32,
}

impl Reach {
    pub(super) fn at(cell: i32) -> Self {
        Self { low: cell, high: cell }
    }

    pub(super) fn shifted(self, distance: i32) -> Self {
        Self { low: self.low + distance, high: self.high + distance }
    }

    /// The shortest stretch that holds both.
    pub(super) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(super) fn overlap(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}
