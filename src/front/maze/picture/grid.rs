//! Finds the cells of a maze that is drawn larger than a pixel a cell.
//!
//! Equal cells are looked for as enlarged Brainloller's are, and walls and rooms of two sizes by
//! their [edges](super::edges). Each grid is then checked against every pixel, and the coarsest one
//! that fits is taken.

use std::ops::Range;

use super::edges::Edges;
use super::{HALF, Shades, terrain};
use crate::driver::CellSize;
use crate::front::maze::Terrain;
use crate::ir::{Grid, Position, Raster, Size};
use crate::picture::lattice::{self, Axis, Lattice, Rectangle};

/// The places at which the cells along one side start, and where the last ends, in pixels.
#[derive(Clone, PartialEq)]
pub(super) struct Borders(Vec<f64>);

impl From<Axis> for Borders {
    fn from(Axis { margin, pitch, cells }: Axis) -> Self {
        Self((0..=cells).map(|cell| margin + pitch * f64::from(cell)).collect())
    }
}

impl Borders {
    fn cells(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    fn width(&self, cell: u32) -> f64 {
        self.0[cell as usize + 1] - self.0[cell as usize]
    }

    pub(super) fn core(&self, cell: u32) -> Range<u32> {
        Axis { margin: self.0[cell as usize], pitch: self.width(cell), cells: 1 }.core(0)
    }

    /// The mean widths of the walls' cells, which are the even ones, and of the rooms'.
    fn widths(&self) -> [f64; 2] {
        [0, 1].map(|first| {
            let cells = (first.min(self.cells() - 1)..self.cells()).step_by(2);
            cells.clone().map(|cell| self.width(cell)).sum::<f64>() / cells.count() as f64
        })
    }

    /// How far rounding and smoothing may move an edge, in pixels.
    fn reach(&self) -> f64 {
        let [wall, room] = self.widths();
        let side = wall.max(room);
        (side / 3.0).min(1.0 + side / 10.0).min(3.0)
    }

    fn pixels(&self, cell: u32) -> Range<u32> {
        let [start, end] = [cell, cell + 1].map(|it| self.0[it as usize].round() as u32);
        start..end
    }

    fn owners(&self, pixels: Range<u32>) -> Vec<Owner> {
        let reach = self.reach();
        let cell =
            |place: f64| self.0[1..self.0.len() - 1].partition_point(|&it| it <= place) as u32;
        let owner = |place: f64| {
            let [cell, near @ ..] = [0.0, -reach, reach].map(|it| cell(place + it));
            let off_centre = (place - self.0[cell as usize] - self.width(cell) / 2.0).abs();
            Owner { cell, near, is_central: off_centre <= 0.5 + self.width(cell) / 6.0 }
        };
        pixels.map(|at| owner(f64::from(at) + 0.5)).collect()
    }
}

/// The cell that a column or a row of pixels lies in.
struct Owner {
    cell: u32,
    /// The first and the last cell that may colour it.
    near: [u32; 2],
    /// Whether it is in about the middle third.
    is_central: bool,
}

/// A grid laid over a picture.
pub(super) struct Fit {
    pub(super) borders: [Borders; 2],
    pub(super) cells: Raster<Terrain>,
    /// The shade in the middle of each.
    shades: Raster<u8>,
    /// The cells that hold pixels of the other terrain, further in than smoothing explains.
    pub(super) mixed: Vec<usize>,
}

impl Fit {
    /// Each cell's shade, if it is large or is the darkest.
    pub(super) fn plain_shades(&self) -> impl Iterator<Item = Option<u8>> + Clone {
        let darkest = self.shades.cells().iter().min();
        let plain = move |at| {
            Some(self.shades.cell(at))
                .filter(|it| is_large(&self.borders, at) || Some(it) == darkest)
        };
        let size = self.shades.size();
        (0..size.height())
            .flat_map(move |y| (0..size.width()).map(move |x| plain(Position { x, y })))
    }

    /// A few mixed cells are marks, such as an arrow at the start.
    fn is_sound(&self) -> bool {
        20 * self.mixed.len() <= self.cells.size().area()
    }

    fn has_outer_wall(&self) -> bool {
        let border = || self.cells.size().border().map(|at| self.cells.cell(at));
        4 * border().filter(|&cell| cell != Terrain::Wall).count() <= border().count()
    }
}

/// Whether a cell has pixels that its neighbours do not colour.
fn is_large([columns, rows]: &[Borders; 2], at: Position) -> bool {
    columns.width(at.x).min(rows.width(at.y)) >= 6.0
}

fn has_thin_walls(borders: &[Borders; 2]) -> bool {
    borders.iter().map(Borders::widths).all(|[wall, room]| wall < 0.6 * room)
}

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

/// A picture under one threshold.
struct Ink<'s> {
    shades: &'s Shades,
    threshold: u8,
    pixels: Raster<Terrain>,
    /// What lies inside the margin.
    area: Rectangle,
}

impl<'s> Ink<'s> {
    fn new(shades: &'s Shades, threshold: u8) -> Option<Self> {
        let pixels = shades.map_ref(|&[shade]| terrain(shade, threshold));
        let is_floor = |at| pixels.cell(at) == Terrain::Floor;
        let area = lattice::inside_border(pixels.size(), |mut line| (&mut line).all(is_floor))?;
        Some(Self { shades, threshold, pixels, area })
    }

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
        for (share, pitch) in [0.0, 0.06, 0.25].into_iter().flat_map(|it| [(it, asked), (it, None)])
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
        let (most, is_exact) = (3 * area(&first.borders), first.mixed.is_empty());
        let rivals = grids.take_while(|grid| !is_exact && area(grid) <= most).filter_map(sound);
        [first].into_iter().chain(rivals).min_by_key(|fit| fit.mixed.len())
    }

    fn sample(&self, borders: [Borders; 2]) -> Fit {
        let [columns, rows] = &borders;
        let size = Size::new(columns.cells(), rows.cells()).expect("a cell has a pixel or more");
        let middle =
            |at: Position| lattice::mean(self.shades, [columns.core(at.x), rows.core(at.y)])[0];
        let shades = Raster::new(size, size.positions().map(middle).collect());
        // Lines may stop short of a post, and nothing shows a post that no wall touches.
        let is_thin = has_thin_walls(&borders);
        let is_post = |at: Position| is_thin && (at.x | at.y).is_multiple_of(2);
        let cell = |at: Position| match [columns.pixels(at.x), rows.pixels(at.y)] {
            _ if is_post(at) => Terrain::Wall,
            // The middle of a large cell may hold a mark.
            pixels if is_large(&borders, at) => self.majority(pixels),
            _ => terrain(shades.cell(at), self.threshold),
        };
        let cells = Raster::new(size, size.positions().map(cell).collect());

        let strays = self.strays(&borders, &cells);
        let is_mixed = |&at: &Position| {
            let side = columns.width(at.x).max(rows.width(at.y));
            !is_post(at)
                && f64::from(strays[size.index(at)])
                    > (side / 3.0).floor().min(1.0 + side / 8.0).min(200.0)
        };
        let mixed = size.positions().filter(is_mixed).map(|at| size.index(at)).collect();
        Fit { borders, cells, shades, mixed }
    }

    fn majority(&self, [columns, rows]: Rectangle) -> Terrain {
        let (area, rows) = (
            columns.len() * rows.len(),
            self.pixels.rows().skip(rows.start as usize).take(rows.len()),
        );
        let pixels =
            rows.flat_map(|row| row.iter().skip(columns.start as usize).take(columns.len()));
        if 2 * pixels.filter(|&&it| it == Terrain::Wall).count() > area {
            Terrain::Wall
        } else {
            Terrain::Floor
        }
    }

    /// For each cell, how many of its pixels have the other terrain. Smoothing explains those in its
    /// corners, and those that are beside an edge both of the grid and of the picture.
    fn strays(&self, borders: &[Borders; 2], cells: &Raster<Terrain>) -> Vec<u8> {
        let [columns, rows] = [0, 1].map(|axis| borders[axis].owners(self.area[axis].clone()));
        let reach = borders.each_ref().map(|it| it.reach().ceil() as u32);
        let around = |axis: usize, at: u32| {
            [at.saturating_sub(reach[axis]), (at + reach[axis]).min(self.area[axis].end - 1)]
        };
        let has =
            |grid: &Raster<Terrain>, terrain, [left, right]: [u32; 2], [top, bottom]: [u32; 2]| {
                (top..=bottom)
                    .any(|y| (left..=right).any(|x| grid.cell(Position { x, y }) == terrain))
            };
        let mut strays = vec![0u8; cells.size().area()];
        for (y, row) in self.area[1].clone().zip(rows) {
            for (x, column) in self.area[0].clone().zip(&columns) {
                let owner = cells.size().index(Position { x: column.cell, y: row.cell });
                let (pixel, cell) = (self.pixels.cell(Position { x, y }), cells.cells()[owner]);
                let is_excused = || {
                    has(cells, pixel, column.near, row.near)
                        && has(&self.pixels, cell, around(0, x), around(1, y))
                };
                if pixel != cell && (column.is_central || row.is_central) && !is_excused() {
                    strays[owner] = strays[owner].saturating_add(1);
                }
            }
        }
        strays
    }
}
