//! The signs that a route leaks through a faint wall or a crack.

use std::cell::LazyCell;

use super::{Corridors, Faint};
use crate::ir::scene::{distance, towards};
use crate::ir::{Grid, Position};
use crate::lang::maze::distance::PIXEL;
use crate::lang::maze::picture::rings::Rings;
use crate::lang::maze::route::Solution;

/// All but the crack are the most [faint](Faint) ink in some place.
pub(in crate::lang::maze::picture) struct Signs {
    pub(in crate::lang::maze::picture) on_line: u8,
    /// On a line that runs on from the outline by a door, or round a spot that seems to be outside.
    pub(in crate::lang::maze::picture) at_ends: u8,
    /// Anywhere by a door, where it may be the rest of the maze or only a caption.
    pub(in crate::lang::maze::picture) by_doors: u8,
    /// Where the line passes a narrow gap with a way round it, the length of the shorter wall, in corridors.
    pub(in crate::lang::maze::picture) crack: f32,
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
        let island = narrow.map(|at| rings.island(at, u32::from(faint.smear / PIXEL) + 1)).max();

        let reach = 2 * width as u32;
        let around = |&at: &Position| corridors.terrain.size().around(at, reach);
        let is_near = |a: &Position, b: &Position| a.steps_to(*b) < reach;
        let is_door = |end: &&Position| {
            corridors.doors.iter().chain(&corridors.centre).any(|it| is_near(it, end))
        };
        let by_doors = || route.ends.iter().filter(is_door).flat_map(around);
        let strays = spots.iter().filter(|it| !route.ends.iter().any(|end| is_near(it, end)));
        let at_jambs = by_doors().filter(|&at| faint.is_by_outline(at));
        Self {
            on_line: faint.most(inner),
            at_ends: faint.most(at_jambs.chain(strays.flat_map(around))),
            by_doors: faint.most(by_doors()),
            crack: island.unwrap_or(0) as f32 / width,
        }
    }

    /// The ink on the line, of which a crack has all.
    pub(in crate::lang::maze::picture) fn crossed(&self) -> u8 {
        if self.crack > 0.0 { u8::MAX } else { self.on_line }
    }
}
