//! Where the floor runs in a ring, as it does through a gap in a wall. A ring parts two walls.

use std::collections::BTreeSet;

use crate::ir::{Grid, Position, Raster, Size};
use crate::lang::maze::Terrain;
use crate::lang::maze::blob::Blob;
use crate::lang::maze::regions::Regions;

pub(super) struct Rings {
    size: Size,
    walls: Regions,
    blobs: Vec<Blob>,
}

impl Rings {
    pub(super) fn of(maze: &Raster<Terrain>) -> Self {
        let (size, walls) = (maze.size(), Regions::of_walls(maze));
        Self { size, blobs: walls.blobs(size), walls }
    }

    /// The extent of the second longest wall within `reach`, which a ring runs round, or else 0.
    pub(super) fn island(&self, at: Position, reach: u32) -> u32 {
        let near =
            self.size.around(at, reach).filter_map(|it| self.walls.label(self.size.index(it)));
        let walls = BTreeSet::from_iter(near.map(|it| (self.blobs[it as usize].extent(), it)));
        walls.into_iter().nth_back(1).map_or(0, |it| it.0)
    }
}
