//! Draws a route of pixels, which hugs the walls, into the middle of its corridors.
//!
//! The line is an elastic band: its own tension straightens it, and the walls push it away. A point
//! moves only if both its segments stay clear, so the band never crosses a wall.

use super::Corridors;
use crate::ir::scene::{Point, distance as length, towards};
use crate::ir::{Grid, Position};
use crate::lang::maze::{Terrain, distance};

const ROUNDS: usize = 32;

/// Between two walls that touch at their corners, the clearance is half a pixel.
const LEAST_CLEARANCE: f32 = 0.6;

impl Corridors {
    /// The line along `route`, and how wide it may be drawn.
    pub(in crate::lang::maze) fn line(
        &self,
        route: impl Iterator<Item = Position>,
    ) -> (Vec<Point>, f32) {
        let pixels = Vec::from_iter(route.map(Position::point));
        let rough = Field { corridors: self, level: self.width / 2.0 };
        let band = rough.settled(pixels);
        // The band now shows how wide the route's own corridors are.
        let mut rooms = Vec::from_iter(band.iter().map(|&it| rough.room(it)));
        let usual = *rooms.select_nth_unstable_by(band.len() / 2, f32::total_cmp).1;
        let fine = Field { level: usual.max(1.0), ..rough };
        let band = fine.settled(band);
        // An end may be anywhere, even against a wall.
        let ends = [band[0], band[band.len() - 1]];
        let inner = band.iter().filter(|&&it| ends.iter().all(|&end| length(it, end) > self.width));
        let narrowest = inner.map(|&it| fine.room(it)).fold(usual, f32::min);
        (band, (1.6 * narrowest - 1.0).min(usual / 2.0).max(1.0))
    }

    /// Whether `to` is floor, with no wall on the straight way there.
    pub(super) fn is_in_sight(&self, from: Position, to: Position) -> bool {
        Field { corridors: self, level: self.width }.is_clear(from.point(), to.point())
    }
}

/// The push of the walls.
struct Field<'c> {
    corridors: &'c Corridors,
    /// Further from a wall than this there is none, so that the band goes straight past a fork.
    level: f32,
}

impl Field<'_> {
    fn settled(&self, mut band: Vec<Point>) -> Vec<Point> {
        for _ in 0..ROUNDS {
            band = self.respaced(&band);
            for index in 1..band.len() - 1 {
                band[index] = self.relaxed([band[index - 1], band[index], band[index + 1]]);
            }
        }
        band
    }

    fn room(&self, point: Point) -> f32 {
        distance::at(&self.corridors.clearance, point).min(self.level)
    }

    fn is_clear(&self, from: Point, to: Point) -> bool {
        let mut done = 0.0;
        while done < 1.0 {
            let room = self.room(towards(from, to, done));
            if room < LEAST_CLEARANCE {
                return false;
            }
            done += (room / 2.0).max(0.25) / length(from, to);
        }
        let pixel = Position { x: to[0] as u32, y: to[1] as u32 };
        self.room(to) >= LEAST_CLEARANCE
            && self.corridors.terrain.size().contains(pixel)
            && self.corridors.terrain.cell(pixel) != Terrain::Wall
    }

    /// The points lie closer together where the walls are near.
    fn respaced(&self, band: &[Point]) -> Vec<Point> {
        let mut spaced = vec![band[0]];
        for (index, &point) in band.iter().enumerate().skip(1) {
            let last = spaced[spaced.len() - 1];
            let spacing = (0.7 * self.room(point)).max(1.0);
            let is_needless =
                |&next: &Point| length(last, next) < spacing && self.is_clear(last, next);
            if length(last, point) > 1.2 * spacing {
                spaced.push(towards(last, point, 0.5));
            } else if band.get(index + 1).is_some_and(is_needless) {
                continue;
            }
            spaced.push(point);
        }
        spaced
    }

    fn relaxed(&self, [before, point, after]: [Point; 3]) -> Point {
        let taut = towards(point, towards(before, after, 0.5), 0.6);
        let (span, reach) = (length(before, after).max(0.01), 0.8 * self.room(taut));
        let normal = [before[1] - after[1], after[0] - before[0]].map(|it| it / span);
        let aside = |by: f32| [taut[0] + by * normal[0], taut[1] + by * normal[1]];
        let moved = aside(0.3 * (self.room(aside(reach)) - self.room(aside(-reach))));
        if self.is_clear(before, moved) && self.is_clear(after, moved) { moved } else { point }
    }
}
