//! Rows of an image that cannot be streamed: its decoder or its orientation needs all of it at
//! once.

use image::DynamicImage;
use image::metadata::Orientation;

use super::{Channels, Fault, Header, Rows};

type Decode = Box<dyn FnOnce() -> Result<DynamicImage, Fault> + Send>;

struct Whole {
    /// Put off until the first row is wanted, so that asking for the size costs nothing.
    decode: Option<Decode>,
    orientation: Orientation,
    channels: Channels,
    pixels: Vec<u8>,
    given: usize,
}

/// The header and the rows of the image that `decode` gives, once `orientation` is applied.
pub(super) fn open(
    stored: Header,
    orientation: Orientation,
    decode: impl FnOnce() -> Result<DynamicImage, Fault> + Send + 'static,
) -> (Header, Box<dyn Rows>) {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut header = stored;
    if matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) {
        header.size = header.size.transposed();
        if let Some(density) = &mut header.appearance.density {
            std::mem::swap(&mut density.xppu, &mut density.yppu);
        }
    }
    let rows = Whole {
        decode: Some(Box::new(decode)),
        orientation,
        channels: header.channels,
        pixels: Vec::new(),
        given: 0,
    };
    (header, Box::new(rows))
}

impl Rows for Whole {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        if let Some(decode) = self.decode.take() {
            let mut image = decode()?;
            image.apply_orientation(self.orientation);
            self.pixels = match self.channels {
                Channels::Rgb => image.into_rgb8().into_raw(),
                Channels::Rgba => image.into_rgba8().into_raw(),
            };
        }
        band.copy_from_slice(&self.pixels[self.given..][..band.len()]);
        self.given += band.len();
        Ok(())
    }
}
