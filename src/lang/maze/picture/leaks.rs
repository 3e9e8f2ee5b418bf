//! Keeps a route from leaking through a faint wall or a gap in a stroke.
//!
//! A person takes a faint line for a wall if there is a way round it, and otherwise for a crease or
//! the paper's ruling. So the strictest reading that still has a route is the one that is meant. A
//! crease cuts rooms off. A line that the route passes is a doubt if it does not, or can be gone round.

use std::cell::LazyCell;
use std::sync::Arc;

use super::doubts;
use super::grid::Fit;
use super::gridless::{Corridors, FULL, Faint, GRAIN, Signs, Sketch};
use super::reading::{Reader, Reading};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Wall};

/// How much [faint](Faint) ink may make a wall. The strictest is first, and the last closes only cracks.
const LIMITS: [u8; 4] = [3, GRAIN, 20, FULL - 1];

/// How many cells of a grid may be searched in all, since each faint wall takes a search.
const MOST_CELLS: usize = 1 << 27;

/// The maze of a plan, with each faint wall that its route would cross and can go round.
pub(super) fn on_grid(
    Fit { mut plan, doubt, .. }: Fit,
    sketch: Option<Sketch>,
    reader: &Reader<'_>,
) -> Reading {
    let [mut broken, faint] =
        sketch.map(|it| it.faint_walls(&plan, reader.spots)).unwrap_or_default();
    for round in 0..=MOST_CELLS / plan.cells.size().area() {
        let reading = reader.on_grid(&plan, doubt.clone());
        let Some(route) = reading.maze.route() else {
            if round == 0 { return reading } else { break }
        };
        let is_leak = |at: &&Position| {
            route.cell(**at).is_on_route()
                && !route.cell(**at).is_choke()
                && !route.ends.contains(at)
        };
        let Some(&leak) = faint.iter().find(is_leak) else { return reading };
        // Broken walls go first, or the route would go round a ruling and through one of them.
        let walls = if broken.is_empty() { vec![leak] } else { std::mem::take(&mut broken) };
        walls.into_iter().for_each(|at| plan.cells.set(at, Some(Wall)));
    }
    reader.on_grid(&plan, doubt.or_else(|| Some(doubts::faint_walls())))
}

/// The maze in the sketch's `corridors`, or in stricter ones.
pub(super) fn on_pixels(
    Sketch { terrain, shades, outline, .. }: Sketch,
    corridors: Corridors,
    reader: &Reader<'_>,
) -> Reading {
    let plain = reader.on_pixels(&terrain, corridors);
    let faint = match (shades, plain.maze.corridors()) {
        (Some(shades), Some(it)) if !plain.hides_a_wall && landmarks(&plain).next().is_some() => {
            Faint::of(&shades, &outline.walls, it, reader.spots)
        }
        _ => return plain,
    };
    let search = Search { terrain, faint, reader };
    let (reread, wall_ink) = search.reread(search.checked(plain));
    let Checked { mut reading, signs } = search.tightened(reread);
    // Scraps may be all that is left of faint walls.
    let has_scraps = reading.maze.corridors().is_some_and(|it| it.has_broken_walls);
    let may_leak = |it: &Signs| {
        it.cuts_short
            || it.by_strays > GRAIN
            || wall_ink.is_some_and(|wall| it.crossed().max(it.at_jambs) > wall)
            || has_scraps && it.on_line > GRAIN
    };
    reading.findings.extend(signs.filter(may_leak).map(|_| doubts::faint_walls()));
    reading
}

/// The search for a stricter reading of a picture with no grid.
struct Search<'p> {
    terrain: Arc<Raster<Terrain>>,
    faint: Faint,
    reader: &'p Reader<'p>,
}

struct Checked {
    reading: Reading,
    /// `None` if it has no route.
    signs: Option<Signs>,
}

impl Search<'_> {
    fn checked(&self, reading: Reading) -> Checked {
        let route = reading.maze.route().zip(reading.maze.corridors());
        let signs = route.map(|(route, it)| Signs::of(route, &reading.spots, it, &self.faint));
        Checked { reading, signs }
    }

    fn read(&self, corridors: Corridors) -> Reading {
        self.reader.on_pixels(&self.terrain, corridors.sealed(self.faint.smear))
    }

    /// Reads the maze anew, since faint walls may be a part of its outline. If they are like a maze's
    /// walls but leave no route, this also gives the limit at which they were found.
    fn reread(&self, old: Checked) -> (Checked, Option<u8>) {
        let Some(corridors) = old.reading.maze.corridors() else { return (old, None) };
        let parts = LazyCell::new(|| corridors.parts());
        let suspect =
            old.signs.as_ref().map_or(FULL, |it| it.crossed().max(it.by_strays).max(it.by_doors));
        for limit in LIMITS.into_iter().filter(|&it| it < suspect) {
            let strict = self
                .faint
                .added_to(&self.terrain, limit)
                .and_then(|it| Corridors::of(&Sketch::of_walls(it)?, self.reader.fidelity))
                .filter(|it| parts.are_kept_in(&it.parts()));
            match strict.map(|it| self.read(it)) {
                Some(strict) if mends(&strict, &old.reading) => {
                    return (self.checked(strict), None);
                }
                Some(_) if limit >= GRAIN => return (old, Some(limit)),
                _ => {}
            }
        }
        (old, None)
    }

    /// Adds faint walls inside the old outline, since the edge of a shadow or of the paper spoils a new one.
    fn tightened(&self, mut best: Checked) -> Checked {
        for limit in LIMITS.into_iter().rev() {
            if best.signs.as_ref().is_some_and(|it| it.crossed() > limit) {
                let walls = self.faint.added_to(&self.terrain, limit);
                let dammed = walls
                    .zip(best.reading.maze.corridors())
                    .map(|(walls, it)| it.dammed(&walls, self.faint.smear));
                match dammed.map(|it| self.read(it)) {
                    Some(strict) if mends(&strict, &best.reading) => best = self.checked(strict),
                    _ => break,
                }
            }
        }
        best
    }
}

/// Whether a strict reading has the route that the plain one stands for. With the outline of a shadow or
/// of the paper, it has other ends or a way round the outside.
fn mends(strict: &Reading, plain: &Reading) -> bool {
    let parts = strict.maze.route().zip(strict.maze.corridors()).zip(plain.maze.corridors());
    let Some(((route, own), corridors)) = parts else { return false };
    let width = corridors.width;
    let is_known = |end: &&Position| landmarks(plain).any(|it| (it.steps_to(**end) as f32) < width);
    let has_lost_an_end = strict.spots.len() < plain.spots.len()
        || corridors.doors.len() > 1 && own.centre.is_some_and(|it| route.ends.contains(&it));
    let old = plain.maze.route().map_or_else(|| own.rooms.sqrt() * width, |it| it.length as f32);
    let least = match route.ends.iter().filter(is_known).count() {
        0 => return false,
        1 => old / 2.0,
        _ => old - 2.0 * width,
    };
    !has_lost_an_end && route.length as f32 > least
}

/// The ends and the doors, of which a stricter reading must keep one.
fn landmarks(Reading { maze, .. }: &Reading) -> impl Iterator<Item = &Position> {
    let doors = maze.corridors().into_iter().flat_map(|it| &it.doors);
    maze.ends().starts.iter().chain(&maze.ends().exits).chain(doors)
}
