//! How much hiding a program changed a picture.

use std::ops::AddAssign;

/// The distance between a carrier and its output. A pixel's change is `|ΔR| + |ΔG| + |ΔB|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// How many pixels changed at all.
    pub pixels: u64,
    /// The sum of all their changes.
    pub total: u64,
    /// The largest change of one pixel.
    pub largest: u32,
}

impl AddAssign for Change {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.pixels += other.pixels;
        self.total += other.total;
        self.largest = self.largest.max(other.largest);
    }
}
