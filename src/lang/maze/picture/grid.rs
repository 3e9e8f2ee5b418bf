//! Finds the cells of a maze that is drawn larger than a pixel a cell.
//!
//! Evenly spaced cells are looked for as enlarged Brainloller's are. Uneven cells, and walls and
//! rooms of two sizes, are found by their [edges](super::edges). The coarsest grid that
//! [fits](super::fit) is taken.

use super::borders::{Borders, has_thin_walls};
use super::edges::{Edges, Walls, looks_enlarged};
use super::fit::{Fit, Ink};
use super::{HALF, Shades};
use crate::ir::{Grid, Raster};
use crate::lang::maze::Terrain;
use crate::lang::maze::options::CellSize;
use crate::picture::lattice::{self, Axis, Lattice, Rectangle};

/// How long an edge must be to count, as shares of the longest. Short edges may be walls, or only
/// marks and rounded ends.
const SHARES: [f64; 4] = [0.0, 0.06, 0.25, 0.5];

/// Whether a fair share of the runs of floor are one cell long.
fn has_narrow_corridors(cells: &Raster<Terrain>) -> bool {
    let runs = || {
        cells
            .rows()
            .flat_map(|row| row.split(|&it| it == Terrain::Wall))
            .filter(|it| !it.is_empty())
    };
    6 * runs().filter(|run| run.len() == 1).count() >= runs().count()
}

pub(super) fn find(shades: &Shades, size: CellSize, threshold: Option<u8>) -> Option<Fit> {
    let faint = threshold.is_none().then(|| faint_thresholds(shades)).flatten();
    let thin = faint.into_iter().flatten().filter_map(|it| Ink::new(shades, it)).find_map(|ink| {
        ink.coarsest(
            walls_and_rooms(&ink.edges(), size).into_iter().filter(has_thin_walls).collect(),
        )
    });
    thin.or_else(|| Ink::new(shades, threshold.unwrap_or(HALF))?.fit(size))
}

/// A smoothed line of one pixel may be nowhere half as dark as its ink. If most of what is drawn is
/// that faint, these are thresholds that keep it.
fn faint_thresholds(shades: &Shades) -> Option<[u8; 2]> {
    let mut counts = [0usize; 256];
    shades.cells().iter().for_each(|&[shade]| counts[usize::from(shade)] += 1);
    let paper = (HALF..=u8::MAX).max_by_key(|&shade| counts[usize::from(shade)])?;
    let contrast = paper.checked_sub(counts.iter().position(|&count| count > 0)? as u8)?;
    let darker = |than: u8| counts[..usize::from(than)].iter().sum::<usize>();
    let [faint, firmer, solid] =
        [contrast / 5, contrast / 3, contrast - contrast / 4].map(|it| paper - it);
    (contrast >= 64 && 3 * darker(solid.min(HALF / 2)) < 2 * darker(faint))
        .then_some([faint, firmer])
}

/// The grid that `places` finds across and down.
fn both<T>(
    [across, down]: &[T; 2],
    places: impl Fn(&T) -> Option<Vec<f64>>,
) -> Option<[Borders; 2]> {
    Some([places(across)?, places(down)?].map(Borders))
}

fn is_squarish([columns, rows]: &[Borders; 2]) -> bool {
    (0.67..1.5).contains(&(columns.pitch() / rows.pitch()))
}

/// Grids in which walls and rooms take turns.
fn walls_and_rooms(edges: &[Edges; 2], size: CellSize) -> Vec<[Borders; 2]> {
    let asked = if let CellSize::Pixels(side) = size { Some(side) } else { None };
    // A size may be from wall to wall, or be a room's width alone.
    let is_as_asked = |borders: &Borders| {
        let [wall, room] = borders.widths();
        asked.is_none_or(|side| {
            [room, wall + room].iter().any(|it| (it - side).abs() <= (0.06 * side).max(0.3))
        })
    };
    let mut grids = Vec::new();
    for walls in SHARES.into_iter().filter_map(|share| Walls::of(edges, share)) {
        let find = |pitch| both(&walls, |it| it.borders(pitch));
        let found = find(None).map(|grid| {
            // A side with no inner wall does not show its pitch, so its rooms are taken to be square.
            if grid.iter().all(|it| it.cells() != 3) {
                return grid;
            }
            let [across, down] = grid.each_ref().map(|it| it.widths().iter().sum::<f64>());
            find(Some(across.min(down))).unwrap_or(grid)
        });
        for grid in asked.and_then(|side| find(Some(side))).into_iter().chain(found) {
            if grid.iter().all(is_as_asked) && !grids.contains(&grid) {
                grids.push(grid);
            }
        }
    }
    grids
}

impl Ink<'_> {
    fn edges(&self) -> [Edges; 2] {
        Edges::of(&self.pixels, &self.area)
    }

    fn fit(self, size: CellSize) -> Option<Fit> {
        let edges = self.edges();
        let mut grids = walls_and_rooms(&edges, size);
        if let CellSize::Pixels(side) = size {
            return Some(self.of_size(side, grids));
        }
        let uneven =
            SHARES.into_iter().filter_map(|share| both(&edges, |it| it.equal_cells(share)));
        // Rounding is too large a part of a smaller cell.
        grids.extend(uneven.filter(|grid| grid.iter().all(|it| it.pitch() >= 5.0)));
        let lattices = Lattice::candidates(self.shades, &self.area);
        grids.extend(lattices.into_iter().map(|it| it.0.map(Borders::from)));
        // A line that happens to repeat is no sign of an enlargement.
        grids.retain(|grid| grid.iter().all(|it| it.pitch() == 1.0 || it.pitch() > 1.4));
        self.coarsest(grids)
    }

    /// Squares of this side, unless one of `grids` fits better.
    fn of_size(mut self, side: f64, grids: Vec<[Borders; 2]>) -> Fit {
        let squares = |area: &Rectangle| {
            area.each_ref().map(|pixels| {
                let cells = (pixels.len() as f64 / side).round() as u32;
                Borders::from(Axis::spanning(pixels, cells.clamp(1, pixels.len() as u32)))
            })
        };
        let asked = self.sample(squares(&self.area));
        let other = (asked.misfit > 0.0).then(|| self.coarsest(grids)).flatten();
        let fit = other.filter(|it| it.rank() < asked.rank() || !asked.is_sound()).unwrap_or(asked);

        // Around a level with no outer wall, a margin of whole cells is floor.
        let margins = fit.margins(self.pixels.size());
        let is_whole = |&margin: &f64| (margin - side * (margin / side).round()).abs() < 0.9;
        if fit.has_outer_wall() || !margins.iter().all(is_whole) {
            return fit;
        }
        self.area = lattice::whole(self.pixels.size());
        let whole = self.sample(squares(&self.area));
        if whole.mixed.len() <= fit.mixed.len() { whole } else { fit }
    }

    /// Every finer grid fits too. So a closer fit is better only if its grid is hardly finer, or if
    /// the coarse grid's cells are far from square.
    fn coarsest(&self, mut grids: Vec<[Borders; 2]>) -> Option<Fit> {
        let area =
            |[columns, rows]: &[Borders; 2]| columns.cells() as usize * rows.cells() as usize;
        grids.sort_by_key(area);
        grids.dedup();
        // Cells of a few pixels fit any picture, even one whose real cells were missed.
        let is_only_pixels = |fit: &Fit| {
            let is_under =
                |side| fit.borders.iter().any(|it| it.widths().iter().all(|&width| width < side));
            // A few rows may repeat by chance.
            let is_large = fit.borders.iter().all(|it| it.cells() > 48);
            let is_like_a_maze = || is_squarish(&fit.borders) && has_narrow_corridors(&fit.cells);
            (is_under(4.0) && !is_like_a_maze())
                || (is_under(1.4) && is_large && looks_enlarged(&fit.cells))
        };
        let sound =
            |grid| Some(self.sample(grid)).filter(|it| it.is_sound() && !is_only_pixels(it));
        let mut grids = grids.into_iter();
        let first = grids.find_map(sound)?;
        let growth = if is_squarish(&first.borders) { 3 } else { 16 };
        let (most, is_exact) = (growth * area(&first.borders) / 2, first.misfit == 0.0);
        let rivals = grids.take_while(|grid| !is_exact && area(grid) <= most).filter_map(sound);
        [first].into_iter().chain(rivals).min_by_key(Fit::rank)
    }
}
