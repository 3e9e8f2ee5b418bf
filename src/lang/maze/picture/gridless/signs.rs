//! The signs that a route leaks through a faint wall or a crack.

use std::cell::LazyCell;

use super::{Corridors, Faint};
use crate::ir::scene::{distance, towards};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::distance::PIXEL;
use crate::lang::maze::picture::rings::Rings;
use crate::lang::maze::route::Solution;

/// Up to this much ink may be only grain, so it raises no doubt.
pub(in crate::lang::maze::picture) const GRAIN: u8 = 8;

/// The ink that a crack counts as.
pub(in crate::lang::maze::picture) const FULL: u8 = u8::MAX;

/// A wall that is shorter than this, in corridors, may be dirt.
const SPECK: f32 = 1.0;

/// Each number is the most [faint](Faint) ink in some place.
pub(in crate::lang::maze::picture) struct Signs {
    pub(in crate::lang::maze::picture) on_line: u8,
    /// Round a spot that seems to be outside.
    pub(in crate::lang::maze::picture) by_strays: u8,
    /// On a line that runs on from the outline by a door.
    pub(in crate::lang::maze::picture) at_jambs: u8,
    /// Anywhere by a door, where it may be the rest of the maze or only a caption.
    pub(in crate::lang::maze::picture) by_doors: u8,
    /// Whether the line passes a narrow gap, if only beside a speck, that it could go round.
    has_crack: bool,
    /// Whether it passes such a gap between two walls, or more ink than grain has, that it could go round.
    pub(in crate::lang::maze::picture) cuts_short: bool,
}

impl Signs {
    /// `spots` are the middles of those that mark the route's ends.
    pub(in crate::lang::maze::picture) fn of(
        route: &Solution,
        spots: &[Position],
        corridors @ &Corridors { width, .. }: &Corridors,
        faint: &Faint,
    ) -> Self {
        let (line, _) = corridors.line(route.path());
        let ends = [line[0], line[line.len() - 1]];
        let points = line.array_windows().flat_map(|&[a, b]| [a, towards(a, b, 0.5)]);
        // An end may be anywhere, even against a wall.
        let inner = points
            .filter(|&it| ends.iter().all(|&end| distance(it, end) > width / 3.0))
            .map(|[x, y]| Position { x: x as u32, y: y as u32 });
        let rings = LazyCell::new(|| Rings::of(&corridors.terrain));
        let narrow = inner.clone().filter(|&at| corridors.clearance.cell(at) <= faint.smear);
        let island = narrow
            .map(|at| rings.island(at, u32::from(faint.smear / PIXEL) + 1))
            .max()
            .unwrap_or(0);

        let is_on_a_ring = |at| rings.island(at, width as u32) as f32 > SPECK * width;

        let reach = 2 * width as u32;
        let around = |&at: &Position| corridors.terrain.size().around(at, reach);
        let is_near = |a: &Position, b: &Position| a.steps_to(*b) < reach;
        let is_door = |end: &&Position| {
            corridors.doors.iter().chain(&corridors.centre).any(|it| is_near(it, end))
        };
        let by_doors = || route.ends.iter().filter(is_door).flat_map(around);
        let strays = spots
            .iter()
            .filter(|it| route.ends.iter().all(|end| end.steps_to(**it) as f32 > width));
        let at_jambs = by_doors().filter(|&at| faint.is_by_outline(at));
        Self {
            on_line: most(&faint.cores, inner.clone()),
            by_strays: most(&faint.pale, strays.flat_map(around)),
            at_jambs: most(&faint.pale, at_jambs),
            by_doors: most(&faint.cores, by_doors()),
            cuts_short: island as f32 >= SPECK * width
                || inner.filter(|&at| faint.cores.cell(at) > GRAIN).any(is_on_a_ring),
            has_crack: island > 0,
        }
    }

    /// The ink on the line, of which a crack has all.
    pub(in crate::lang::maze::picture) fn crossed(&self) -> u8 {
        if self.has_crack { FULL } else { self.on_line }
    }
}

fn most(ink: &Raster<u8>, pixels: impl Iterator<Item = Position>) -> u8 {
    pixels.map(|at| ink.cell(at)).max().unwrap_or(0)
}
