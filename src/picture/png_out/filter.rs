//! PNG's filters, which leave only what a row's neighbours fail to predict.

use crate::picture::Header;

/// Each discriminant is the filter's number in the file. The explorer's `picture.js` undoes these four.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    /// Best for text and icons, whose repeats a prediction would only disturb.
    None = 0,
    Sub = 1,
    /// Best for areas and gradients.
    Up = 2,
    /// Best for nudged photos, since the mean of two neighbours halves their noise.
    Average = 3,
}

impl Filter {
    /// Writes each row as its filter's number and then its residues. The first row looks only to
    /// its left, so that a band does not depend on the previous band.
    pub(super) fn apply(self, band: &[u8], header: &Header, filtered: &mut Vec<u8>) {
        let (row_bytes, pixel) = (header.row_bytes(), header.channels as usize);
        filtered.resize(band.len() + band.len() / row_bytes, 0);
        let mut above = None;
        for (row, out) in band.chunks_exact(row_bytes).zip(filtered.chunks_exact_mut(row_bytes + 1))
        {
            let (filter, above) = match (self, above.replace(row)) {
                (Self::Up | Self::Average, None) => (Self::Sub, row),
                (filter, above) => (filter, above.unwrap_or(row)),
            };
            out[0] = filter as u8;
            let (first, rest) = out[1..].split_at_mut(pixel);
            filter.subtract(first, row, &[0; 4], above);
            filter.subtract(rest, &row[pixel..], row, &above[pixel..]);
        }
    }

    fn subtract(self, out: &mut [u8], values: &[u8], left: &[u8], above: &[u8]) {
        match self {
            Self::None => subtract(out, values, left, above, |_, _| 0),
            Self::Sub => subtract(out, values, left, above, |left, _| left),
            Self::Up => subtract(out, values, left, above, |_, above| above),
            Self::Average => subtract(out, values, left, above, u8::midpoint),
        }
    }
}

fn subtract(
    out: &mut [u8],
    values: &[u8],
    left: &[u8],
    above: &[u8],
    predict: impl Fn(u8, u8) -> u8,
) {
    for (((out, value), left), above) in out.iter_mut().zip(values).zip(left).zip(above) {
        *out = value.wrapping_sub(predict(*left, *above));
    }
}
