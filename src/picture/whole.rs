//! Rows of an image that cannot be streamed: the decoder or the orientation needs the whole image.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};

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
            if self.channels == Channels::Rgb {
                image = drop_alpha(image);
            }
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

/// Works in place, whereas the image crate's conversion would hold the picture twice.
fn drop_alpha(image: DynamicImage) -> DynamicImage {
    let DynamicImage::ImageRgba8(rgba) = image else { return image };
    let ((width, height), mut bytes) = (rgba.dimensions(), rgba.into_raw());
    let area = bytes.len() / 4;
    for pixel in 0..area {
        bytes.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel);
    }
    bytes.truncate(3 * area);
    RgbImage::from_raw(width, height, bytes).expect("it has three bytes a pixel").into()
}
