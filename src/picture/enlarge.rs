//! A picture at a larger size, made a row at a time.

use super::{Fault, Header, Picture, Rows};
use crate::diagnostic::Report;
use crate::ir::Size;

/// Writes one pixel of the larger picture, given its place and its size.
type Sampler = fn(&Original, [u64; 2], [u64; 2], &mut [u8]);

struct Original {
    header: Header,
    bytes: Vec<u8>,
}

struct Enlarged {
    original: Original,
    size: Size,
    sample: Sampler,
    next_row: u64,
}

impl Picture {
    /// Smoothly, as suits a photo.
    pub(crate) fn grown(self, size: Size) -> Result<Self, Report> {
        self.enlarged(size, Original::blend)
    }

    /// With each pixel as a block.
    pub(crate) fn scaled(self, size: Size) -> Result<Self, Report> {
        self.enlarged(size, Original::nearest)
    }

    fn enlarged(mut self, size: Size, sample: Sampler) -> Result<Self, Report> {
        if size != self.header.size {
            let original = Original { bytes: self.read_all()?, header: self.header.clone() };
            self.rows = Box::new(Enlarged { original, size, sample, next_row: 0 });
            self.header.size = size;
        }
        Ok(self)
    }
}

impl Rows for Enlarged {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        let (channels, size) = (self.original.header.channels as usize, sides(self.size));
        for row in band.chunks_exact_mut(channels * size[0] as usize) {
            for (x, pixel) in (0..).zip(row.chunks_exact_mut(channels)) {
                (self.sample)(&self.original, [x, self.next_row], size, pixel);
            }
            self.next_row += 1;
        }
        Ok(())
    }
}

fn sides(size: Size) -> [u64; 2] {
    [size.width().into(), size.height().into()]
}

impl Original {
    fn pixel(&self, [x, y]: [u64; 2]) -> &[u8] {
        let channels = self.header.channels as usize;
        &self.bytes[y as usize * self.header.row_bytes() + x as usize * channels..][..channels]
    }

    fn nearest(&self, at: [u64; 2], size: [u64; 2], out: &mut [u8]) {
        let own = sides(self.header.size);
        out.copy_from_slice(self.pixel([0, 1].map(|axis| at[axis] * own[axis] / size[axis])));
    }

    /// Bilinear. Colours are weighted by their alpha, so that a hidden one does not bleed.
    fn blend(&self, at: [u64; 2], size: [u64; 2], out: &mut [u8]) {
        const ONE: u64 = 256;
        let own = sides(self.header.size);
        let [columns, rows] = [0, 1].map(|axis| {
            let centre = (2 * u128::from(at[axis]) + 1) * u128::from(own[axis] * ONE / 2)
                / u128::from(size[axis]);
            let place = (centre as u64).saturating_sub(ONE / 2);
            [(place / ONE, ONE - place % ONE), ((place / ONE + 1).min(own[axis] - 1), place % ONE)]
        });
        let mut sums = [0; 4];
        for ((x, across), (y, down)) in
            rows.into_iter().flat_map(|row| columns.map(|column| (column, row)))
        {
            let pixel = self.pixel([x, y]);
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
