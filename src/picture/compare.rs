//! How far an image is from the picture that it was made from.

use std::iter;

use super::{Change, Picture};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::Size;

/// The difference between two pictures of one size, in red, green and blue.
pub(crate) struct Comparison {
    pub(crate) size: Size,
    pub(crate) change: Change,
    /// The sum of the squares of every channel's change.
    squares: u64,
}

impl Comparison {
    pub(crate) fn new(mut image: Picture, mut original: Picture) -> Result<Self, Error> {
        let (size, original_size) = (image.size(), original.size());
        if size != original_size {
            let mismatch = Diagnostic::new(
                Code::NOT_APPLICABLE,
                format!(
                    "this image is {size} and the carrier is {original_size}, so they cannot be compared"
                ),
                "name the picture that the program was hidden in; to see whether the program fits this one, add `--layout serpentine`",
            );
            return Err(Error::about_file(&image.name, mismatch));
        }
        let mut comparison = Self { size, change: Change::default(), squares: 0 };
        let [mut after, mut before] = [&image, &original].map(|it| vec![0; it.header.row_bytes()]);
        for y in 1..=size.height() {
            for (picture, row) in [(&mut image, &mut after), (&mut original, &mut before)] {
                picture.read_rows(row, y == size.height())?;
            }
            let after = after.chunks_exact(image.header.channels as usize);
            let before = before.chunks_exact(original.header.channels as usize);
            iter::zip(after, before).for_each(|(after, before)| comparison.add(after, before));
        }
        Ok(comparison)
    }

    fn add(&mut self, after: &[u8], before: &[u8]) {
        let steps = [0, 1, 2].map(|channel| after[channel].abs_diff(before[channel]));
        self.change += Change::between([0; 3], steps);
        self.squares += steps.iter().map(|&step| u64::from(step).pow(2)).sum::<u64>();
    }

    /// The peak signal-to-noise ratio, in decibels, or `None` for equal pictures.
    pub(crate) fn psnr(&self) -> Option<f64> {
        let mean_square = self.squares as f64 / (3 * self.size.area()) as f64;
        (self.squares > 0).then(|| 10.0 * (255.0 * 255.0 / mean_square).log10())
    }
}
