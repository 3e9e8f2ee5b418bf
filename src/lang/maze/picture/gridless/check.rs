//! Checks a grid against the pixels, since it misses walls that slant, are broken or are faint.

use super::ink::quantile;
use super::{Corridors, Faint, Sketch, scatter};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::Wall;
use crate::lang::maze::picture::plan::Plan;
use crate::lang::maze::picture::spots::Spots;
use crate::picture::Fidelity;
use crate::picture::lattice::{self, Axis, Lattice};

/// A gap has a faint or broken wall if its contrast is this much more than noise gives the open gaps.
const FAINT: u8 = 12;

/// The share of a gap that a faint wall must darken.
const PALE: f32 = 0.85;

/// More contrast than noise or a ruling has.
const DARK: u8 = 64;

/// In fewer pixels, the blur of its posts gives an open gap the ink of a faint wall.
const NARROWEST_ROOM: f64 = 7.0;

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

    /// The open gaps that have clearly more ink than the rest, each with that ink, and the palest first.
    pub(in crate::lang::maze::picture) fn faint_walls(
        mut self,
        plan: &Plan,
        spots: &Spots,
        fidelity: Fidelity,
    ) -> Vec<(u8, Position)> {
        let can_tell =
            plan.lattice.has_thin_lines() && self.has_walls_of(plan) && !self.has_a_route(plan);
        let Some(shades) = self.shades.as_mut().filter(|_| can_tell) else { return Vec::new() };
        spots.near(shades.size(), 2).for_each(|at| shades.set(at, u8::MAX));
        let mut all = Vec::from_iter(
            plan.open_gaps().filter_map(|at| Some((contrasts(shades, plan.lattice, at)?, at))),
        );
        all.sort_by_key(|it| line(it.1));
        let mut gaps = Vec::new();
        for line in all.chunk_by(|a, b| line(a.1) == line(b.1)) {
            // A wall has a gap somewhere, so the ink that all gaps of a line have is a crease's.
            let shared = |row: usize| line.iter().map(|it| it.0[row]).min().unwrap_or(0);
            let crease = Vec::from_iter((0..line[0].0.len()).map(shared));
            let own =
                |inks: &[u8]| inks.iter().zip(&crease).map(|(ink, crease)| ink - crease).max();
            gaps.extend(line.iter().filter_map(|(inks, at)| Some((own(inks)?, *at))));
        }
        gaps.sort_by_key(|it| it.0);
        let bar =
            gaps.get(gaps.len() / 2).map_or(0, |it| it.0).saturating_mul(3).saturating_add(FAINT);
        gaps.retain(|it| it.0 > bar.min(DARK));
        // A crease that slants runs along only some gaps of a line.
        let may_be_creased = gaps.first().is_some_and(|it| it.0 <= DARK);
        let corridors = may_be_creased.then(|| Corridors::of(&self, fidelity)).flatten();
        if let Some(faint) = corridors.and_then(|it| Faint::of(self, &it, spots, fidelity)) {
            gaps.retain(|&(ink, at)| ink > DARK || !faint.is_creased(plan.lattice.pixel(at, 0.5)));
        }
        gaps
    }
}

/// The axis across which a gap's wall would lie, and its place on that axis.
fn line(gap: Position) -> (usize, u32) {
    if gap.y.is_multiple_of(2) { (1, gap.y) } else { (0, gap.x) }
}

/// By how many shades each row of pixels along an inner gap is darker than both its rooms.
fn contrasts(shades: &Raster<u8>, Lattice(axes): Lattice, at: Position) -> Option<Vec<u8>> {
    let (across, cell) = (line(at).0, [at.x, at.y]);
    (1..axes[across].cells - 1).contains(&cell[across]).then_some(())?;
    let pixels = |row: u32| {
        let mut part = [0, 1].map(|it| axes[it].around(cell[it], 0.5, 0.3));
        part[across] = row..row + 1;
        Vec::from_iter(lattice::rows(shades, &part)).concat()
    };
    let rows = |cell, reach| axes[across].around(cell, 0.5, reach).map(pixels);
    let room = |cell| quantile(rows(cell, 0.3).map(|it| quantile(it, PALE)).collect(), 0.5);
    let paper = room(cell[across] - 1).min(room(cell[across] + 1));
    // A broken wall is dark from one of its posts, and a faint one all along. A mark or a JPEG's ringing is neither.
    let contrast = |row: Vec<u8>| {
        let ink = |shade: &u8| usize::from(paper.saturating_sub(*shade));
        let mean = row.iter().map(ink).sum::<usize>() / row.len().max(1);
        let at_posts = row.first().map(ink).max(row.last().map(ink)).unwrap_or(0);
        if mean > DARK.into() && at_posts >= mean {
            mean as u8
        } else if axes[1 - across].widths[1] >= NARROWEST_ROOM {
            paper.saturating_sub(quantile(row, PALE))
        } else {
            0
        }
    };
    Some(rows(cell[across], 0.5).map(contrast).collect())
}
