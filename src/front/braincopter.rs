//! The Braincopter front end: each pixel becomes the cell that its colour holds.

use std::sync::Arc;

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::{Findings, Report, Source};
use crate::input::Input;
use crate::ir::{Instruction, Raster};
use crate::picture::{Picture, Turn};

pub(super) static LANGUAGE: Language = Language {
    name: "braincopter",
    description: "A program in the colours of an image",
    extensions: &[],
    // Formats that cannot be read are here too, so that they get an error and are not run as BF.
    shared_extensions: &[
        "png", "jpg", "jpeg", "avif", "bmp", "gif", "heic", "pbm", "pgm", "pnm", "ppm", "qoi",
        "tif", "tiff", "webp",
    ],
    written_as: WrittenAs::Image,
    read,
};

fn read(input: Input, _: &ReadOptions) -> Result<Parsed, Report> {
    let name = input.name().to_owned();
    // Interpreters start at the first stored pixel, whichever way up a viewer shows the image.
    let picture = Picture::open(input, Turn::AsStored)?;
    let (size, fidelity) = (picture.header.size, picture.fidelity);
    let cells =
        picture.classify(|[red, green, blue, _]| Instruction::of_colour([red, green, blue]))?;

    let grid = Arc::new(Raster::new(size, cells));
    let shown = Arc::clone(&grid);
    let glyph =
        move |pixel: u32| shown.cells()[pixel as usize].symbol().chars().next().unwrap_or_default();
    Ok(Parsed {
        source: Source::image(&name, (size.width(), size.height()), glyph),
        form: Form::Image(grid, fidelity),
        findings: Findings::default(),
    })
}
