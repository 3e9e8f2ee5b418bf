//! Where the columns or the rows of a maze lie in its picture. Unlike an [`Axis`], they need not be
//! equal.

use std::ops::Range;

use crate::ir::Position;
use crate::picture::lattice::Axis;

/// The places at which the cells along one side start, and where the last ends, in pixels.
#[derive(Clone, PartialEq)]
pub(super) struct Borders(pub(super) Vec<f64>);

impl From<Axis> for Borders {
    fn from(Axis { margin, pitch, cells }: Axis) -> Self {
        Self((0..=cells).map(|cell| margin + pitch * f64::from(cell)).collect())
    }
}

impl Borders {
    pub(super) fn cells(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    pub(super) fn width(&self, cell: u32) -> f64 {
        self.0[cell as usize + 1] - self.0[cell as usize]
    }

    pub(super) fn core(&self, cell: u32) -> Range<u32> {
        Axis { margin: self.0[cell as usize], pitch: self.width(cell), cells: 1 }.core(0)
    }

    /// The mean widths of the walls' cells, which are the even ones, and of the rooms'.
    pub(super) fn widths(&self) -> [f64; 2] {
        [0, 1].map(|first| {
            let cells = (first.min(self.cells() - 1)..self.cells()).step_by(2);
            cells.clone().map(|cell| self.width(cell)).sum::<f64>() / cells.count() as f64
        })
    }

    /// How far rounding and smoothing may move an edge, in pixels.
    pub(super) fn reach(&self) -> f64 {
        let [wall, room] = self.widths();
        let side = wall.max(room);
        (side / 3.0).min(1.0 + side / 10.0).min(3.0)
    }

    pub(super) fn pixels(&self, cell: u32) -> Range<u32> {
        let [start, end] = [cell, cell + 1].map(|it| self.0[it as usize].round() as u32);
        start..end
    }

    pub(super) fn owners(&self, pixels: Range<u32>) -> Vec<Owner> {
        let reach = self.reach();
        let cell =
            |place: f64| self.0[1..self.0.len() - 1].partition_point(|&it| it <= place) as u32;
        let owner = |place: f64| {
            let [cell, near @ ..] = [0.0, -reach, reach].map(|it| cell(place + it));
            let off_centre = (place - self.0[cell as usize] - self.width(cell) / 2.0).abs();
            let depth = (place - self.0[0]).min(self.0[self.0.len() - 1] - place);
            Owner { cell, near, is_central: off_centre <= 0.5 + self.width(cell) / 6.0, depth }
        };
        pixels.map(|at| owner(f64::from(at) + 0.5)).collect()
    }
}

/// The cell that a column or a row of pixels lies in.
pub(super) struct Owner {
    pub(super) cell: u32,
    /// The first and the last cell that may colour it.
    pub(super) near: [u32; 2],
    /// Whether it is in about the middle third.
    pub(super) is_central: bool,
    /// How far inside the grid it is, in pixels. What lies outside belongs to the outer cells.
    pub(super) depth: f64,
}

/// Whether a cell has pixels that its neighbours do not colour.
pub(super) fn is_large([columns, rows]: &[Borders; 2], at: Position) -> bool {
    columns.width(at.x).min(rows.width(at.y)) >= 6.0
}

pub(super) fn has_thin_walls(borders: &[Borders; 2]) -> bool {
    let is_thin = |[wall, room]: [f64; 2]| wall < 0.7 * room;
    borders.iter().all(|it| it.cells() % 2 == 1 && is_thin(it.widths()))
}
