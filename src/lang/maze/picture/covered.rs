//! The walls that a spot hides, if it is wider than its corridor or is not in the middle.

use std::f32::consts::PI;
use std::iter;

use crate::ir::scene::Point;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Wall};
use crate::lang::maze::blob::Blob;

/// How a spot's pixels are marked while they are neither wall nor floor.
pub(super) const SPOT: Terrain = Terrain::Start;

/// How many directions are tried in half a turn.
const DIRECTIONS: u16 = 48;

/// A chord of this share of a corridor could be a wall or a gap.
const LONG: f32 = 0.7;

/// The pixels of each short chord that goes on from the end of a wall, and meets a wall at its other end.
/// `None` if no wall runs in under the spot.
pub(super) fn walls(
    terrain: &Raster<Terrain>,
    spot: &Blob,
    corridor: f32,
) -> Option<Vec<Position>> {
    let (radius, middle) = (spot.extent() as f32 / 2.0, spot.middle());
    (radius >= 3.0).then_some(())?;
    let pixel = |[x, y]: Point| Position { x: x.floor() as i32 as u32, y: y.floor() as i32 as u32 };
    let is =
        |wanted, at: Point| terrain.size().contains(pixel(at)) && terrain.cell(pixel(at)) == wanted;
    let ray = |[x, y]: Point, [dx, dy]: Point| {
        (1..).map(move |it| [x + it as f32 * dx, y + it as f32 * dy])
    };
    let run = |wanted, from, way| {
        ray(from, way).take(spot.extent() as usize).take_while(|&it| is(wanted, it)).count()
    };
    let back = |way: Point| way.map(|it| -it);
    let (origin, mut found) = (middle.point(), None::<Vec<_>>);
    for direction in 0..2 * DIRECTIONS {
        let (sine, cosine) = (PI * f32::from(direction) / f32::from(DIRECTIONS)).sin_cos();
        let (along, across) = ([cosine, sine], [-sine, cosine]);
        let starts = iter::once(origin).chain(ray(origin, across)).take(radius as usize + 1);
        for (offset, start) in starts.enumerate().filter(|it| is(SPOT, it.1)) {
            let ways = [along, back(along)].map(|way| (way, run(SPOT, start, way)));
            let exits = ways.map(|(way, length)| {
                ([0, 1].map(|it| start[it] + (length + 1) as f32 * way[it]), way)
            });
            let goes_on = |&(exit, way): &(Point, Point)| {
                let breadth = 1 + run(Wall, exit, across) + run(Wall, exit, back(across));
                is(Wall, exit) && run(Wall, exit, way) >= (2 * breadth).max(4)
            };
            if !exits.iter().any(goes_on) {
                continue;
            }
            let (found, length) = (found.get_or_insert_default(), ways[0].1 + ways[1].1 + 1);
            // A JPEG spreads the hue of a filled room over the wall along its side.
            let is_side = 2.0 * radius < corridor + 5.0
                && offset as f32 > radius - 2.5
                && length as f32 > 1.6 * radius;
            let is_sure = is_side || (length as f32) < LONG * corridor;
            if is_sure && exits.iter().all(|it| is(Wall, it.0)) {
                let chord = ways.into_iter().flat_map(|(way, length)| ray(start, way).take(length));
                found.extend(chord.chain([start]).map(pixel));
            }
        }
    }
    found
}
