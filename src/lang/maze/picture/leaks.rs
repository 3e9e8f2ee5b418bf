//! Keeps a route from leaking through a faint wall or a gap in a stroke.
//!
//! A person takes a faint line for a wall if there is a way round it, and otherwise for a crease or
//! the paper's ruling. So the strictest reading that still has a route is the one that is meant.

use super::doubts;
use super::gridless::{Corridors, Haze, Sketch};
use super::plan::Plan;
use super::reading::{Reader, Reading};
use crate::diagnostic::Diagnostic;
use crate::ir::scene::{distance, towards};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Wall};
use crate::lang::maze::route::Solution;

/// How much [haze](Haze) may make a wall, in 255ths of the paper's brightness. The strictest is first.
const LIMITS: [u8; 3] = [2, 6, 16];

/// Scraps may be all that is left of faint walls, so among them a limit above this proves nothing.
const LIMIT_AMONG_SCRAPS: u8 = LIMITS[1];

/// How many faint walls on a grid are tried, since each takes a search.
const MOST_TRIES: usize = 32;

/// The maze of a plan, with each of the `faint` walls that its route would cross and can go round.
pub(super) fn on_grid(
    mut plan: Plan,
    mut faint: Vec<Position>,
    doubt: Option<Diagnostic>,
    reader: &Reader<'_>,
) -> Reading {
    let mut best = reader.on_grid(&plan, doubt.clone());
    for _ in 0..MOST_TRIES {
        let is_crossed =
            |&at: &Position| best.maze.route().is_some_and(|it| it.cell(at).is_on_route());
        let Some(gap) = faint.iter().position(is_crossed).map(|it| faint.remove(it)) else { break };
        plan.cells.set(gap, Some(Wall));
        match reader.on_grid(&plan, doubt.clone()) {
            strict if strict.maze.route().is_some() => best = strict,
            _ => plan.cells.set(gap, Some(Terrain::Floor)),
        }
    }
    best
}

/// The maze in the sketch's `corridors`, or in stricter ones.
pub(super) fn on_pixels(
    Sketch { terrain, shades, outline, width, .. }: Sketch,
    corridors: Corridors,
    reader: &Reader<'_>,
) -> Reading {
    let mut plain = reader.on_pixels(&terrain, corridors);
    let (Some(shades), Some(corridors)) = (shades, plain.maze.corridors()) else { return plain };
    // A leak in the outer wall is a door too many.
    let (route, doors) = (plain.maze.route(), corridors.doors.len());
    if plain.findings.has_errors() || route.is_none() && doors <= 2 {
        return plain;
    }
    let haze = Haze::of(shades, width, reader.spots);
    let crossed = route.map_or(0, |it| ink_on_line(&haze, corridors, it));
    let suspect = route.map_or(u8::MAX, |it| ink_by_ends(&haze, &outline.walls, it, width));
    let is_in_doubt = |ink| corridors.has_broken_walls && ink > LIMIT_AMONG_SCRAPS;
    for limit in LIMITS.into_iter().filter(|&it| it < suspect.max(crossed) && !is_in_doubt(it)) {
        let walls = haze.added_to(&terrain, limit);
        let dammed = (limit < crossed).then(|| corridors.dammed(&walls, haze.reach));
        // Faint walls may be a part of the outline too.
        let wider = Sketch::of_walls(walls)
            .and_then(|it| Corridors::of(&it, corridors.fidelity))
            .filter(|it| (doors.min(2)..=doors.max(2)).contains(&it.doors.len()))
            .map(|it| reader.on_pixels(&terrain, it))
            .filter(Reading::is_typical)
            .and_then(|it| Some((Change::of(it.maze.route()?, corridors, route)?, it)));
        let same_outline = || {
            dammed.map(|it| reader.on_pixels(&terrain, it)).filter(|it| it.maze.route().is_some())
        };
        let strict = match wider {
            Some((Change::End, wider)) => Some(wider),
            Some((Change::Way, _)) if limit >= crossed => break,
            Some((Change::Way, wider)) => same_outline().or(Some(wider)),
            None => same_outline(),
        };
        if let Some(strict) = strict {
            return strict;
        }
    }
    let doubt = is_in_doubt(crossed).then(doubts::broken_walls);
    plain.findings.extend(doubt);
    plain
}

/// What a wider outline may do to a route.
enum Change {
    /// An end moves, since the old one was a gap in the outer wall.
    End,
    /// The ends stay, and the way between them is longer.
    Way,
}

impl Change {
    /// `None` for the outline of a shadow or of the paper, which gives other ends or a way round the outside.
    fn of(new: &Solution, corridors: &Corridors, old: Option<&Solution>) -> Option<Self> {
        let known = old.map_or(&corridors.doors[..], |it| &it.ends);
        let is_known =
            |end: &&Position| known.iter().any(|it| (it.steps_to(**end) as f32) < corridors.width);
        match (new.ends.iter().filter(is_known).count(), old) {
            (0, _) => None,
            (_, None) => Some(Self::End),
            (1, Some(old)) => (2 * new.length > old.length).then_some(Self::End),
            (_, Some(old)) => (new.length > old.length).then_some(Self::Way),
        }
    }
}

/// The most ink that the route's line passes.
fn ink_on_line(haze: &Haze, corridors: &Corridors, route: &Solution) -> u8 {
    let (line, _) = corridors.line(route.path());
    let ends = [line[0], line[line.len() - 1]];
    let points = line.array_windows().flat_map(|&[a, b]| [a, towards(a, b, 0.5)]);
    // An end may be anywhere, even against a wall.
    let inner =
        points.filter(|&it| ends.iter().all(|&end| distance(it, end) > corridors.width / 3.0));
    haze.most(inner.map(|[x, y]| Position { x: x as u32, y: y as u32 }))
}

/// The most ink near the route's ends that is not the `outline`'s. It may be the rest of the maze.
fn ink_by_ends(haze: &Haze, outline: &Raster<Terrain>, route: &Solution, width: f32) -> u8 {
    let near = route.ends.iter().flat_map(|&it| outline.size().around(it, 2 * width as u32));
    let some = near.filter(|at| at.x % haze.reach + at.y % haze.reach == 0);
    haze.most(
        some.filter(|&at| {
            outline.size().around(at, haze.reach + 2).all(|it| outline.cell(it) != Wall)
        }),
    )
}
