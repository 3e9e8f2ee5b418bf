//! Keeps a route on pixels from leaking through a faint wall or a gap in a stroke.
//!
//! If the plain reading shows [signs](Signs) of a leak, the maze is read again with its faint lines as
//! walls and its cracks closed. A route that still shows them is in doubt.

use super::doubts;
use super::gridless::{Corridors, Faint, Signs, Sketch, has_faded_door, leaves_rooms_out};
use super::reading::{Reader, Reading};
use crate::ir::Position;
use crate::lang::maze::route::Solution;

/// The maze in the sketch's `corridors`, or in stricter ones.
pub(super) fn mended(sketch: Sketch, corridors: Corridors, reader: &Reader<'_>) -> Reading {
    let terrain = sketch.terrain.clone();
    let mut plain = reader.on_pixels(&terrain, corridors);
    let can_be_mended = !plain.hides_a_wall && landmarks(&plain).next().is_some();
    let corridors = plain.maze.corridors().filter(|_| can_be_mended);
    let Some(faint) = corridors.and_then(|it| Faint::of(sketch, it, reader.spots, reader.fidelity))
    else {
        return plain;
    };
    let signs = |reading: &Reading| {
        let (route, corridors) = solved(reading)?;
        let spots = Vec::from_iter(reader.spots.marks(corridors.width.into()).map(|it| it.blob));
        Some(Signs::of(route, &spots, corridors, &faint))
    };
    let old = signs(&plain);
    if old.as_ref().is_some_and(|it| !it.is_suspect) {
        return plain;
    }
    let strict = Sketch::of_walls(faint.walls())
        .and_then(|it| Corridors::of(&it, reader.fidelity))
        .map(|it| reader.on_pixels(&terrain, it.sealed(faint.smear)))
        .filter(|it| mends(it, &plain));
    let is_sound = |strict: &Reading| {
        signs(strict).is_some_and(|it| !it.may_leak)
            && solved(strict).is_some_and(|(route, it)| !leaves_rooms_out(route, it, &faint))
    };
    let is_in_doubt = match strict {
        Some(strict) if is_sound(&strict) => return strict,
        Some(_) => true,
        None => {
            old.is_some_and(|it| it.may_leak)
                || solved(&plain).is_some_and(|(route, it)| has_faded_door(route, it, &faint))
        }
    };
    plain.findings.extend(is_in_doubt.then(doubts::faint_walls));
    plain
}

fn solved(Reading { maze, .. }: &Reading) -> Option<(&Solution, &Corridors)> {
    maze.route().zip(maze.corridors())
}

/// Whether a strict reading has the route that the plain one stands for. With the outline of a shadow or
/// of the paper, it has other ends or a way round the outside.
fn mends(strict: &Reading, plain: &Reading) -> bool {
    let parts = solved(strict).zip(plain.maze.corridors());
    let Some(((route, own), corridors)) = parts else { return false };
    let width = corridors.width;
    let is_known = |end: &&Position| landmarks(plain).any(|it| (it.steps_to(**end) as f32) < width);
    let has_lost_an_end = strict.spots < plain.spots
        || corridors.doors.len() > 1 && own.centre.is_some_and(|it| route.ends.contains(&it));
    let old = plain.maze.route().map_or_else(|| own.rooms.sqrt() * width, |it| it.length as f32);
    let least = match route.ends.iter().filter(is_known).count() {
        0 => return false,
        1 => old / 2.0,
        _ => old - 2.0 * width,
    };
    own.is_labyrinth && !has_lost_an_end && route.length as f32 > least
}

/// The ends and the doors, of which a stricter reading must keep one.
fn landmarks(Reading { maze, .. }: &Reading) -> impl Iterator<Item = &Position> {
    let doors = maze.corridors().into_iter().flat_map(|it| &it.doors);
    maze.ends().starts.iter().chain(&maze.ends().exits).chain(doors)
}
