//! The colour of one cell's pixel, with and without the program.

use crate::diagnostic::{Error, Pixel};
use crate::driver::Compilation;
use crate::input::{Input, SharedInput};
use crate::ir::{Colour, Position};
use crate::map::Map;
use crate::picture::{Picture, Pixels};

pub(super) struct Colours {
    pub(super) pixel: Position,
    pub(super) before: Option<Colour>,
    pub(super) after: Colour,
}

/// The pixel in the image that `compile` would write. The image is made, since scrubbing and signing
/// change pixels too.
pub(super) fn hidden(
    compilation: &Compilation<'_>,
    original: &Pixels,
    pixel: Position,
) -> Result<Colours, Error> {
    let (carrier, mut image) = (compilation.job().carrier_pixels()?, Vec::new());
    compilation
        .emit(crate::registry::backend("braincopter").expect("it is built in"), &mut image)?;
    let after = Picture::open(Input::from_bytes("", image))?.pixels()?.colour(pixel);
    // `--grow` has enlarged the original, if the sizes differ.
    let before = if carrier.size() == original.size() { original } else { &carrier }.colour(pixel);
    Ok(Colours { pixel, before: Some(Colour(before)), after: Colour(after) })
}

/// The cell's pixel in `file`, if that is an image. `original` has the same size.
pub(super) fn stored(
    file: &SharedInput,
    map: Map<'_>,
    original: Option<Pixels>,
    cell: Position,
) -> Result<Option<Colours>, Error> {
    let Some(Pixel { x, y }) = map.drawing.origin(cell).and_then(|it| map.source.pixel(it)) else {
        return Ok(None);
    };
    let (pixel, image) = (Position { x, y }, Picture::as_stored(file)?.pixels()?);
    let colour =
        |pixels: &Pixels| pixels.size().contains(pixel).then(|| Colour(pixels.colour(pixel)));
    let before = original.as_ref().and_then(colour);
    Ok(colour(&image).map(|after| Colours { pixel, before, after }))
}
