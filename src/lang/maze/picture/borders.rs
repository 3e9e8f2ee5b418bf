//! Where a maze's columns or rows lie in its picture. Unlike in an [`Axis`], widths may differ.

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

    pub(super) fn pitch(&self) -> f64 {
        (self.0[self.0.len() - 1] - self.0[0]) / f64::from(self.cells())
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
    fn reach(&self) -> f64 {
        let [wall, room] = self.widths();
        let side = wall.max(room);
        ((side - 1.0) / 2.2).max(0.0).min(side / 3.0).min(1.0 + side / 10.0).min(3.0)
    }

    pub(super) fn pixels(&self, cell: u32) -> Range<u32> {
        let [start, end] = [cell, cell + 1].map(|it| self.0[it as usize].round() as u32);
        start..end
    }

    pub(super) fn owners(&self, pixels: Range<u32>) -> Vec<Owner> {
        let reach = self.reach();
        let cell =
            |place: f64| self.0[1..self.0.len() - 1].partition_point(|&it| it <= place) as u32;
        let owner = |at: u32| {
            let place = f64::from(at) + 0.5;
            let [cell, first, last] = [0.0, -reach, reach].map(|it| cell(place + it));
            let off_centre = (place - self.0[cell as usize] - self.width(cell) / 2.0).abs();
            let ends = [self.0[0], self.0[self.0.len() - 1]];
            let is_at_margin = ends.iter().any(|end| (end - place).abs() < reach + 0.5);
            let spread = if is_at_margin || first < last { reach.ceil() as u32 } else { 0 };
            Owner {
                cell,
                cells: first..last + 1,
                pixels: at.saturating_sub(spread)..(at + spread + 1).min(pixels.end),
                is_central: off_centre <= 0.5 + self.width(cell) / 6.0,
                is_at_margin,
                is_outside: !(ends[0]..ends[1]).contains(&place),
            }
        };
        pixels.clone().map(owner).collect()
    }
}

/// The cell that a column or a row of pixels lies in. Beyond the grid, the outermost cell.
pub(super) struct Owner {
    pub(super) cell: u32,
    /// The cells that may colour the line of pixels.
    pub(super) cells: Range<u32>,
    /// Where the picture's edge may be, if the grid has an edge beside the line.
    pub(super) pixels: Range<u32>,
    /// Whether the line is in about the middle third of its cell.
    pub(super) is_central: bool,
    pub(super) is_at_margin: bool,
    pub(super) is_outside: bool,
}

/// Whether a cell has pixels that its neighbours do not colour.
pub(super) fn is_large([columns, rows]: &[Borders; 2], at: Position) -> bool {
    columns.width(at.x).min(rows.width(at.y)) >= 6.0
}

/// How thick the walls are, as a share of the rooms. 1 if walls and rooms do not alternate.
pub(super) fn wall_share(borders: &[Borders; 2]) -> f64 {
    let share =
        |it: &Borders| if it.cells() % 2 == 1 { it.widths()[0] / it.widths()[1] } else { 1.0 };
    share(&borders[0]).max(share(&borders[1]))
}

pub(super) fn has_thin_walls(borders: &[Borders; 2]) -> bool {
    wall_share(borders) < 0.7
}
