//! One reading of a maze's picture.

use super::tones::Tones;
use crate::ir::Heading::{East, North, South, West};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain;
use crate::lang::maze::regions::Regions;
use crate::picture::lattice::Lattice;

pub(super) struct Plan {
    pub(super) tones: Tones,
    pub(super) lattice: Lattice,
    /// `None` where a cell could be either.
    pub(super) cells: Raster<Option<Terrain>>,
}

impl Plan {
    /// A cell in doubt counts as floor, since most are a route or a mark.
    pub(super) fn terrain(&self) -> Raster<Terrain> {
        self.cells.map_ref(|cell| cell.unwrap_or(Terrain::Floor))
    }

    /// The places of all such cells.
    pub(super) fn all(&self, cell: Option<Terrain>) -> impl Iterator<Item = Position> {
        self.cells.size().positions().filter(move |&at| self.cells.cell(at) == cell)
    }

    /// Whether a cell is floor that lies between two rooms, or in the outer wall.
    pub(super) fn is_open_gap(&self, at: Position) -> bool {
        (at.x + at.y) % 2 == 1 && self.cells.cell(at) == Some(Terrain::Floor)
    }

    pub(super) fn open_gaps(&self) -> impl Iterator<Item = Position> {
        self.cells.size().positions().filter(|&at| self.is_open_gap(at))
    }

    /// The cells that a gap lies between.
    pub(super) fn beside(gap: Position) -> [Position; 2] {
        if gap.x.is_multiple_of(2) { [West, East] } else { [North, South] }.map(|it| gap.step(it))
    }

    pub(super) fn is_settled(&self) -> bool {
        !self.cells.cells().contains(&None)
    }

    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let agree = |(a, b): (&Option<_>, &Option<_>)| a.zip(*b).is_none_or(|(a, b)| a == b);
        self.cells.size() == other.cells.size()
            && self.cells.cells().iter().zip(other.cells.cells()).all(agree)
    }

    pub(super) fn components(&self) -> usize {
        Regions::of_floor(&self.terrain()).sizes().len() - 1
    }

    /// Whether it has both wall and floor.
    pub(super) fn is_varied(&self) -> bool {
        [Terrain::Wall, Terrain::Floor].iter().all(|&it| self.cells.cells().contains(&Some(it)))
    }
}
