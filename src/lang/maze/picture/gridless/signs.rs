//! The signs that a route leaks through a faint wall or a crack.

use std::cell::LazyCell;

use super::ink::Peaks;
use super::{Corridors, Faint};
use crate::ir::scene::{distance, towards};
use crate::ir::{Grid, Position};
use crate::lang::maze::Terrain::Wall;
use crate::lang::maze::blob::Blob;
use crate::lang::maze::picture::rings::Rings;
use crate::lang::maze::route::Solution;

pub(in crate::lang::maze::picture) struct Signs {
    /// Whether a stricter reading might have another route.
    pub(in crate::lang::maze::picture) is_suspect: bool,
    /// Whether the route may pass through a wall, or stops short of a spot among faint walls.
    pub(in crate::lang::maze::picture) may_leak: bool,
}

impl Signs {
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

        let side = width as u32;
        let rings = LazyCell::new(|| Rings::of(&corridors.terrain));
        let narrow = inner.clone().filter(|&at| corridors.clearance.cell(at) <= faint.smear);
        // A wall that spans under a third of a corridor may be dirt, unless many walls are broken.
        let beside_crack = narrow.map(|at| rings.island(at, faint.reach())).max().unwrap_or(0);
        let has_crack = beside_crack >= if corridors.has_broken_walls { 1 } else { side / 3 };
        let is_faded = |at| corridors.clearance.cell(at) == 0 && faint.is_pale(at);
        let faded = Peaks::of(&faint.cores, side.div_ceil(2), is_faded);
        // Among faded walls, one may have faded away where there is a way round, or hide in a crease or a smear.
        let is_worn = |at| {
            let wall = faded.near(at);
            wall > 0 && (faint.ink.cell(at) > wall / 4 * 3 || rings.island(at, side) > side)
        };
        let covers_a_wall = |spot: &Blob| {
            let (middle, reach) = (spot.middle(), spot.extent() / 2 + faint.reach());
            let is_near = |at: &Position| {
                at.x.abs_diff(middle.x).pow(2) + at.y.abs_diff(middle.y).pow(2) <= reach * reach
            };
            faint.ink.size().around(middle, reach).filter(is_near).any(is_faded)
        };
        let may_leak = on_line > grain
            || has_crack
            || inner.clone().any(is_worn)
            || spots.iter().any(covers_a_wall)
            || stops_short(route, spots, corridors, faint);
        let is_suspect = may_leak
            || on_line.saturating_add(on_line / 2) > grain
            || beside_crack > 0
            || corridors.has_broken_walls
            || by_doors(route, corridors).any(|at| faint.cores.cell(at) > grain);
        Self { is_suspect, may_leak }
    }
}

/// Whether faint walls lie by a door, which may then be only the place where the dark ones end.
pub(in crate::lang::maze::picture) fn has_faded_door(
    route: &Solution,
    corridors: &Corridors,
    faint: &Faint,
) -> bool {
    by_doors(route, corridors).any(|at| faint.is_pale(at) && faint.joins_outline(at))
}

/// Whether faint walls lie beyond a faded door, with no floor beside them. The maze then goes on.
pub(in crate::lang::maze::picture) fn leaves_rooms_out(
    route: &Solution,
    corridors: &Corridors,
    faint: &Faint,
) -> bool {
    has_faded_door(route, corridors, faint) && {
        let floor = corridors.terrain.map_ref(|&it| u8::from(it != Wall));
        let floor = Peaks::of(&floor, (corridors.width as u32).div_ceil(3), |_| true);
        by_doors(route, corridors).any(|at| faint.is_pale(at) && floor.near(at) == 0)
    }
}

/// Whether a spot that the route does not reach lies among faint walls.
fn stops_short(route: &Solution, spots: &[Blob], corridors: &Corridors, faint: &Faint) -> bool {
    let side = corridors.width as u32;
    let is_stray = |&at: &Position| {
        corridors.is_outside(at) || route.ends.iter().all(|end| end.steps_to(at) > side)
    };
    let strays = spots.iter().map(Blob::middle).filter(is_stray);
    strays.flat_map(|at| faint.ink.size().around(at, 2 * side)).any(|at| faint.is_pale(at))
}

/// The pixels near those ends of a route that are doors, or the centre.
fn by_doors(route: &Solution, corridors: &Corridors) -> impl Iterator<Item = Position> {
    let side = corridors.width as u32;
    let is_door = move |end: &Position| {
        corridors.doors.iter().chain(&corridors.centre).any(|it| it.steps_to(*end) < 2 * side)
    };
    let doors = route.ends.into_iter().filter(is_door);
    doors.flat_map(move |at| corridors.terrain.size().around(at, 4 * side))
}
