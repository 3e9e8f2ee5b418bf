//! The ink under a lattice that has walls on its even columns and rows.

use std::ops::Range;

use super::tones::{Ink, Inks};
use crate::ir::{Grid, Position, Raster};
use crate::picture::lattice::{self, Axis, Lattice, Rectangle};

/// From this many pixels, a wall has a middle that smoothing spares.
pub(super) const THICK: f64 = 3.5;

pub(super) struct Probe<'i> {
    ink: &'i Ink,
    pub(super) lattice: Lattice,
    /// For each column and each row, some pixels at its start, its middle and its end.
    pub(super) spots: [Vec<[Range<u32>; 3]>; 2],
    /// Whether each cell is a room that is all wall, as in a dark margin, or is outside the picture.
    pub(super) is_solid: Raster<bool>,
    /// By how much ink may be off.
    pub(super) noise: f64,
}

/// From 0 to 1.
fn mean(ink: &Ink, area: Rectangle) -> f64 {
    f64::from(lattice::mean(ink, area)[0]) / 255.0
}

impl<'i> Probe<'i> {
    pub(super) fn new(inks: &'i Inks<'_>, lattice: Lattice) -> Self {
        let is_thick = lattice.0.iter().all(|it| it.widths[0] >= THICK);
        let (ink, noise) = (if is_thick { &inks.pure } else { inks.blended() }, inks.noise);
        let spots: [Vec<_>; 2] = lattice.0.map(|axis| {
            (0..axis.cells).map(|cell| [-0.9, 0.0, 0.9].map(|it| axis.near(cell, it))).collect()
        });
        let is_outside = |axis: Axis, cell: u32, side: u32| {
            axis.place(cell, 1.0) < 0.8 || axis.place(cell, 0.0) > f64::from(side) - 0.8
        };
        let is_solid = |Position { x, y }| {
            let (columns, rows) = (&spots[0][x as usize], &spots[1][y as usize]);
            let spot = |(x, y): (usize, usize)| [columns[x].clone(), rows[y].clone()];
            let is_inked = |it| mean(ink, spot(it)) > 0.95 - noise / 2.0;
            let is_route = || mean(&inks.pure, spot((1, 1))) < 0.625;
            is_outside(lattice.0[0], x, ink.size().width())
                || is_outside(lattice.0[1], y, ink.size().height())
                || [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2)].into_iter().all(is_inked) && !is_route()
        };
        let is_solid = lattice.map(|at| at.x % 2 + at.y % 2 == 2 && is_solid(at));
        Self { ink, lattice, spots, is_solid, noise }
    }

    pub(super) fn mean(&self, area: Rectangle) -> f64 {
        mean(self.ink, area)
    }

    pub(super) fn middle(&self, Position { x, y }: Position) -> f64 {
        self.mean([self.spots[0][x as usize][1].clone(), self.spots[1][y as usize][1].clone()])
    }

    /// Whether a post is drawn. Lines that meet there may leave a corner of it out.
    pub(super) fn has_post(&self, Position { x, y }: Position, strength: f64) -> bool {
        let [columns, rows] =
            [(self.lattice.0[0], x), (self.lattice.0[1], y)].map(|(axis, line)| {
                let [wall, room] = axis.widths;
                axis.around(
                    line,
                    0.5,
                    if room > 2.5 && wall < THICK { 1.0 / wall + 0.2 } else { 0.0 },
                )
            });
        let mut pixels = rows.flat_map(|y| columns.clone().map(move |x| [x..x + 1, y..y + 1]));
        pixels.any(|pixel| self.mean(pixel) > 0.4 * strength)
    }
}
