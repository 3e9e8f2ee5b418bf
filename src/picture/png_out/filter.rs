//! PNG's Average filter. Taking the mean of two neighbours halves their noise, so on nudged
//! photos it predicts better than the other four.

use crate::picture::Header;

const AVERAGE: u8 = 3;

pub(super) struct Filter {
    pixel_bytes: usize,
    /// The last row of the band before. Above the first band, it is zeros.
    above: Vec<u8>,
    filtered: Vec<u8>,
}

impl Filter {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            pixel_bytes: header.channels as usize,
            above: vec![0; header.row_bytes()],
            filtered: Vec::new(),
        }
    }

    /// Each row of the next band as the filter's number, then what the filter fails to predict.
    pub(super) fn apply(&mut self, band: &[u8]) -> &[u8] {
        let row_bytes = self.above.len();
        self.filtered.resize(band.len() + band.len() / row_bytes, 0);
        let mut above = self.above.as_slice();
        for (row, out) in
            band.chunks_exact(row_bytes).zip(self.filtered.chunks_exact_mut(row_bytes + 1))
        {
            out[0] = AVERAGE;
            let (first, rest) = out[1..].split_at_mut(self.pixel_bytes);
            subtract_mean(first, row, &[0; 4], above);
            subtract_mean(rest, &row[self.pixel_bytes..], row, &above[self.pixel_bytes..]);
            above = row;
        }
        self.above.copy_from_slice(&band[band.len() - row_bytes..]);
        &self.filtered
    }
}

fn subtract_mean(out: &mut [u8], values: &[u8], left: &[u8], above: &[u8]) {
    for (((out, value), left), above) in out.iter_mut().zip(values).zip(left).zip(above) {
        *out = value.wrapping_sub(left.midpoint(*above));
    }
}
