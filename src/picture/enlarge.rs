//! A picture at a larger size, made a row at a time.

use std::mem;
use std::num::NonZero;

use super::{Fault, Header, Picture, Rows, Stream};
use crate::diagnostic::Error;
use crate::ir::Size;

#[derive(Clone, Copy)]
enum Resampling {
    Nearest,
    Bilinear,
}

/// The smaller picture. Only the last two rows that were read are kept.
struct Original {
    header: Header,
    rows: Stream,
    /// The last even row and the last odd one.
    kept: [Vec<u8>; 2],
    next_row: u64,
}

struct Enlarged {
    original: Original,
    size: Size,
    resampling: Resampling,
    next_row: u64,
}

impl Picture {
    /// Enlarges the picture smoothly, as suits a photo.
    pub(crate) fn grown(self, size: Size) -> Self {
        self.enlarged(size, Resampling::Bilinear)
    }

    /// Makes each pixel a square that is `factor` pixels wide.
    pub fn scaled(self, factor: NonZero<u32>) -> Result<Self, Error> {
        let [width, height] =
            sides(self.size()).map(|side| (side as u32).saturating_mul(factor.get()));
        Ok(self.enlarged(Size::new(width, height)?, Resampling::Nearest))
    }

    fn enlarged(mut self, size: Size, resampling: Resampling) -> Self {
        if size == self.size() {
            return self;
        }
        let header = Header { size, ..self.header.clone() };
        let header = mem::replace(&mut self.header, header);
        let original = Original { header, rows: self.rows, kept: Default::default(), next_row: 0 };
        let rows = Box::new(Enlarged { original, size, resampling, next_row: 0 });
        Self { rows: Stream::of(rows), ..self }
    }
}

impl Rows for Enlarged {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        let (channels, size) = (self.original.header.channels as usize, sides(self.size));
        let own = sides(self.original.header.size);
        for row in band.chunks_exact_mut(channels * size[0] as usize) {
            let pixels = (0..).zip(row.chunks_exact_mut(channels));
            match self.resampling {
                Resampling::Nearest => {
                    let y = self.next_row * own[1] / size[1];
                    self.original.read_through(y)?;
                    for (x, out) in pixels {
                        out.copy_from_slice(self.original.pixel(x * own[0] / size[0], y));
                    }
                }
                Resampling::Bilinear => {
                    let rows @ [_, (below, _)] = neighbours(self.next_row, own[1], size[1]);
                    self.original.read_through(below)?;
                    for (x, out) in pixels {
                        self.original.blend(neighbours(x, own[0], size[0]), rows, out);
                    }
                }
            }
            self.next_row += 1;
        }
        Ok(())
    }

    /// The last enlarged row always reads the original's last row, so the original is complete.
    fn finish(&mut self) -> Result<(), Fault> {
        self.original.rows.finish()
    }
}

fn sides(size: Size) -> [u64; 2] {
    [size.width().into(), size.height().into()]
}

/// Weights are fractions of this.
const ONE: u64 = 256;

/// Along one axis: two rows or columns of the original, each with its weight.
type Neighbours = [(u64, u64); 2];

/// The rows or columns on either side of `at`, when `from` pixels are stretched over `to`.
fn neighbours(at: u64, from: u64, to: u64) -> Neighbours {
    let centre = (2 * u128::from(at) + 1) * u128::from(from * ONE / 2) / u128::from(to);
    let place = (centre as u64).saturating_sub(ONE / 2);
    [(place / ONE, ONE - place % ONE), ((place / ONE + 1).min(from - 1), place % ONE)]
}

impl Original {
    fn read_through(&mut self, y: u64) -> Result<(), Fault> {
        while self.next_row <= y {
            let row = &mut self.kept[self.next_row as usize % 2];
            row.resize(self.header.row_bytes(), 0);
            self.rows.read(row)?;
            self.next_row += 1;
        }
        Ok(())
    }

    fn pixel(&self, x: u64, y: u64) -> &[u8] {
        let channels = self.header.channels as usize;
        &self.kept[y as usize % 2][x as usize * channels..][..channels]
    }

    /// Colours are weighted by their alpha, so that a transparent pixel does not bleed.
    fn blend(&self, columns: Neighbours, rows: Neighbours, out: &mut [u8]) {
        let mut sums = [0; 4];
        for ((x, across), (y, down)) in
            rows.into_iter().flat_map(|row| columns.map(|column| (column, row)))
        {
            let pixel = self.pixel(x, y);
            let weight = across * down * pixel.get(3).map_or(255, |&alpha| u64::from(alpha));
            let parts = [pixel[0], pixel[1], pixel[2], 1].map(|part| weight * u64::from(part));
            sums = std::array::from_fn(|channel| sums[channel] + parts[channel]);
        }
        let divisors = [sums[3].max(1), sums[3].max(1), sums[3].max(1), ONE * ONE];
        for ((out, sum), divisor) in out.iter_mut().zip(sums).zip(divisors) {
            *out = ((sum + divisor / 2) / divisor) as u8;
        }
    }
}
