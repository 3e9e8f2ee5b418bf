//! The walls that shape a maze: no caption, arrow, frame or edge of the paper.

use crate::ir::{Grid, Position, Raster, Size};
use crate::lang::maze::Terrain::{self, Wall};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::distance::{self, PIXEL};
use crate::lang::maze::regions::Regions;

pub(in crate::lang::maze::picture) struct Outline {
    pub(in crate::lang::maze::picture) walls: Raster<Terrain>,
    /// All the long walls together.
    pub(super) maze: Blob,
    /// The connected wall with the longest edge.
    pub(super) longest: Blob,
    /// Whether the walls keep away from a part of the rectangle round them, as those of an L or a heart do.
    pub(in crate::lang::maze::picture) is_notched: bool,
}

impl Outline {
    /// `blobs` are those of `regions`, and `width` is a corridor's.
    pub(in crate::lang::maze::picture) fn of(
        regions: &Regions,
        blobs: &[Blob],
        size: Size,
        width: f32,
    ) -> Self {
        let main = blobs.iter().max_by_key(|it| it.runs).copied().unwrap_or(Blob::EMPTY);
        let frames = |blob: &Blob, inner: &Blob| {
            let margins = blob.margins_around(inner).map(|it| it as f32 / width);
            margins.iter().all(|&it| it > 0.5)
                && margins.iter().any(|&it| it > 1.5)
                && blob.runs < 4 * blob.sides()[1]
        };
        let around = |inner: Blob| {
            let large = blobs.iter().filter(|it| it.runs >= main.runs / 8 && !frames(it, &inner));
            large.copied().fold(inner, Blob::with)
        };
        // A half of the outer wall may seem to frame an island, but does not frame the other half.
        let maze = around(around(main));
        let is_near =
            |blob: &Blob| (blob.gap_to(&maze) as f32) < 1.5 * width && !frames(blob, &maze);
        let longer_than = |share: f32| {
            Vec::from_iter(blobs.iter().map(|it| it.extent() as f32 > share * width && is_near(it)))
        };
        let (mut counts, is_piece) = (longer_than(2.5), longer_than(0.5));
        let mut walls = regions.as_walls(size, |it| counts[it]);
        // A crack may part a piece from the wall beside a door.
        if counts != is_piece {
            let clearance = distance::to_walls(&walls);
            for (label, y, mut run) in regions.labelled(size).filter(|it| is_piece[it.0]) {
                let is_close =
                    |x| f32::from(clearance.cell(Position { x, y }) / PIXEL) < width / 3.0;
                counts[label] = counts[label] || run.any(is_close);
            }
            walls = regions.as_walls(size, |it| counts[it]);
        }
        let steps = (maze.extent() as f32 / width).ceil();
        let sides = (0..=steps as u32)
            .map(|it| it as f32 / steps)
            .flat_map(|it| [[it, 0.0], [it, 1.0], [0.0, it], [1.0, it]]);
        let is_bare = |at| size.around(at, (1.5 * width) as u32).all(|it| walls.cell(it) != Wall);
        Self { is_notched: sides.map(|it| maze.at(it)).any(is_bare), walls, maze, longest: main }
    }
}
