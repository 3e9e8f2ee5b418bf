//! Where a grid of cells lies in the stored image, and which way round.

use crate::diagnostic::{Pixel, Span};
use crate::ir::{Grid, Position, Raster, Size};
use crate::picture::lattice::{Lattice, Rectangle};

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(super) lattice: Lattice,
    pub(super) orientation: Orientation,
}

impl Placement {
    /// How many pixels wide and high a cell is, to one decimal place, unless it is one pixel.
    pub(crate) fn cell_size(self) -> Option<[f64; 2]> {
        let sides = self.lattice.0.map(|axis| (axis.pitch() * 10.0).round() / 10.0);
        Some(sides).filter(|&sides| sides != [1.0; 2])
    }

    /// The size of the grid, the right way round.
    pub(crate) fn size(self) -> Size {
        self.orientation.size_before(self.lattice.size())
    }

    /// Where the cells are of a lattice that counts in these cells, if they are upright.
    pub(super) fn grouped(self, mut lattice: Lattice) -> Option<Self> {
        for (axis, own) in lattice.0.iter_mut().zip(self.lattice.0) {
            axis.start = own.start + axis.start * own.pitch();
            axis.widths = axis.widths.map(|it| it * own.pitch());
        }
        (self.orientation == Orientation::default()).then_some(Self { lattice, ..self })
    }

    /// Where a cell is in the lattice.
    pub(super) fn stored(self, at: Position) -> Position {
        self.orientation.stored(at, self.lattice.size())
    }

    /// Whether the cells are the pixels of an image of this size.
    pub(crate) fn is_identity(self, image: Size) -> bool {
        self.lattice.size() == image && self.orientation == Orientation::default()
    }

    /// The top left pixel of a cell.
    pub(super) fn pixel(self, Pixel { x, y }: Pixel) -> Pixel {
        let Position { x, y } = self.inside(Position { x, y }, 0.0);
        Pixel { x, y }
    }

    pub(crate) fn middle(self, cell: Position) -> Position {
        self.inside(cell, 0.5)
    }

    /// All the pixels of a cell.
    pub(crate) fn area(self, cell: Position) -> Rectangle {
        let (start, end) = (self.inside(cell, 0.0), self.inside(cell, 1.0));
        [start.x..end.x, start.y..end.y]
    }

    fn inside(self, cell: Position, share: f64) -> Position {
        self.lattice.pixel(self.stored(cell), share)
    }
}

/// One of the eight turns and mirrorings, as it was applied to a grid: the axes are swapped first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Orientation {
    swaps_axes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    /// The upright orientation comes first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|it| Self { swaps_axes: it & 4 > 0, flips_x: it & 1 > 0, flips_y: it & 2 > 0 })
    }

    pub(super) fn name(self) -> Option<&'static str> {
        Some(match (self.swaps_axes, self.flips_x, self.flips_y) {
            (false, false, false) => return None,
            (false, true, false) => "a mirroring from left to right",
            (false, false, true) => "a mirroring from top to bottom",
            (false, true, true) => "a half turn",
            (true, true, false) => "a quarter turn clockwise",
            (true, false, true) => "a quarter turn counterclockwise",
            (true, ..) => "a mirroring along a diagonal",
        })
    }

    fn size_before(self, stored: Size) -> Size {
        if self.swaps_axes { stored.transposed() } else { stored }
    }

    /// Where a cell of the original grid is now, in a grid of size `stored`.
    fn stored(self, Position { x, y }: Position, stored: Size) -> Position {
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        let flipped = |at, length: u32, flips| if flips { length - 1 - at } else { at };
        Position {
            x: flipped(x, stored.width(), self.flips_x),
            y: flipped(y, stored.height(), self.flips_y),
        }
    }

    /// The grid as it was before it was turned or mirrored.
    pub(super) fn undo<Cell>(self, stored: &Raster<Cell>) -> Original<'_, Cell> {
        Original { stored, orientation: self }
    }
}

pub(super) struct Original<'r, Cell> {
    stored: &'r Raster<Cell>,
    orientation: Orientation,
}

impl<Cell: Copy + Sync> Original<'_, Cell> {
    pub(super) fn to_raster(&self) -> Raster<Cell> {
        Raster::new(self.size(), self.size().positions().map(|at| self.cell(at)).collect())
    }
}

impl<Cell: Copy + Sync> Grid<Cell> for Original<'_, Cell> {
    fn size(&self) -> Size {
        self.orientation.size_before(self.stored.size())
    }

    #[inline]
    fn cell(&self, at: Position) -> Cell {
        self.stored.cell(self.orientation.stored(at, self.stored.size()))
    }

    fn origin(&self, _: Position) -> Option<Span> {
        None
    }
}
