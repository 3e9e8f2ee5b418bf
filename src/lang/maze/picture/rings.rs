//! Where the floor runs in a ring, as it does through a gap in a wall. A ring parts two walls.

use std::collections::BTreeSet;

use crate::ir::Heading::West;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Wall};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::regions::Regions;

pub(super) struct Rings<'m> {
    maze: &'m Raster<Terrain>,
    walls: Regions,
    blobs: Vec<Blob>,
}

impl<'m> Rings<'m> {
    pub(super) fn of(maze: &'m Raster<Terrain>) -> Self {
        let (size, walls) = (maze.size(), Regions::of_walls(maze));
        Self { maze, blobs: walls.blobs(size), walls }
    }

    /// The extent of the second longest wall within `reach`, which a ring runs round, or else 0.
    pub(super) fn island(&self, at: Position, reach: u32) -> u32 {
        let size = self.maze.size();
        let near = size.around(at, reach).filter(|&it| self.maze.cell(it) == Wall);
        // Only the first cell of each run need be looked up.
        let firsts = near.filter(|it| {
            it.x <= at.x.saturating_sub(reach) || self.maze.cell(it.step(West)) != Wall
        });
        let near = firsts.filter_map(|it| self.walls.label(size.index(it)));
        let walls = BTreeSet::from_iter(near.map(|it| (self.blobs[it as usize].extent(), it)));
        walls.into_iter().nth_back(1).map_or(0, |it| it.0)
    }
}
