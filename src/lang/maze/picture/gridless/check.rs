//! Checks a grid against the pixels, since it misses walls that slant, are broken or are faint.

use super::{Sketch, scatter};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{Floor, Wall};
use crate::lang::maze::picture::plan::Plan;
use crate::lang::maze::picture::spots::Spots;
use crate::picture::lattice::{self, Axis, Lattice};

/// A gap has a faint or broken wall if its contrast is this much more than noise gives the open gaps.
const FAINT: f64 = 12.0;

/// More contrast than noise or a ruling has.
const DARK: f64 = 64.0;

impl Sketch {
    /// Whether ink is drawn in the middle of any room.
    fn has_a_route(&self, Plan { lattice, cells, .. }: &Plan) -> bool {
        let is_room = |at: &Position| at.x % 2 + at.y % 2 == 2 && cells.cell(*at) == Some(Floor);
        let mut middles = cells.size().positions().filter(is_room).map(|at| lattice.pixel(at, 0.5));
        middles.any(|at| self.terrain.size().contains(at) && self.terrain.cell(at) == Wall)
    }

    /// Whether both take the same shade for the walls.
    pub(in crate::lang::maze::picture) fn has_walls_of(&self, plan: &Plan) -> bool {
        self.is_light == plan.tones.is_light()
    }

    /// Whether a wall runs along a gap that `plan` has as open, or an arm of the maze lies outside it.
    pub(in crate::lang::maze::picture) fn contradicts(
        &self,
        plan @ &Plan { lattice, .. }: &Plan,
    ) -> bool {
        let Lattice([columns, rows]) = lattice;
        let is_wall = |at| self.terrain.size().contains(at) && self.terrain.cell(at) == Wall;
        let crosses_a_wall = |Position { x, y }, along| {
            // From the middle of the room before the gap to that of the room after it.
            let pixels = |axis: Axis, cell: u32| {
                let (share, reach) =
                    if cell.is_multiple_of(2) { (0.5, axis.pitch()) } else { (along, 0.0) };
                (axis.place(cell, share) - reach) as u32..=(axis.place(cell, share) + reach) as u32
            };
            let line =
                pixels(rows, y).flat_map(|y| pixels(columns, x).map(move |x| Position { x, y }));
            let line =
                Vec::from_iter(line.map(|at| !self.terrain.size().contains(at) || is_wall(at)));
            // A hairline among thick walls is a route.
            let least = (columns.widths[0] / 2.0).max(1.0) as usize;
            matches!(&line[..], [false, between @ .., false] if between.iter().filter(|&&it| it).count() >= least)
        };
        let slants = self.scatter.iter().any(|&it| it > scatter::UPRIGHT);
        let is_shut = |at| [0.2, 0.5, 0.8].iter().all(|&it| crosses_a_wall(at, it));
        let is_cropped = (0..2).any(|it| {
            let (axis, side) = (lattice.0[it], self.outline.longest.sides()[it]);
            f64::from(side) > axis.place(axis.cells, 0.0) - axis.start + 3.0 * axis.pitch()
        });
        self.outline.is_notched && is_cropped
            || slants
                && lattice.has_thin_lines()
                && !self.has_a_route(plan)
                && plan.open_gaps().any(is_shut)
    }

    /// The open gaps that have a broken wall, and those that have clearly more ink than the rest, with the darkest first.
    pub(in crate::lang::maze::picture) fn faint_walls(
        self,
        plan: &Plan,
        spots: &Spots,
    ) -> [Vec<Position>; 2] {
        let can_tell =
            plan.lattice.has_thin_lines() && self.has_walls_of(plan) && !self.has_a_route(plan);
        let Some(mut shades) = self.shades.filter(|_| can_tell) else { return Default::default() };
        spots.near(shades.size(), 2).for_each(|at| shades.set(at, u8::MAX));
        let shades = shades.map(|it| [it]);
        let mut gaps = Vec::from_iter(
            plan.open_gaps().filter_map(|at| Some((contrast(&shades, plan.lattice, at)?, at))),
        );
        gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [high, low] = [1, 3].map(|it| gaps.get(gaps.len() * it / 4).map_or(0.0, |it| it.0));
        let bar = (high + 2.0 * (high - low) + FAINT).min(DARK);
        [DARK, bar].map(|bar| gaps.iter().take_while(|it| it.0 > bar).map(|it| it.1).collect())
    }
}

/// By how many shades an inner gap's darkest line is darker than both its rooms.
fn contrast(shades: &Raster<[u8; 1]>, Lattice(axes): Lattice, at: Position) -> Option<f64> {
    let (across, cell) = (usize::from(at.y.is_multiple_of(2)), [at.x, at.y]);
    (1..axes[across].cells - 1).contains(&cell[across]).then_some(())?;
    let mean = |line: u32| {
        let mut part = [0, 1].map(|it| axes[it].around(cell[it], 0.5, 0.3));
        part[across] = line..line + 1;
        f64::from(lattice::mean(shades, part)[0])
    };
    let darkest =
        |cell, reach| axes[across].around(cell, 0.5, reach).map(mean).fold(255.0, f64::min);
    Some(
        darkest(cell[across] - 1, 0.2).min(darkest(cell[across] + 1, 0.2))
            - darkest(cell[across], 0.5),
    )
}
