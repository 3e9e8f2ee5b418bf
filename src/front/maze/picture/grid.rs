//! Finds the cells of a maze that is drawn larger than a pixel a cell.
//!
//! Equal cells are looked for as enlarged Brainloller's are, and walls and rooms of two sizes by
//! their [edges](super::edges). The coarsest grid that [fits](super::fit) is taken.

use super::borders::{Borders, has_thin_walls};
use super::edges::Edges;
use super::fit::{Fit, Ink};
use super::{HALF, Shades};
use crate::driver::CellSize;
use crate::front::maze::Terrain;
use crate::ir::{Grid, Raster};
use crate::picture::lattice::{self, Axis, Lattice, Rectangle};

/// Whether a fair share of the runs of floor are one cell long.
fn has_narrow_corridors(cells: &Raster<Terrain>) -> bool {
    let runs = || {
        cells
            .rows()
            .flat_map(|row| row.split(|&it| it == Terrain::Wall))
            .filter(|it| !it.is_empty())
    };
    10 * runs().filter(|run| run.len() == 1).count() >= runs().count()
}

pub(super) fn find(shades: &Shades, size: CellSize, threshold: Option<u8>) -> Option<Fit> {
    let faint = threshold.is_none().then(|| faint_threshold(shades)).flatten();
    let thin = faint.and_then(|faint| Ink::new(shades, faint)).and_then(|ink| {
        ink.coarsest(ink.walls_and_rooms(size).into_iter().filter(has_thin_walls).collect())
    });
    thin.or_else(|| Ink::new(shades, threshold.unwrap_or(HALF))?.fit(size))
}

/// A smoothed line of one pixel may be nowhere half as dark as its ink. If most of what is drawn is
/// that faint, this is a threshold that keeps it.
fn faint_threshold(shades: &Shades) -> Option<u8> {
    let mut counts = [0usize; 256];
    shades.cells().iter().for_each(|&[shade]| counts[usize::from(shade)] += 1);
    let paper = (HALF..=u8::MAX).max_by_key(|&shade| counts[usize::from(shade)])?;
    let contrast = paper.checked_sub(counts.iter().position(|&count| count > 0)? as u8)?;
    let darker = |than: u8| counts[..usize::from(than)].iter().sum::<usize>();
    let [faint, solid] = [contrast / 5, contrast - contrast / 4].map(|it| paper - it);
    (contrast >= 64 && 3 * darker(solid.min(HALF / 2)) < 2 * darker(faint)).then_some(faint)
}

impl Ink<'_> {
    fn fit(mut self, size: CellSize) -> Option<Fit> {
        let equal = |lattice: Lattice| lattice.0.map(Borders::from);
        let tiled = |area: &Rectangle, sides: [f64; 2]| {
            let axis = |axis: usize| {
                let cells = (area[axis].len() as f64 / sides[axis]).round() as u32;
                Axis::spanning(&area[axis], cells.clamp(1, area[axis].len() as u32))
            };
            equal(Lattice([0, 1].map(axis)))
        };
        let mut grids = self.walls_and_rooms(size);
        let fit = match size {
            CellSize::Auto => {
                // A line that happens to repeat is no sign of an enlargement.
                let is_likely =
                    |it: &Lattice| it.0.iter().all(|it| it.pitch == 1.0 || it.pitch > 1.4);
                let lattices = Lattice::candidates(self.shades, &self.area).into_iter();
                grids.extend(lattices.filter(is_likely).map(equal));
                self.coarsest(grids)?
            }
            CellSize::Pixels(side) => {
                let asked = self.sample(tiled(&self.area, [side; 2]));
                let other = (!asked.mixed.is_empty()).then(|| self.coarsest(grids)).flatten();
                other.filter(|it| it.mixed.len() < asked.mixed.len()).unwrap_or(asked)
            }
        };
        // Around a level with no outer wall, a margin of whole cells is floor.
        let whole = lattice::whole(self.pixels.size());
        if fit.has_outer_wall() || self.area == whole {
            return Some(fit);
        }
        self.area = whole;
        let wider = self.sample(tiled(&self.area, fit.borders.each_ref().map(|it| it.widths()[0])));
        let is_aligned = |axis: usize| {
            let is_shared =
                |place: &f64| wider.borders[axis].0.iter().any(|it| (it - place).abs() < 1.0);
            [fit.borders[axis].0[0], fit.borders[axis].0[fit.borders[axis].cells() as usize]]
                .iter()
                .all(is_shared)
        };
        let is_as_good = is_aligned(0) && is_aligned(1) && wider.mixed.len() <= fit.mixed.len();
        Some(if is_as_good { wider } else { fit })
    }

    /// Grids in which walls and rooms take turns.
    fn walls_and_rooms(&self, size: CellSize) -> Vec<[Borders; 2]> {
        let edges = Edges::of(&self.pixels, &self.area);
        let asked = if let CellSize::Pixels(side) = size { Some(side) } else { None };
        // A size may be from wall to wall, or be that of a room alone.
        let is_as_asked = |borders: &Borders| {
            let [wall, room] = borders.widths();
            asked.is_none_or(|side| (0.9 * room..1.1 * (wall + room)).contains(&side))
        };
        let mut grids = Vec::new();
        // Short edges may be walls, or only marks and rounded ends.
        for (share, pitch) in
            [0.0, 0.06, 0.25, 0.5].into_iter().flat_map(|it| [(it, asked), (it, None)])
        {
            let axes = edges.each_ref().map(|it| it.walls_and_rooms(share, pitch).map(Borders));
            if let [Some(columns), Some(rows)] = axes {
                let grid = [columns, rows];
                grids.extend(
                    Some(grid).filter(|it| it.iter().all(is_as_asked) && !grids.contains(it)),
                );
            }
        }
        grids
    }

    /// Every finer grid fits too, so one is better only if it is hardly finer and fits more closely.
    fn coarsest(&self, mut grids: Vec<[Borders; 2]>) -> Option<Fit> {
        let area =
            |[columns, rows]: &[Borders; 2]| columns.cells() as usize * rows.cells() as usize;
        grids.sort_by_key(area);
        // Cells of a few pixels fit any picture, even one whose real cells were missed.
        let is_only_pixels = |fit: &Fit| {
            fit.borders.iter().any(|it| it.widths().iter().all(|&width| width < 4.0))
                && !has_narrow_corridors(&fit.cells)
        };
        let sound =
            |grid| Some(self.sample(grid)).filter(|it| it.is_sound() && !is_only_pixels(it));
        let mut grids = grids.into_iter();
        let first = grids.find_map(sound)?;
        let (most, is_exact) = (3 * area(&first.borders) / 2, first.mixed.is_empty());
        let rivals = grids.take_while(|grid| !is_exact && area(grid) <= most).filter_map(sound);
        [first].into_iter().chain(rivals).min_by_key(|fit| fit.mixed.len())
    }
}
