//! Reads a picture through a grid, and checks every pixel against the grid.

use std::ops::Range;

use super::borders::{Borders, has_thin_walls, is_large, wall_share};
use super::{Shades, terrain};
use crate::ir::{Grid, Heading, Position, Raster, Size};
use crate::lang::maze::Terrain;
use crate::picture::lattice::{self, Rectangle};

/// A grid laid over a picture.
pub(super) struct Fit {
    pub(super) borders: [Borders; 2],
    pub(super) cells: Raster<Terrain>,
    /// The shade in the middle of each cell.
    shades: Raster<u8>,
    /// The cells that hold pixels of the other terrain, further in than smoothing explains.
    pub(super) mixed: Vec<usize>,
    /// The share of the pixels that differ from their cells, even at an edge.
    pub(super) misfit: f64,
}

impl Fit {
    /// Each cell's shade, if smoothing has not changed it or it is the darkest.
    pub(super) fn plain_shades(&self, picture: &Shades) -> Vec<Option<u8>> {
        let (darkest, is_thin) = (self.shades.cells().iter().min(), has_thin_walls(&self.borders));
        let is_pixels = self.borders.iter().all(|it| it.pitch() == 1.0);
        let is_flat = |at: Position, shade: u8| {
            let [columns, rows] = [self.borders[0].pixels(at.x), self.borders[1].pixels(at.y)];
            let mut pixels =
                rows.clone().flat_map(|y| columns.clone().map(move |x| Position { x, y }));
            columns.len().min(rows.len()) > 1
                && pixels.all(|at| picture.size().contains(at) && picture.cell(at) == [shade])
        };
        let plain = |(at, &shade): (Position, &u8)| {
            let is_plain = (!is_thin || is_room(at))
                && (is_pixels || is_large(&self.borders, at) || is_flat(at, shade));
            (is_plain || Some(&shade) == darkest).then_some(shade)
        };
        self.shades.size().positions().zip(self.shades.cells()).map(plain).collect()
    }

    /// A few mixed cells are marks, such as an arrow at the start. In small cells nearly every pixel is
    /// at an edge, so only the misfit tells.
    pub(super) fn is_sound(&self) -> bool {
        20 * self.mixed.len() <= self.cells.size().area()
            && self.misfit < 0.2
            && (!has_thin_walls(&self.borders) || self.walls_part_rooms())
    }

    /// The lower the rank, the closer the fit.
    pub(super) fn rank(&self) -> (usize, bool) {
        (self.mixed.len(), self.misfit > 0.0)
    }

    /// The blurred rims of large blocks look like thin walls too, but have no floor on one side.
    fn walls_part_rooms(&self) -> bool {
        let rows = || self.cells.rows().skip(1).step_by(2);
        let is_dividing =
            |cells: &&[_; 3]| **cells == [Terrain::Floor, Terrain::Wall, Terrain::Floor];
        let dividing =
            rows().flat_map(|row| row[1..].array_windows().step_by(2)).filter(is_dividing);
        let filled =
            rows().flat_map(|row| row[1..].iter().step_by(2)).filter(|&&it| it == Terrain::Wall);
        filled.count() <= 4 * dividing.count()
    }

    /// What the grid leaves out on each side of the picture, in pixels.
    pub(super) fn margins(&self, picture: Size) -> [f64; 4] {
        let [columns, rows] = self.borders.each_ref().map(|it| &it.0);
        let after = |places: &[f64], side: u32| f64::from(side) - places[places.len() - 1];
        [columns[0], rows[0], after(columns, picture.width()), after(rows, picture.height())]
    }

    pub(super) fn has_outer_wall(&self) -> bool {
        let border = || self.cells.size().border().map(|at| self.cells.cell(at));
        4 * border().filter(|&cell| cell != Terrain::Wall).count() <= border().count()
    }
}

fn is_room(at: Position) -> bool {
    at.x & at.y & 1 == 1
}

/// A picture under one threshold.
pub(super) struct Ink<'s> {
    pub(super) shades: &'s Shades,
    threshold: u8,
    pub(super) pixels: Raster<Terrain>,
    /// What lies inside the margin.
    pub(super) area: Rectangle,
}

impl<'s> Ink<'s> {
    pub(super) fn new(shades: &'s Shades, threshold: u8) -> Option<Self> {
        let pixels = shades.map_ref(|&[shade]| terrain(shade, threshold));
        let is_floor = |at| pixels.cell(at) == Terrain::Floor;
        let area = lattice::inside_border(pixels.size(), |mut line| (&mut line).all(is_floor))?;
        Some(Self { shades, threshold, pixels, area })
    }

    pub(super) fn sample(&self, borders: [Borders; 2]) -> Fit {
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
        let mut cells = Raster::new(size, size.positions().map(cell).collect());
        // A dark room that has a way in holds a mark.
        let has_rooms = wall_share(&borders) < 0.9;
        for at in size
            .positions()
            .filter(|&at| has_rooms && is_room(at) && (is_thin || is_large(&borders, at)))
        {
            if Heading::ALL.iter().any(|&side| cells.cell(at.step(side)) == Terrain::Floor) {
                cells.set(at, Terrain::Floor);
            }
        }

        let (strays, misfit) = self.strays(&borders, &cells);
        let is_mixed = |&at: &Position| {
            let [width, height] = [columns.width(at.x), rows.width(at.y)];
            let excused = (1.0 + width.max(height) / 8.0).min(width * height / 8.0).min(200.0);
            !is_post(at) && f64::from(strays[size.index(at)]) > excused
        };
        let mixed = size.positions().filter(is_mixed).map(|at| size.index(at)).collect();
        Fit { borders, cells, shades, mixed, misfit }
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
    /// corners, and those that are beside an edge both of the grid and of the picture. Also the misfit.
    fn strays(&self, borders: &[Borders; 2], cells: &Raster<Terrain>) -> (Vec<u8>, f64) {
        let [columns, rows] = [0, 1].map(|axis| borders[axis].owners(self.area[axis].clone()));
        let has = |grid: &Raster<Terrain>, terrain, columns: &Range<u32>, rows: &Range<u32>| {
            rows.clone().any(|y| columns.clone().any(|x| grid.cell(Position { x, y }) == terrain))
        };
        // A light margin has been cut off, but a dark one cannot be told from the outer wall.
        let is_framed = self.pixels.size().border().all(|at| self.pixels.cell(at) == Terrain::Wall);
        let margin = if is_framed { Terrain::Wall } else { Terrain::Floor };
        let (mut strays, mut differing) = (vec![0u8; cells.size().area()], 0u32);
        for (y, row) in self.area[1].clone().zip(rows) {
            for (x, column) in self.area[0].clone().zip(&columns) {
                let owner = cells.size().index(Position { x: column.cell, y: row.cell });
                let (pixel, cell) = (self.pixels.cell(Position { x, y }), cells.cells()[owner]);
                let is_margin = pixel == margin && (column.is_at_margin || row.is_at_margin);
                let is_dark_margin =
                    is_framed && pixel == margin && (column.is_outside || row.is_outside);
                differing += u32::from(pixel != cell && !is_dark_margin);
                if pixel == cell || is_dark_margin || !(column.is_central || row.is_central) {
                    continue;
                }
                let is_expected = is_margin || has(cells, pixel, &column.cells, &row.cells);
                if !(is_expected && has(&self.pixels, cell, &column.pixels, &row.pixels)) {
                    strays[owner] = strays[owner].saturating_add(1);
                }
            }
        }
        (strays, f64::from(differing) / (self.area[0].len() * self.area[1].len()) as f64)
    }
}
