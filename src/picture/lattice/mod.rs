//! Where the cells of an enlarged grid lie in a picture. Every reader of pictures finds its grid
//! here: by the [spacing](comb) of its edges or, where pixels are exact, by the [lines that
//! repeat](mod@repeats).

mod comb;
mod find;
mod repeats;

pub(crate) use find::{alternating, equal};
pub(crate) use repeats::{cut_squares, repeats};

use std::ops::Range;

use super::Rgb;
use crate::ir::{Grid, Position, Raster, Size};

/// The most evidence that a lattice has. Only its cells' content can say more.
const SURE: f64 = 12.0;

/// The cells along one side of a picture. They may reach a little beyond it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    /// Where the first cell starts, in pixels.
    pub(crate) start: f64,
    /// How wide the even cells are and the odd ones, in pixels. They need not be whole.
    pub(crate) widths: [f64; 2],
    pub(crate) cells: u32,
}

impl Axis {
    pub(crate) fn spanning(pixels: &Range<u32>, cells: u32) -> Self {
        let pitch = pixels.len() as f64 / f64::from(cells);
        Self { start: pixels.start.into(), widths: [pitch; 2], cells }
    }

    pub(crate) fn pitch(self) -> f64 {
        self.widths[0].midpoint(self.widths[1])
    }

    pub(crate) fn width(self, cell: u32) -> f64 {
        self.widths[cell as usize % 2]
    }

    /// The place that lies this share of the way across a cell.
    pub(crate) fn place(self, cell: u32, share: f64) -> f64 {
        let before =
            self.widths[0] * f64::from(cell.div_ceil(2)) + self.widths[1] * f64::from(cell / 2);
        self.start + before + self.width(cell) * share
    }

    /// The cell that a place lies in, if any.
    pub(crate) fn cell_at(self, place: f64) -> Option<u32> {
        let even = 2 * ((place - self.start) / (2.0 * self.pitch())) as u32;
        let cell = even + u32::from(place >= self.place(even, 1.0));
        (place >= self.start && cell < self.cells).then_some(cell)
    }

    /// The pixels around the place that [`Self::place`] gives, within `reach` as a share of the cell.
    pub(crate) fn around(self, cell: u32, share: f64, reach: f64) -> Range<u32> {
        let reach = (reach - 0.5 / self.width(cell)).max(0.0);
        self.place(cell, share - reach) as u32..self.place(cell, share + reach) as u32 + 1
    }

    /// A few pixels that are surely the cell's own and are little smoothed: at its start for -1, its
    /// middle for 0, and its end for 1.
    pub(crate) fn near(self, cell: u32, offset: f64) -> Range<u32> {
        self.around(cell, 0.5 + offset * (0.5 - 1.2 / self.width(cell)).clamp(0.0, 0.3), 0.08)
    }

    /// With so many more cells before and after. An even number go before, unless the cells are equal.
    pub(crate) fn widened(self, [before, after]: [u32; 2]) -> Self {
        let start = self.start - f64::from(before) * self.pitch();
        Self { start, cells: before + self.cells + after, ..self }
    }

    /// Some of the cells.
    pub(crate) fn part(self, cells: Range<u32>) -> Self {
        let widths = [cells.start, cells.start + 1].map(|cell| self.width(cell));
        Self { start: self.place(cells.start, 0.0), widths, cells: cells.len() as u32 }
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
    /// A cell for each pixel of `area`.
    pub(crate) fn pixels(area: &Rectangle) -> Self {
        Self(area.each_ref().map(|pixels| Axis::spanning(pixels, pixels.len() as u32)))
    }

    /// Whether a cell is a pixel.
    pub(crate) fn is_pixels(self) -> bool {
        self.0.iter().flat_map(|axis| axis.widths).all(|width| (width - 1.0).abs() < 0.01)
    }

    /// Whether the even columns and rows are clearly thinner than the odd ones.
    pub(crate) fn has_thin_lines(self) -> bool {
        self.0.iter().all(|it| it.widths[0] < 0.7 * it.widths[1])
    }

    /// How far the cells are from square: 1 if they are twice as long as wide.
    pub(crate) fn stretch(self) -> f64 {
        (self.0[0].pitch() / self.0[1].pitch()).log2().abs()
    }

    /// The same cells in a picture that is `side` times as large.
    pub(crate) fn scaled(self, side: u32) -> Self {
        let scale = |it: f64| it * f64::from(side);
        Self(self.0.map(|it| Axis { start: scale(it.start), widths: it.widths.map(scale), ..it }))
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.0[0].cells, self.0[1].cells).expect("a cell has a pixel or more")
    }

    /// The pixel that lies this share of the way across and down a cell.
    pub(crate) fn pixel(self, Position { x, y }: Position, share: f64) -> Position {
        Position { x: self.0[0].place(x, share) as u32, y: self.0[1].place(y, share) as u32 }
    }

    pub(crate) fn map<Cell>(self, cell: impl FnMut(Position) -> Cell) -> Raster<Cell> {
        Raster::new(self.size(), self.size().positions().map(cell).collect())
    }

    /// The middles of the cells that `picture` would have beside these, in two lines on each side.
    pub(crate) fn surroundings(self, picture: &Raster<Rgb>) -> impl Iterator<Item = Vec<Rgb>> {
        (0..2).flat_map(move |axis| {
            let (wider, side) =
                (self.0[axis].widened([2, 2]), whole(picture.size())[axis].end.into());
            let lines = [0, 1, wider.cells - 2, wider.cells - 1].map(|it| wider.part(it..it + 1));
            let shown = lines.into_iter().filter(move |it| (0.0..side).contains(&it.place(0, 0.5)));
            let line = move |it| Self(if axis == 0 { [it, self.0[1]] } else { [self.0[0], it] });
            shown.map(move |it| line(it).sample(picture, 0.0).cells().to_vec())
        })
    }

    /// The mean of each cell, within `reach` of its middle as a share of the cell.
    pub(crate) fn sample<const N: usize>(
        self,
        picture: &Raster<[u8; N]>,
        reach: f64,
    ) -> Raster<[u8; N]> {
        if self == Self::pixels(&whole(picture.size())) {
            return picture.map_ref(|&it| it);
        }
        self.map(|at| {
            mean(picture, [self.0[0].around(at.x, 0.5, reach), self.0[1].around(at.y, 0.5, reach)])
        })
    }
}

/// For an area that is all beyond the picture, its outermost pixels count.
pub(crate) fn mean<const N: usize>(picture: &Raster<[u8; N]>, area: Rectangle) -> [u8; N] {
    let clip = |pixels: &Range<u32>, side: u32| pixels.start.min(side - 1)..pixels.end.min(side);
    let area = [clip(&area[0], picture.size().width()), clip(&area[1], picture.size().height())];
    let count = (area[0].len() * area[1].len()) as u64;
    let mut sums = [count / 2; N];
    for pixel in rows(picture, &area).flatten() {
        sums.iter_mut().zip(pixel).for_each(|(sum, &it)| *sum += u64::from(it));
    }
    sums.map(|sum| (sum / count) as u8)
}

/// A picture without the rows and columns at its edges that are all border, or `None` if all are.
pub(crate) fn inside_border(size: Size, is_border: impl Fn(Position) -> bool) -> Option<Rectangle> {
    inside_lines(size, |mut line| (&mut line).all(&is_border))
}

/// The same, for a border that is known by whole rows and columns.
pub(crate) fn inside_lines(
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

/// The rows of an area.
pub(crate) fn rows<'p, Cell: Copy + Sync>(
    picture: &'p Raster<Cell>,
    [columns, rows]: &Rectangle,
) -> impl Iterator<Item = &'p [Cell]> + Clone + use<'p, Cell> {
    let (width, columns) =
        (picture.size().width() as usize, columns.start as usize..columns.end as usize);
    rows.clone().map(move |y| &picture.cells()[y as usize * width..][columns.clone()])
}
