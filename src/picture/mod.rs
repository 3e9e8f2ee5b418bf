//! Images as streams of 8-bit rows, for the front end that reads them and the backend that writes them.

mod band;
mod fault;
mod jpeg;
mod landscape;
pub(crate) mod nearest;
mod pixels;
mod png_in;
mod png_out;
mod whole;

use image::ImageFormat;

pub(crate) use band::relay;
pub(crate) use pixels::Pixels;
pub(crate) use png_out::write_png;

use crate::diagnostic::Report;
use crate::input::Input;
use crate::ir::Size;
use fault::Fault;

/// An image whose header is read and whose pixels are still to come.
pub(crate) struct Picture {
    pub(crate) header: Header,
    pub(crate) fidelity: Fidelity,
    name: String,
    rows: Box<dyn Rows>,
}

#[derive(Clone)]
pub(crate) struct Header {
    pub(crate) size: Size,
    pub(crate) channels: Channels,
    appearance: Appearance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channels {
    Rgb = 3,
    Rgba = 4,
}

/// The metadata that affects how pixels look. The rest is dropped, since it can hold a location.
#[derive(Clone, Default)]
struct Appearance {
    icc_profile: Option<Vec<u8>>,
    gamma: Option<png::ScaledFloat>,
    chromaticities: Option<png::SourceChromaticities>,
    srgb: Option<png::SrgbRenderingIntent>,
    density: Option<png::PixelDimensions>,
}

/// Whether a format keeps exact colours, as a program needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fidelity {
    Lossless,
    Lossy,
}

/// What to do about an image's EXIF orientation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Upright,
    AsStored,
}

/// A supply of rows, from the top down.
trait Rows: Send {
    /// Fills `band`, which holds a whole number of rows, with the next ones.
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault>;

    /// Checks what follows the last row.
    fn finish(&mut self) -> Result<(), Fault> {
        Ok(())
    }
}

impl Rows for std::io::Cursor<Vec<u8>> {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        Ok(std::io::Read::read_exact(self, band)?)
    }
}

impl Picture {
    /// Reads the header. The format is told by content, never by name.
    pub(crate) fn open(mut input: Input, turn: Turn) -> Result<Self, Report> {
        let name = input.name().to_owned();
        let head = input.head()?;
        let (opened, fidelity) = match image::guess_format(&head) {
            Ok(ImageFormat::Png) => (png_in::open(input.into_reader(), turn), Fidelity::Lossless),
            Ok(ImageFormat::Jpeg) => (jpeg::open(input.into_reader(), turn), Fidelity::Lossy),
            _ if head.is_empty() => return Err(Fault::Empty.report(&name)),
            other => return Err(Fault::Unsupported(other.ok()).report(&name)),
        };
        let (header, rows) = opened.map_err(|fault| fault.report(&name))?;
        Ok(Self { header, fidelity, name, rows })
    }

    /// Three bytes for each pixel, in reading order.
    pub(crate) fn from_rgb(size: Size, pixels: Vec<u8>) -> Self {
        Self { rows: Box::new(std::io::Cursor::new(pixels)), ..Self::generated(size) }
    }

    pub(crate) fn write(self, out: &mut dyn std::io::Write) -> Result<(), crate::Error> {
        let header = self.header.clone();
        std::thread::scope(|scope| write_png(&header, self.bands(scope), out))
    }

    /// The picture that carries a program when the user gives none.
    pub(crate) fn generated(size: Size) -> Self {
        Self {
            header: Header { size, channels: Channels::Rgb, appearance: Appearance::default() },
            fidelity: Fidelity::Lossless,
            name: String::new(),
            rows: Box::new(landscape::Landscape::new(size)),
        }
    }
}

impl Header {
    pub(crate) fn row_bytes(&self) -> usize {
        self.size.width() as usize * self.channels as usize
    }
}

impl Appearance {
    /// Keeps a profile only if it is for RGB. A grey or CMYK one does not describe what is written.
    fn with_profile(self, profile: Option<Vec<u8>>) -> Self {
        let is_rgb = |profile: &Vec<u8>| profile.get(16..20) == Some(b"RGB ");
        Self { icc_profile: profile.filter(is_rgb), ..self }
    }
}

/// Whether a file starts as an image does. Some signatures are plain words such as `BM`, which a
/// comment could start with, so the file must also hold a byte that no text has.
pub(crate) fn has_signature(head: &[u8]) -> bool {
    image::guess_format(head).is_ok() && head.contains(&0)
}
