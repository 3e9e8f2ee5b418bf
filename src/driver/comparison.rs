//! How far an image is from the picture that it was made from.

use std::iter;

use super::{Carrier, Module};
use crate::back::Change;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::input::Input;
use crate::ir::Size;
use crate::picture::{Picture, Pixels, Turn};

/// The difference between two pictures of one size, in red, green and blue.
pub(crate) struct Comparison {
    pub(crate) size: Size,
    pub(crate) change: Change,
    /// The sum of the squares of every channel's change.
    squares: u64,
}

impl Module {
    /// Whether it has a carrier to be compared with.
    pub(crate) fn is_image_of_a_program(&self) -> bool {
        self.subject.grid().is_some() && self.source.as_text().is_none()
    }
}

impl Comparison {
    pub(crate) fn new(image: Input, Carrier(mut original): Carrier) -> Result<Self, Report> {
        let name = image.name().to_owned();
        let mut image = Picture::open(image, Turn::AsStored)?;
        let (size, original_size) = (image.header.size, original.header.size);
        if size != original_size {
            let mismatch = Diagnostic::new(
                Code::NotApplicable,
                format!(
                    "this image is {size} and the carrier is {original_size}, so they cannot be compared"
                ),
                "name the picture that the program was hidden in; to see whether the program fits this one, add `--layout serpentine`",
            );
            return Err(Report::about_file(&name, mismatch));
        }
        image.peek(|image| original.peek(|original| Self::between(image, original)))?
    }

    fn between(image: Pixels<'_>, original: Pixels<'_>) -> Self {
        let (mut change, mut squares) = (Change::default(), 0);
        for (after, before) in iter::zip(image.colours(), original.colours()) {
            let steps =
                [0, 1, 2].map(|channel| u32::from(after[channel].abs_diff(before[channel])));
            let length: u32 = steps.iter().sum();
            change +=
                Change { pixels: u64::from(length > 0), total: length.into(), largest: length };
            squares += u64::from(steps.iter().map(|step| step * step).sum::<u32>());
        }
        Self { size: image.size, change, squares }
    }

    /// The peak signal-to-noise ratio, in decibels. Equal pictures have none.
    pub(crate) fn psnr(&self) -> Option<f64> {
        let mean_square = self.squares as f64 / (3 * self.size.area()) as f64;
        (self.squares > 0).then(|| 10.0 * (255.0 * 255.0 / mean_square).log10())
    }
}
