//! The Braincopter front end: each pixel becomes the cell that its colour holds.

use std::sync::Arc;
use std::thread;

use super::{Form, Language, Parsed};
use crate::diagnostic::{Report, Source};
use crate::input::Input;
use crate::ir::{Instruction, Raster};
use crate::picture::{self, Channels, Picture, Turn};

pub(super) static LANGUAGE: Language = Language {
    name: "braincopter",
    description: "A program in the colours of an image",
    // Formats that cannot be read are here too, so that they get an error and are not run as BF.
    extensions: &[
        "png", "jpg", "jpeg", "avif", "bmp", "gif", "heic", "pbm", "pgm", "pnm", "ppm", "qoi",
        "tif", "tiff", "webp",
    ],
    recognises: picture::has_signature,
    read,
};

fn read(input: Input) -> Result<Parsed, Report> {
    let name = input.name().to_owned();
    // Interpreters start at the first stored pixel, whichever way up a viewer shows the image.
    let picture = Picture::open(input, Turn::AsStored)?;
    let (size, channels, fidelity) =
        (picture.header.size, picture.header.channels, picture.fidelity);

    let mut cells = Vec::with_capacity(size.area());
    thread::scope(|scope| {
        for band in picture.bands(scope) {
            match channels {
                Channels::Rgb => classify::<3>(&band?.pixels, &mut cells),
                Channels::Rgba => classify::<4>(&band?.pixels, &mut cells),
            }
        }
        Ok::<_, Report>(())
    })?;

    let grid = Arc::new(Raster::new(size, cells));
    let shown = Arc::clone(&grid);
    let glyph =
        move |pixel: u32| shown.cells()[pixel as usize].symbol().chars().next().unwrap_or_default();
    Ok(Parsed {
        source: Source::image(&name, (size.width(), size.height()), glyph),
        form: Form::Image(grid, fidelity),
    })
}

fn classify<const CHANNELS: usize>(pixels: &[u8], cells: &mut Vec<Instruction>) {
    let (pixels, _) = pixels.as_chunks::<CHANNELS>();
    cells.extend(pixels.iter().map(|pixel| Instruction::of_colour([pixel[0], pixel[1], pixel[2]])));
}
