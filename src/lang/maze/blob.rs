//! The size and the place of a connected region.

use std::ops::Range;

use crate::ir::{Position, Size};
use crate::picture::lattice::{self, Rectangle};

#[derive(Clone, Copy)]
pub(super) struct Blob {
    /// The first column and row of the bounding box, and those after its last.
    start: [u32; 2],
    end: [u32; 2],
    pub(super) area: u32,
    /// How many runs along rows it has, which measures its outline.
    pub(super) runs: u32,
}

impl Blob {
    pub(super) const EMPTY: Self = Self { start: [u32::MAX; 2], end: [0; 2], area: 0, runs: 0 };

    pub(super) fn of_run(y: u32, Range { start, end }: Range<u32>) -> Self {
        Self { start: [start, y], end: [end, y + 1], area: end - start, runs: 1 }
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
            area: self.area.saturating_add(other.area),
            runs: self.runs.saturating_add(other.runs),
        }
    }

    pub(super) fn sides(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.end[axis].saturating_sub(self.start[axis]))
    }

    /// The longer side.
    pub(super) fn extent(&self) -> u32 {
        self.sides()[0].max(self.sides()[1])
    }

    pub(super) fn middle(&self) -> Position {
        self.at([0.5; 2])
    }

    /// The place that lies these shares of the way across and down the bounding box.
    pub(super) fn at(&self, shares: [f32; 2]) -> Position {
        let [x, y] =
            [0, 1].map(|it| self.start[it] + (shares[it] * self.sides()[it] as f32) as u32);
        Position { x, y }
    }

    /// The bounding box with a margin, as far as it lies in a picture of this size.
    pub(super) fn grown(&self, margin: u32, size: Size) -> Rectangle {
        let whole = lattice::whole(size);
        [0, 1].map(|it| {
            self.start[it].saturating_sub(margin)..whole[it].end.min(self.end[it] + margin)
        })
    }

    /// How far apart the bounding boxes are.
    pub(super) fn gap_to(&self, other: &Self) -> u32 {
        let gap = |a: &Self, b: &Self, axis: usize| a.start[axis].saturating_sub(b.end[axis]);
        (0..2).map(|axis| gap(self, other, axis).max(gap(other, self, axis))).fold(0, u32::max)
    }

    /// The four margins between this bounding box and that of `inner`.
    pub(super) fn margins_around(&self, inner: &Self) -> [u32; 4] {
        let before = [0, 1].map(|it| inner.start[it].saturating_sub(self.start[it]));
        let after = [0, 1].map(|it| self.end[it].saturating_sub(inner.end[it]));
        [before[0], before[1], after[0], after[1]]
    }
}
