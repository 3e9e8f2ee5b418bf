//! Reads a picture through a grid, and checks every pixel against it.

use super::borders::{Borders, has_thin_walls, is_large};
use super::{Shades, terrain};
use crate::front::maze::Terrain;
use crate::ir::{Grid, Heading, Position, Raster, Size};
use crate::picture::lattice::{self, Rectangle};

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
    pub(super) fn is_sound(&self) -> bool {
        20 * self.mixed.len() <= self.cells.size().area()
    }

    pub(super) fn has_outer_wall(&self) -> bool {
        let border = || self.cells.size().border().map(|at| self.cells.cell(at));
        4 * border().filter(|&cell| cell != Terrain::Wall).count() <= border().count()
    }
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
        for at in size.positions().filter(|at| is_thin && at.x & at.y & 1 == 1) {
            if Heading::ALL.iter().any(|&side| cells.cell(at.step(side)) == Terrain::Floor) {
                cells.set(at, Terrain::Floor);
            }
        }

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
                if pixel == cell || !(column.is_central || row.is_central) {
                    continue;
                }
                // The margin is floor.
                let depth =
                    if pixel == Terrain::Floor { column.depth.min(row.depth) } else { f64::MAX };
                let is_at_border = depth < f64::from(reach[0].max(reach[1]))
                    || has(cells, pixel, column.near, row.near);
                if depth > 0.0
                    && !(is_at_border && has(&self.pixels, cell, around(0, x), around(1, y)))
                {
                    strays[owner] = strays[owner].saturating_add(1);
                }
            }
        }
        strays
    }
}
