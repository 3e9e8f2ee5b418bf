//! Cuts the picture into bands, each when the one before it is done.
//!
//! A taller band has more paths to choose from but takes little more of the program, so bands are
//! as tall as the rest of the program allows. Every band leaves room for a plain serpentine of what
//! remains, and one that cannot is tried again at half the height.

use std::iter;

use super::band::{Band, Gate};
use super::pace::Pace;
use super::sweep::Sweep;
use super::trail::Trail;
use crate::ir::{Balanced, Heading, Position, Size};
use crate::picture::Pixels;

/// Twice this saves under 1% of the change, and takes twice the time.
const TALLEST: usize = 128;

/// A band is crossed from top to bottom for free only if there are commands to place on the way.
const COMMANDS_PER_ROW: usize = 8;

/// The start of the next band.
struct Front {
    picture: Size,
    corner: Position,
    forward: Heading,
    placed: usize,
    /// The commands still to place.
    left: usize,
}

/// A whole path, unless the search loses its way.
pub(super) fn plough(program: &Balanced, pixels: Pixels<'_>) -> Option<Trail> {
    let mut trail = Trail::new(program.clone(), pixels.size);
    let mut sweep = Sweep::new(program.ops(), pixels);
    let mut front = Front {
        picture: pixels.size,
        corner: Position::TOP_LEFT,
        forward: Heading::East,
        placed: 0,
        left: program.ops().len(),
    };
    loop {
        let gate = if front.corner.y == 0 { Gate::Forward(0) } else { Gate::Down };
        let halved = |&rows: &usize| (rows > 1).then_some(rows / 2);
        let (band, end) = iter::successors(Some(front.tallest()), halved).find_map(|rows| {
            let band = front.band(rows);
            let end = sweep.cross(gate, &front.pace(band), &mut trail);
            Some((band, end?))
        })?;
        if end.leaves_picture {
            return Some(trail);
        }
        front.corner = band.position(band.columns - 1, band.rows);
        front.forward = front.forward.reversed();
        (front.placed, front.left) = (end.placed, program.ops().len() - end.placed);
    }
}

/// How many commands a hundred columns of a band take at little extra cost.
fn rate(rows: usize) -> usize {
    match rows {
        ..=2 => 85,
        3 => 90,
        4..8 => 115,
        _ => 140,
    }
}

impl Front {
    fn width(&self) -> usize {
        self.picture.width() as usize
    }

    fn rows_left(&self) -> usize {
        (self.picture.height() - self.corner.y) as usize
    }

    /// The columns from here to the edge ahead.
    fn reach(&self) -> usize {
        let x = self.corner.x as usize;
        if self.forward == Heading::East { self.width() - x } else { x + 1 }
    }

    /// The columns that the rest of the program takes in bands this tall.
    fn length(&self, rows: usize) -> usize {
        (self.left * 100).div_ceil(rate(rows))
    }

    /// Whether the last band turned before it got to the edge.
    fn is_homeward(&self) -> bool {
        self.reach() < self.width()
    }

    fn tallest(&self) -> usize {
        let most = (self.left / COMMANDS_PER_ROW).clamp(4, TALLEST).min(self.rows_left());
        let fits = |&rows: &usize| self.bands_left(rows) * rows <= self.rows_left();
        (2..=most).rev().find(fits).unwrap_or(1)
    }

    /// How many bands this tall it takes to finish near an edge of the picture.
    fn bands_left(&self, rows: usize) -> usize {
        let whole = self.length(rows).div_ceil(self.width());
        let is_along_an_edge = self.corner.y == 0 || rows == self.rows_left();
        if self.is_homeward() || (whole <= 1 && is_along_an_edge) { 1 } else { whole.max(2) }
    }

    /// A path that ends in the middle of the picture pays for a long way out. So the last two bands
    /// share what is left: one goes out half its length, and the other comes back to the edge.
    fn band(&self, rows: usize) -> Band {
        let turns_early = self.bands_left(rows) == 2 && 2 * rows <= self.rows_left();
        let half = self.length(rows) / 2 + 2;
        let columns = if turns_early { half.min(self.reach()) } else { self.reach() };
        Band { corner: self.corner, forward: self.forward, columns, rows }
    }

    fn pace(&self, band: Band) -> Pace {
        let rows_below = self.rows_left() - band.rows;
        let is_outward = band.columns < self.reach();
        let is_exact = self.is_homeward() || is_outward;
        let bands =
            if is_exact { self.bands_left(band.rows) } else { self.rows_left() / band.rows };
        // The next row is only as long as this band, unless this one ends at an edge.
        let next_row = if is_outward { band.columns } else { self.width() };
        let room_below = match rows_below.checked_sub(1) {
            Some(further) => {
                next_row.saturating_sub(2) + further * self.width().saturating_sub(2) + 1
            }
            None => 0,
        };
        Pace {
            band,
            start: self.placed,
            goal: self.placed + self.left.div_ceil(bands),
            minimum: self.placed + self.left.saturating_sub(room_below),
            is_exact,
            has_next: rows_below > 0,
        }
    }
}
