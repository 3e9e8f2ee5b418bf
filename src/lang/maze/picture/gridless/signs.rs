//! The signs that a route leaks through a faint wall or a crack.

use std::cell::LazyCell;

use super::{Corridors, Faint};
use crate::ir::scene::{distance, towards};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::picture::rings::Rings;
use crate::lang::maze::route::Solution;

pub(in crate::lang::maze::picture) struct Signs {
    /// Whether a stricter reading might have another route.
    pub(in crate::lang::maze::picture) is_suspect: bool,
    /// Whether the route may pass through a wall, or stops short of a spot among faint walls.
    pub(in crate::lang::maze::picture) may_leak: bool,
    /// Whether faint walls lie by a door, which may then be only the place where the dark ones end.
    pub(in crate::lang::maze::picture) has_faded_door: bool,
}

impl Signs {
    /// `spots` are those that mark the route's ends.
    pub(in crate::lang::maze::picture) fn of(
        route: &Solution,
        spots: &[Blob],
        corridors @ &Corridors { width, .. }: &Corridors,
        faint @ &Faint { grain, .. }: &Faint,
    ) -> Self {
        let (line, _) = corridors.line(route.path());
        let ends = [line[0], line[line.len() - 1]];
        let points = line.array_windows().flat_map(|&[a, b]| [a, towards(a, b, 0.5)]);
        // An end may be anywhere, even against a wall.
        let inner = points
            .filter(|&it| ends.iter().all(|&end| distance(it, end) > width / 3.0))
            .map(|[x, y]| Position { x: x as u32, y: y as u32 });
        let on_line = inner.clone().map(|at| faint.cores.cell(at)).max().unwrap_or(0);

        let (size, side, smear) = (corridors.terrain.size(), width as u32, faint.reach());
        let rings = LazyCell::new(|| Rings::of(&corridors.terrain));
        let narrow = inner.clone().filter(|&at| corridors.clearance.cell(at) <= faint.smear);
        // A wall that spans under a third of a corridor may be dirt, unless many walls are broken.
        let beside_crack = narrow.map(|at| rings.island(at, smear)).max().unwrap_or(0);
        let has_crack = beside_crack >= if corridors.has_broken_walls { 1 } else { side / 3 };
        let is_faded = |at| corridors.clearance.cell(at) == 0 && faint.is_pale(at);
        let faded = Peaks::of(&faint.cores, side.div_ceil(2), is_faded);
        // Among faded walls, one may have faded away where there is a way round, or hide in a crease or a smear.
        let is_worn = |at| {
            let wall = faded.near(at);
            wall > 0 && (faint.ink.cell(at) > wall / 4 * 3 || rings.island(at, side) > side)
        };
        let covers_a_wall = |spot: &Blob| {
            let (middle, reach) = (spot.middle(), spot.extent() / 2 + smear);
            let is_near = |at: &Position| {
                at.x.abs_diff(middle.x).pow(2) + at.y.abs_diff(middle.y).pow(2) <= reach * reach
            };
            size.around(middle, reach).filter(is_near).any(is_faded)
        };

        let around = |at| size.around(at, 2 * side);
        let is_door = |end: &Position| {
            corridors.doors.iter().chain(&corridors.centre).any(|it| it.steps_to(*end) < 2 * side)
        };
        let by_doors =
            route.ends.into_iter().filter(is_door).flat_map(|at| size.around(at, 4 * side));
        let strays = spots.iter().map(Blob::middle);
        let strays = strays.filter(|it| route.ends.iter().all(|end| end.steps_to(*it) > side));
        let may_leak = on_line > grain
            || has_crack
            || inner.clone().any(is_worn)
            || spots.iter().any(covers_a_wall)
            || strays.flat_map(around).any(|at| faint.is_pale(at));
        let by_doors = Vec::from_iter(by_doors.filter(|&at| faint.cores.cell(at) > grain));
        Self {
            is_suspect: may_leak
                || on_line.saturating_add(on_line / 2) > grain
                || beside_crack > 0
                || corridors.has_broken_walls
                || !by_doors.is_empty(),
            may_leak,
            has_faded_door: by_doors.iter().any(|&at| faint.is_pale(at) && faint.joins_outline(at)),
        }
    }
}

/// The most ink that some pixels have in each block of a picture.
struct Peaks {
    blocks: Raster<u8>,
    side: u32,
}

impl Peaks {
    fn of(ink: &Raster<u8>, side: u32, counts: impl Fn(Position) -> bool) -> Self {
        let size = super::ink::in_blocks(ink.size(), side);
        let mut blocks = Raster::new(size, vec![0; size.area()]);
        for (at, &ink) in ink.size().positions().zip(ink.cells()).filter(|it| *it.1 > 0) {
            let block = Position { x: at.x / side, y: at.y / side };
            if ink > blocks.cell(block) && counts(at) {
                blocks.set(block, ink);
            }
        }
        Self { blocks, side }
    }

    /// The most within two blocks of a pixel.
    fn near(&self, Position { x, y }: Position) -> u8 {
        let near = self.blocks.size().around(Position { x: x / self.side, y: y / self.side }, 2);
        near.map(|at| self.blocks.cell(at)).max().unwrap_or(0)
    }
}
