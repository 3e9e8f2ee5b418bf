//! Checks a grid against the pixels, since it misses walls that slant.

use super::{Sketch, scatter};
use crate::ir::{Grid, Position};
use crate::lang::maze::Terrain::Wall;
use crate::lang::maze::picture::plan::Plan;
use crate::picture::lattice::{Axis, Lattice};

impl Sketch {
    /// Whether ink is drawn from the middle of a room to that of the next.
    fn has_a_route(&self, plan: &Plan) -> bool {
        let is_inked = |cell| {
            let at = plan.lattice.pixel(cell, 0.5);
            plan.cells.size().contains(cell)
                && self.terrain.size().contains(at)
                && self.terrain.cell(at) == Wall
        };
        plan.open_gaps().any(|gap| is_inked(gap) && Plan::beside(gap).into_iter().all(is_inked))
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
}
