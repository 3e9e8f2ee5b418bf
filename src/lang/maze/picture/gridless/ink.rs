//! How much ink a pixel has. Light is uneven, so it is compared with the paper near it.

use crate::ir::{Grid, Position, Raster, Size};
use crate::picture::lattice;

/// The paper's brightness is measured in this many blocks along the longer side.
const BLOCKS: u32 = 64;

/// The side of a block.
pub(super) fn block_side(size: Size) -> u32 {
    size.width().max(size.height()).div_ceil(BLOCKS).max(4)
}

/// How many blocks cover a picture.
pub(super) fn in_blocks(size: Size, side: u32) -> Size {
    Size::new(size.width().div_ceil(side), size.height().div_ceil(side))
        .expect("there are no more blocks than pixels")
}

/// The ink of each pixel, in 255ths of the paper's brightness. What is wider than twice `reach` is a shadow.
pub(super) fn of(shades: &Raster<u8>, reach: usize) -> Raster<u8> {
    // The closing alone would take the brightest grains for the paper.
    let paper = against(&closed(shades, reach), &paper(shades), u8::min);
    shades.zip(&paper, in_255ths)
}

/// The ink of each pixel against the paper of its block, which is quicker but takes a shadow's edge for ink.
pub(super) fn rough(shades: &Raster<u8>) -> Raster<u8> {
    against(shades, &paper(shades), in_255ths)
}

fn in_255ths(shade: u8, paper: u8) -> u8 {
    (255.0 * ink_on(paper, shade)) as u8
}

/// The value that this share of `values` does not exceed, or 0 if there are none.
pub(in crate::lang::maze::picture) fn quantile(mut values: Vec<u8>, share: f32) -> u8 {
    let rank = (values.len() as f32 * share) as usize;
    if rank < values.len() { *values.select_nth_unstable(rank).1 } else { 0 }
}

/// What `compare` makes of each pixel's shade and that of its block.
pub(super) fn against<Cell>(
    shades: &Raster<u8>,
    blocks: &Raster<u8>,
    compare: impl Fn(u8, u8) -> Cell,
) -> Raster<Cell> {
    let side = block_side(shades.size()) as usize;
    let mut cells = Vec::with_capacity(shades.size().area());
    for (row, blocks) in shades.rows().zip(blocks.rows().flat_map(|it| vec![it; side])) {
        for (part, &block) in row.chunks(side).zip(blocks) {
            cells.extend(part.iter().map(|&it| compare(it, block)));
        }
    }
    Raster::new(shades.size(), cells)
}

/// Some rows and some columns, from all over a picture.
pub(super) fn some_lines(size: Size) -> impl Iterator<Item = Vec<Position>> {
    let some = |side: u32| (0..side).step_by(2 * (side as usize / 256) + 1);
    let row = move |y| Vec::from_iter((0..size.width()).map(|x| Position { x, y }));
    let column = move |x| Vec::from_iter((0..size.height()).map(|y| Position { x, y }));
    some(size.height()).map(row).chain(some(size.width()).map(column))
}

/// The share of the paper's brightness that a shade lacks.
pub(super) fn ink_on(paper: u8, shade: u8) -> f32 {
    1.0 - f32::from(shade) / f32::from(paper)
}

/// The [brighter shades](upper_mean) of each block.
fn brightest(shades: &Raster<u8>) -> Raster<u8> {
    let side = block_side(shades.size());
    let [across, down] = [shades.size().width(), shades.size().height()];
    let size = in_blocks(shades.size(), side);
    let block = |at: Position| {
        let pixels = |index: u32, end: u32| index * side..end.min((index + 1) * side);
        let rows = lattice::rows(shades, &[pixels(at.x, across), pixels(at.y, down)]);
        upper_mean(&Vec::from_iter(rows).concat())
    };
    Raster::new(size, size.positions().map(block).collect())
}

/// The mean of the brighter shades. The brightest alone would be a grain, or a halo of sharpening.
fn upper_mean(shades: &[u8]) -> u8 {
    let mean_from = |least: u8| {
        let add = |(sum, count): (u64, u64), &it: &u8| {
            (sum + u64::from(it) * u64::from(it >= least), count + u64::from(it >= least))
        };
        let (sum, count) = shades.iter().fold((0, 0), add);
        (sum / count) as u8
    };
    mean_from(mean_from(0))
}

/// The shade that `pick` prefers within `reach` of each cell, across and down.
fn filtered(shades: &Raster<u8>, reach: usize, pick: impl Fn(u8, u8) -> u8) -> Raster<u8> {
    let width = shades.size().width() as usize;
    let (mut cells, mut old, mut done) = (shades.cells().to_vec(), Vec::new(), 0);
    let mut spread = |cells: &mut [u8], by: usize| {
        let rest = cells.len().saturating_sub(by);
        old.clear();
        old.extend_from_slice(cells);
        cells.iter_mut().zip(old.iter().skip(by)).for_each(|(it, &new)| *it = pick(*it, new));
        cells.iter_mut().skip(by).zip(&old[..rest]).for_each(|(it, &new)| *it = pick(*it, new));
    };
    // Each round doubles the reach.
    while done < reach {
        let by = (done + 1).min(reach - done);
        cells.chunks_exact_mut(width).for_each(|row| spread(row, by));
        spread(&mut cells, by * width);
        done += by;
    }
    Raster::new(shades.size(), cells)
}

/// A morphological closing, which drops lines and keeps shadows.
fn closed(shades: &Raster<u8>, reach: usize) -> Raster<u8> {
    filtered(&filtered(shades, reach, u8::max), reach, u8::min)
}

/// The paper's shade in each block.
pub(super) fn paper(shades: &Raster<u8>) -> Raster<u8> {
    let brightest = brightest(shades);
    // What is darker than any shadow is a thick wall.
    let least = brightest.cells().iter().max().map_or(0, |it| it / 2).max(1);
    closed(&brightest, 2).map(|it| it.max(least))
}

/// The mean within `reach` of each pixel, across and down. The pixels at the edges are repeated.
pub(super) fn blurred(shades: &Raster<u8>, reach: usize) -> Raster<u8> {
    let (rows, width) = (Vec::from_iter(shades.rows()), shades.size().width() as usize);
    let row = |y: usize| rows[y.saturating_sub(reach).min(rows.len() - 1)];
    let (side, mut cells) = (2 * reach + 1, Vec::with_capacity(shades.size().area()));
    let (share, mut columns) = (1.0 / (side * side) as f32, vec![0; width]);
    let add = |sums: &mut [i32], row: &[u8], sign: i32| {
        sums.iter_mut().zip(row).for_each(|(sum, &it)| *sum += sign * i32::from(it));
    };
    (0..side).for_each(|y| add(&mut columns, row(y), 1));
    for y in 0..rows.len() {
        let column = |x: usize| i64::from(columns[x.saturating_sub(reach).min(width - 1)]);
        let mut sum: i64 = (0..side).map(column).sum();
        cells.extend((0..width).map(|x| {
            let mean = (sum as f32 * share + 0.5) as u8;
            sum += column(x + side) - column(x);
            mean
        }));
        add(&mut columns, row(y + side), 1);
        add(&mut columns, row(y), -1);
    }
    Raster::new(shades.size(), cells)
}

/// The most ink that some pixels have in each block of a picture.
pub(super) struct Peaks {
    blocks: Raster<u8>,
    side: u32,
}

impl Peaks {
    pub(super) fn of(ink: &Raster<u8>, side: u32, counts: impl Fn(Position) -> bool) -> Self {
        let size = in_blocks(ink.size(), side);
        let mut blocks = Raster::new(size, vec![0; size.area()]);
        for (at, &ink) in ink.size().positions().zip(ink.cells()).filter(|it| *it.1 > 0) {
            let block = Position { x: at.x / side, y: at.y / side };
            if ink > blocks.cell(block) && counts(at) {
                blocks.set(block, ink);
            }
        }
        Self { blocks, side }
    }

    /// The most within two blocks of a pixel.
    pub(super) fn near(&self, Position { x, y }: Position) -> u8 {
        let near = self.blocks.size().around(Position { x: x / self.side, y: y / self.side }, 2);
        near.map(|at| self.blocks.cell(at)).max().unwrap_or(0)
    }
}
