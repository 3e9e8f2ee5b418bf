//! Braincopter and Brainloller: each pixel is the cell that its colour holds.
//!
//! An image does not say which of the two it is in. So it is [scanned](scan) as both in one pass,
//! and the [dialect] is chosen once both paths have been traced.

mod dialect;
mod scan;

use std::io::{self, Write};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Findings};
use crate::driver::{Language, Parsed, ReadOptions, SourceGrid, Unit, WrittenAs};
use crate::input::Input;
use crate::ir::{Balanced, Unbalanced};
use crate::layout::Route;
use crate::picture::Picture;
use dialect::Traced;
use scan::{Dialect, Scan};

pub(super) static BRAINCOPTER: Language =
    Language::new("braincopter", "A program hidden in the colours of an image", parse)
        // Formats that cannot be read are here too, so that they get an error and are not run as
        // BF.
        .with_shared_extensions(&[
            "png", "jpg", "jpeg", "apng", "avif", "bmp", "gif", "heic", "pam", "pbm", "pgm", "pnm",
            "ppm", "qoi", "tif", "tiff", "webp",
        ])
        .written_as(WrittenAs::Image);

pub(super) static BRAINLOLLER: Language =
    Language::new("brainloller", "A program in ten fixed colours", parse)
        .written_as(WrittenAs::Image);

impl Dialect {
    fn language(self) -> &'static Language {
        match self {
            Self::Braincopter => &BRAINCOPTER,
            Self::Brainloller => &BRAINLOLLER,
        }
    }
}

fn parse(input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    // Interpreters start at the first stored pixel, whichever way up a viewer shows the image.
    let (picture, mut findings) = (Picture::open(input)?, Findings::default());
    findings.extend(picture.warning());
    let scan = Scan::new(picture)?;
    let is_named =
        |it: &Dialect| options.language.map(Language::name) == Some(it.language().name());
    let (chosen, ambiguity) =
        match [Dialect::Braincopter, Dialect::Brainloller].into_iter().find(is_named) {
            Some(dialect) => (Traced::new(&scan, dialect), None),
            None => dialect::choose(&scan),
        };
    findings.extend(chosen.no_program(scan.fidelity).or(ambiguity));
    let Traced { reading, program, .. } = chosen;
    let dialect = reading.dialect;
    let image =
        Image { route: program.map(|it| Route::walked(&it, Arc::new(reading))), scale: scan.scale };
    Ok(Parsed::new(dialect.language(), scan.source(dialect), image, findings))
}

struct Image {
    route: Result<Route, Unbalanced>,
    /// How many pixels wide each cell is.
    scale: u32,
}

impl Unit for Image {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        Ok(self.route.clone()?.program().clone())
    }

    fn grid(&self) -> Option<SourceGrid<'_>> {
        self.route.as_ref().ok().map(SourceGrid::Image)
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.scale {
            1 => Ok(()),
            scale => writeln!(out, "enlarged  {scale} times: each cell is {scale}x{scale} pixels"),
        }
    }
}
