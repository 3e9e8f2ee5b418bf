//! Where the cells of an enlarged grid lie in a picture: its margin and its pitch.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::ir::{Grid, Position, Raster, Size};

/// The pitch is not looked for along more pixels than this, since the search takes quadratic time.
const LONGEST_SIDE: u32 = 16_384;

/// The most cells a side that the search for a pitch tries, unless the enlargement is sharp.
const MOST_CELLS: u32 = 1024;

/// Evenly spaced cells along one side of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    /// Where the first cell starts, in pixels.
    pub(crate) margin: f64,
    /// From one cell to the next, in pixels. The pitch need not be whole.
    pub(crate) pitch: f64,
    pub(crate) cells: u32,
}

impl Axis {
    pub(crate) fn spanning(pixels: &Range<u32>, cells: u32) -> Self {
        Self { margin: pixels.start.into(), pitch: pixels.len() as f64 / f64::from(cells), cells }
    }

    /// The pixel at a distance in cells from the start.
    pub(crate) fn pixel(self, cells: f64) -> u32 {
        (self.margin + self.pitch * cells) as u32
    }

    /// Where the centre of a pixel is, in cells from the start.
    fn place(self, pixel: u32) -> f64 {
        (f64::from(pixel) + 0.5 - self.margin) / self.pitch
    }

    /// Each pixel, and the cell that it lies in.
    fn owners(self) -> Vec<(u32, u32)> {
        let length = (self.pitch * f64::from(self.cells)).round() as u32;
        let pixels = self.pixel(0.0)..self.pixel(0.0) + length;
        pixels.map(|pixel| (pixel, (self.place(pixel) as u32).min(self.cells - 1))).collect()
    }

    /// Each pixel, and the two cells between whose centres it lies.
    fn between(self) -> Vec<(u32, [u32; 2])> {
        let cells =
            |pixel| [-0.5, 0.5].map(|it| ((self.place(pixel) + it) as u32).min(self.cells - 1));
        let inner = self.pixel(0.5)..self.pixel(f64::from(self.cells) - 0.5) + 1;
        inner.map(|pixel| (pixel, cells(pixel))).collect()
    }

    /// The middle of a cell, which smoothing and compression change least.
    pub(crate) fn core(self, cell: u32) -> Range<u32> {
        let reach = (0.15 - 0.5 / self.pitch).max(0.0);
        let [first, last] = [-reach, reach].map(|it| self.pixel(f64::from(cell) + 0.5 + it));
        first..last + 1
    }
}

/// Columns and rows of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice(pub(crate) [Axis; 2]);

/// The columns and the rows of some pixels. Neither is empty.
pub(crate) type Rectangle = [Range<u32>; 2];

pub(crate) fn whole(size: Size) -> Rectangle {
    [0..size.width(), 0..size.height()]
}

impl Lattice {
    /// Squares of this side, which tile `area`.
    pub(crate) fn tiling(area: &Rectangle, side: u32) -> Self {
        Self(area.each_ref().map(|pixels| Axis::spanning(pixels, pixels.len() as u32 / side)))
    }

    /// The cell that holds the middle of a cell of `other`, which lies over the same picture.
    pub(crate) fn cell_under(self, other: Self, at: Position) -> Option<Position> {
        let along = |axis: usize, cell: u32| {
            let place = self.0[axis].place(other.0[axis].pixel(f64::from(cell) + 0.5));
            (0.0..f64::from(self.0[axis].cells)).contains(&place).then_some(place as u32)
        };
        Some(Position { x: along(0, at.x)?, y: along(1, at.y)? })
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.0[0].cells, self.0[1].cells).expect("a cell has a pixel or more")
    }

    /// What `cell` makes of the middle pixels of each cell of the lattice.
    pub(crate) fn sample<Cell>(self, cell: impl Fn(Rectangle) -> Cell) -> Raster<Cell> {
        let [across, down] = self.0;
        let cells = self.size().positions().map(|at| cell([across.core(at.x), down.core(at.y)]));
        Raster::new(self.size(), cells.collect())
    }

    /// Whether the picture could be made by blending `cells`, its sample. If the lattice is too
    /// coarse, some lines of pixels have colours that no cell near them has.
    pub(crate) fn explains(self, picture: &Raster<[u8; 3]>, cells: &Raster<[u8; 3]>) -> bool {
        /// More than lossy compression adds, and less than half the range.
        const SLACK: u8 = 96;
        let [columns, rows] = self.0.map(Axis::between);
        let (mut by_column, mut by_row) = (vec![0; columns.len()], vec![0; rows.len()]);
        for (in_row, &(y, down)) in by_row.iter_mut().zip(&rows) {
            for (in_column, &(x, across)) in by_column.iter_mut().zip(&columns) {
                let near = down.map(|y| across.map(|x| cells.cell(Position { x, y })));
                let is_stray =
                    (0..3).zip(picture.cell(Position { x, y })).any(|(channel, value)| {
                        let near = || near.as_flattened().iter().map(|colour| colour[channel]);
                        near().all(|it| it.saturating_add(SLACK) < value)
                            || near().all(|it| it.saturating_sub(SLACK) > value)
                    });
                *in_row += usize::from(is_stray);
                *in_column += usize::from(is_stray);
            }
        }
        let are_few = |strays: &[usize], length: usize| strays.iter().all(|&it| it <= length / 10);
        are_few(&by_column, rows.len()) && are_few(&by_row, columns.len())
    }

    /// How far the pixels are from the colours of their own cells, in all.
    pub(crate) fn misfit(self, picture: &Raster<[u8; 3]>, cells: &Raster<[u8; 3]>) -> u64 {
        let [columns, rows] = self.0.map(Axis::owners);
        let error = |&(x, across): &_, &(y, down): &_| {
            let pair =
                [picture.cell(Position { x, y }), cells.cell(Position { x: across, y: down })];
            let [pixel, cell] = pair.map(|colour| colour.map(i32::from));
            square(difference(pixel, cell))
        };
        rows.iter().flat_map(|row| columns.iter().map(|column| error(column, row))).sum()
    }

    /// The ways in which `area` may be an enlarged grid. Only the cells' content shows which is
    /// right.
    pub(crate) fn candidates<const N: usize>(
        picture: &Raster<[u8; N]>,
        area: &Rectangle,
    ) -> Vec<Self> {
        let mut found = vec![Self::tiling(area, 1)];
        if area.iter().all(|pixels| pixels.len() <= LONGEST_SIDE as usize) {
            let profiles = [0, 1].map(|axis| Profile::along(axis, picture, area));
            for fit in [Profile::by_edges, Profile::by_kinks, Profile::by_repeats] {
                let lattice = fit(&profiles[0]).zip(fit(&profiles[1])).map(|it| Self(it.into()));
                found.extend(lattice.filter(|lattice| !found.contains(lattice)));
            }
        }
        found
    }
}

pub(crate) fn mean<const N: usize>(
    picture: &Raster<[u8; N]>,
    [columns, rows]: Rectangle,
) -> [u8; N] {
    let (mut sums, count) = ([0; N], (columns.len() * rows.len()) as u64);
    for at in rows.flat_map(|y| columns.clone().map(move |x| Position { x, y })) {
        sums.iter_mut().zip(picture.cell(at)).for_each(|(sum, value)| *sum += u64::from(value));
    }
    sums.map(|sum| ((sum + count / 2) / count) as u8)
}

/// A picture without the plain rows and columns at its edges, or `None` if all are plain.
pub(crate) fn inside_border(
    size: Size,
    is_plain: impl Fn(&mut dyn ExactSizeIterator<Item = Position>) -> bool,
) -> Option<Rectangle> {
    let trim = |mut lines: Range<u32>, is_plain: &dyn Fn(u32) -> bool| {
        let first = lines.find(|&line| !is_plain(line))?;
        Some(first..lines.rfind(|&line| !is_plain(line)).unwrap_or(first) + 1)
    };
    let [columns, rows] = whole(size);
    let rows = trim(rows, &|y| is_plain(&mut columns.clone().map(|x| Position { x, y })))?;
    let columns = trim(columns, &|x| is_plain(&mut rows.clone().map(|y| Position { x, y })))?;
    Some([columns, rows])
}

/// How the colours change along one axis, taken over all the lines that run along it.
struct Profile {
    pixels: Range<u32>,
    /// The size of the step from each pixel to the next.
    steps: Vec<f64>,
    /// The size of the change from each step to the next.
    kinks: Vec<f64>,
}

impl Profile {
    fn along<const N: usize>(axis: usize, picture: &Raster<[u8; N]>, area: &Rectangle) -> Self {
        let pixels = area[axis].clone();
        let (mut steps, mut kinks) = (vec![0; pixels.len() - 1], vec![0; pixels.len() - 1]);
        for line in area[1 - axis].clone() {
            let colour = |along| {
                let (x, y) = if axis == 0 { (along, line) } else { (line, along) };
                picture.cell(Position { x, y }).map(i32::from)
            };
            let (mut last, mut last_step) = (colour(pixels.start), [0; N]);
            for (index, next) in pixels.clone().skip(1).map(colour).enumerate() {
                let step = difference(next, last);
                steps[index] += square(step);
                kinks[index] += square(difference(step, last_step));
                (last, last_step) = (next, step);
            }
        }
        let roots = |sums: Vec<u64>| sums.into_iter().map(|sum| (sum as f64).sqrt()).collect();
        Self { pixels, steps: roots(steps), kinks: roots(kinks) }
    }

    /// Sharp or gently smoothed cells change most where they meet.
    fn by_edges(&self) -> Option<Axis> {
        self.periodic(&self.steps, 1.0, 0.0)
    }

    /// Single pixels that were interpolated in straight lines bend only at their centres.
    fn by_kinks(&self) -> Option<Axis> {
        self.periodic(&self.kinks, 0.5, 0.5)
    }

    /// The fewest cells that put the peaks of `signal` at `phase` within each, and little elsewhere.
    /// The signal's first value is at `offset` pixels.
    fn periodic(&self, signal: &[f64], offset: f64, phase: f64) -> Option<Axis> {
        const STEPS: usize = 256;
        let cosine: Vec<_> = (0..STEPS).map(|at| (TAU * at as f64 / STEPS as f64).cos()).collect();
        // Each period counts its best match less its worst mismatch, so that many small peaks in
        // their places outweigh a few large ones.
        let fit = |cells: u32| -> f64 {
            let pitch = Axis::spanning(&self.pixels, cells).pitch;
            let index =
                |place: f64| (((place + phase) * pitch - offset).ceil() as usize).min(signal.len());
            let period = |peak: u32| {
                let indices = index(f64::from(peak) - 0.5)..index(f64::from(peak) + 0.5);
                let floor = signal[indices.clone()].iter().copied().fold(f64::MAX, f64::min);
                let weighed = indices.map(|at| {
                    let place = (at as f64 + offset) / pitch - phase + 1.0;
                    (signal[at] - floor) * cosine[(place * STEPS as f64) as usize % STEPS]
                });
                let (best, worst) = weighed.fold((0.0, 0.0), |(a, b), it| (it.max(a), it.min(b)));
                best + worst
            };
            (0..=cells).map(period).sum()
        };
        let counts = 2..=MOST_CELLS.min(self.pixels.len() as u32 / 2);
        let fits: Vec<_> = counts.map(|it| (it, fit(it))).collect();
        let best = fits.iter().map(|&(_, fit)| fit).fold(0.0, f64::max);
        // Every multiple of the right count fits too. Where edges are few, some lower counts nearly do.
        let fewest = fits.iter().find(|&&(_, fit)| best > 0.0 && fit >= 0.8 * best);
        let octave = fits.iter().filter(|it| fewest.is_some_and(|least| 4 * it.0 <= 7 * least.0));
        // One cell has no peaks inside, so it fits if nothing else does.
        let cells = octave.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |&(cells, _)| cells);
        Some(Axis::spanning(&self.pixels, cells))
    }

    /// An enlargement that only repeats lines has every edge in its exact place, even at a pitch
    /// of less than two. Some programs round to find the line to repeat, and others truncate.
    fn by_repeats(&self) -> Option<Axis> {
        let length = self.pixels.len() as u64;
        let edges: Vec<u64> = (1..length).filter(|&at| self.steps[at as usize - 1] > 0.0).collect();
        let tries = (edges.len() as u64 + 1..=length).flat_map(|cells| [(cells, 1), (cells, 0)]);
        let (cells, halves) = { tries }.find(|&(cells, halves)| {
            let place = |pixel: u64| (2 * pixel + halves) * cells;
            // A pixel whose centre is exactly on an edge may have gone to either side.
            let has_edge = |at| (place(at - 1) - halves) / (2 * length) < place(at) / (2 * length);
            edges.iter().copied().all(has_edge)
        })?;
        let axis = Axis::spanning(&self.pixels, cells as u32);
        Some(Axis { margin: axis.margin + if halves == 0 { 0.499 } else { 0.0 }, ..axis })
    }
}

fn difference<const N: usize>(a: [i32; N], b: [i32; N]) -> [i32; N] {
    std::array::from_fn(|channel| a[channel] - b[channel])
}

fn square<const N: usize>(colour: [i32; N]) -> u64 {
    colour.iter().map(|channel| channel * channel).sum::<i32>() as u64
}
