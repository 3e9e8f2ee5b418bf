//! Where a route may go in a maze with no grid, and where it may start and end.

use super::Sketch;
use super::parts::Parts;
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::distance::{self, Distances, PIXEL};
use crate::lang::maze::outside::{self, Disc};
use crate::picture::Fidelity;

/// A gap that is narrower than this share of a corridor is a flaw in a wall.
const CRACK: f32 = 1.0 / 8.0;

/// The radius of the disc that finds the outside, in widths of a corridor.
const RADIUS: f32 = 1.5;

/// On an upright grid no corridor is wider than the rest, and a smaller disc gets further into corners.
const UPRIGHT_RADIUS: f32 = 0.75;

/// The fewest squares as wide as a corridor that the floor of a maze has.
const FEWEST_ROOMS: f32 = 8.0;

/// The patches of a tiny picture may lie closer together than this, and so seem to have corridors.
const NARROWEST_TYPICAL: f32 = 5.0;

/// Walls with more gaps to the outside are obstacles in a field.
const MOST_DOORS: usize = 8;

pub(in crate::lang::maze) struct Corridors {
    /// Cracks and the outside are wall.
    pub(in crate::lang::maze) terrain: Raster<Terrain>,
    /// From each pixel to the nearest wall.
    pub(super) clearance: Distances,
    pub(in crate::lang::maze) width: f32,
    /// How many squares of that width the largest floor has.
    pub(in crate::lang::maze::picture) rooms: f32,
    /// The middle of each door, in reading order.
    pub(in crate::lang::maze::picture) doors: Vec<Position>,
    /// The room in the middle of a round maze, if it has one.
    pub(in crate::lang::maze::picture) centre: Option<Position>,
    /// Whether many scraps lie about, as they do where walls are too faint to be read whole.
    pub(in crate::lang::maze::picture) has_broken_walls: bool,
    /// Whether the floor is nearly all connected, and is many corridors and not open ground.
    pub(in crate::lang::maze::picture) is_labyrinth: bool,
}

impl Corridors {
    /// `None` unless the walls enclose a maze.
    pub(in crate::lang::maze::picture) fn of(sketch: &Sketch, fidelity: Fidelity) -> Option<Self> {
        let Sketch { ref regions, ref blobs, width, .. } = *sketch;
        // Compression pricks holes in a thin wall.
        let rounding = if fidelity == Fidelity::Lossy { 0.5 } else { 0.0 };
        let (size, crack) =
            (sketch.terrain.size(), (CRACK * width / 2.0 + rounding) as u16 * PIXEL);
        let is_upright = sketch.scatter.iter().all(|&it| it < width / 3.0);
        let radius = (if is_upright { UPRIGHT_RADIUS } else { RADIUS } * width)
            .min(size.width().min(size.height()) as f32 / 4.0) as u16;
        let disc = Disc { radius: radius * PIXEL, reach: (radius + 1) * PIXEL };
        let inside = outside::inside(&sketch.outline.walls, disc, crack)?;
        let (floor, rooms) = (inside.floor, inside.floor.area as f32 / (width * width));
        (rooms >= FEWEST_ROOMS).then_some(())?;

        let is_dust = |blob: &Blob| (blob.area as f32) < (width / 32.0).powi(2);
        let is_scrap = |blob: &&Blob| {
            !is_dust(blob)
                && (blob.extent() as f32) < width
                && inside.terrain.cell(blob.middle()) == Floor
        };
        let clearance = distance::to_walls(&regions.as_walls(size, |it| !is_dust(&blobs[it])));
        let mut corridors = Self {
            terrain: without_cracks(&inside.terrain, &clearance, crack),
            clearance,
            width,
            rooms,
            doors: Vec::new(),
            centre: None,
            has_broken_walls: blobs.iter().filter(is_scrap).count() as f32 > 8.0 + rooms / 16.0,
            is_labyrinth: rooms >= 2.0 * FEWEST_ROOMS
                && (floor.area as f32) < 4.0 * width * floor.runs as f32
                && inside.is_whole(),
        };
        let doors = inside.doors.into_iter().filter(|it| f32::from(it.1 / PIXEL) >= CRACK * width);
        // An arrow may stand in the door.
        corridors.doors = doors
            .filter_map(|it| corridors.nearest(it.0, f32::from(it.1 / PIXEL / 2) / width))
            .collect();
        corridors.centre = corridors.centre_of(&floor);
        Some(corridors).filter(|it| it.doors.len() <= MOST_DOORS)
    }

    /// Closes the widest gaps, up to a clearance of `most`, that can all be closed with no loss of rooms.
    pub(in crate::lang::maze::picture) fn sealed(mut self, most: u16) -> Self {
        let parts = Parts::of(&self.terrain, self.width);
        let without = |crack| without_cracks(&self.terrain, &self.clearance, crack);
        let mut floors = [most, most / 4 * 3, most / 2].into_iter().map(without);
        if let Some(floor) = floors.find(|it| parts.are_kept_in(&Parts::of(it, self.width))) {
            self.terrain = floor;
        }
        self.doors.retain(|&it| self.terrain.cell(it) != Wall);
        self.centre = self.centre.and_then(|it| self.nearest(it, 0.0));
        self
    }

    /// Whether a pixel is floor, and this share of a corridor's width from any wall.
    fn has_room(&self, share: f32, at: Position) -> bool {
        self.terrain.cell(at) != Wall
            && f32::from(self.clearance.cell(at) / PIXEL) >= share * self.width
    }

    /// The nearest pixel that has such room, within a corridor's width.
    fn nearest(&self, to: Position, share: f32) -> Option<Position> {
        let within =
            |reach| self.terrain.size().around(to, reach).filter(|&at| self.has_room(share, at));
        within(0).next().or_else(|| within(self.width as u32).min_by_key(|at| at.steps_to(to)))
    }

    fn centre_of(&self, floor: &Blob) -> Option<Position> {
        let (middle, [across, down]) = (floor.middle(), floor.sides());
        let has_floor = |shares| {
            let mut near = self.terrain.size().around(floor.at(shares), self.width as u32 / 2);
            near.any(|at| self.terrain.cell(at) != Wall)
        };
        let corners = |inset: f32| {
            [[inset, inset], [inset, 1.0 - inset], [1.0 - inset, inset], [1.0 - inset; 2]]
                .map(has_floor)
        };
        let is_round = 6 * across.abs_diff(down) < across
            && corners(0.05) == [false; 4]
            && corners(0.2) == [true; 4];
        is_round.then(|| self.nearest(middle, 0.4))?
    }

    pub(super) fn is_outside(&self, at: Position) -> bool {
        self.terrain.cell(at) == Wall
            && f32::from(self.clearance.cell(at) / PIXEL) > CRACK * self.width
    }

    /// Where a route starts for an end that is put at `at`: on the floor beside it or, from outside, at
    /// a door nearby.
    pub(in crate::lang::maze) fn entrance(&self, at: Position) -> Option<Position> {
        let door = self.doors.iter().copied().min_by_key(|&it| at.steps_to(it));
        let door_within =
            |widths: f32| door.filter(|it| (at.steps_to(*it) as f32) < widths * self.width);
        if self.is_outside(at) {
            let door = door_within(6.0)?;
            if self.is_in_sight(at, door) {
                return Some(door);
            }
            // A doorway counts as outside if a short wall that stands alone is one of its sides.
            let near = self.terrain.size().around(at, self.width as u32);
            let seen = near.filter(|&it| self.has_room(1.0 / 3.0, it) && self.is_in_sight(at, it));
            seen.min_by_key(|it| it.steps_to(at)).or(Some(door))
        } else {
            self.nearest(at, 0.0).or(door_within(3.0))
        }
    }

    /// The places that may stand in for missing ends: the doors, but for that of a `known` end. A round
    /// maze with one door leads to its centre.
    pub(in crate::lang::maze) fn openings(&self, known: Option<Position>) -> Vec<Vec<Position>> {
        let is_other =
            |door: &Position| known.is_none_or(|it| it.steps_to(*door) as f32 > 2.0 * self.width);
        let mut openings = Vec::from_iter(self.doors.iter().copied().filter(is_other));
        let needs_centre = self.doors.len() == 1 && (known.is_none() || openings.is_empty());
        openings.extend(self.centre.filter(|_| needs_centre));
        if self.doors.len() > 2 {
            Vec::new()
        } else {
            openings.into_iter().map(|it| vec![it]).collect()
        }
    }

    /// Whether the picture may pass as a maze, if nobody has named one, given the length of its route.
    pub(in crate::lang::maze) fn is_typical(&self, route: usize) -> bool {
        self.is_labyrinth
            && self.width >= NARROWEST_TYPICAL
            && !self.has_broken_walls
            && route as f32 > 4.0 * self.width
    }
}

/// The floor that has more `clearance` than `crack`.
fn without_cracks(terrain: &Raster<Terrain>, clearance: &Distances, crack: u16) -> Raster<Terrain> {
    terrain.zip(clearance, |it, clear| if clear > crack { it } else { Wall })
}
