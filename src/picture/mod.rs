//! Images as streams of 8-bit rows, for the front end that reads them and the backend that writes them.

mod band;
mod encoding;
mod enlarge;
mod fault;
mod jpeg;
mod landscape;
pub(crate) mod nearest;
mod other;
mod pixels;
mod png_in;
mod png_out;
mod whole;

use std::io::{Cursor, Read};

pub(crate) use band::Band;
pub(crate) use encoding::Encoding;
pub use encoding::{Compression, ImageFormat};
pub(crate) use pixels::Pixels;

use crate::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::input::Input;
use crate::ir::Size;
use fault::Fault;

/// An image whose header is read and whose pixels are still to come.
pub(crate) struct Picture {
    pub(crate) header: Header,
    name: String,
    rows: Box<dyn Rows>,
}

#[derive(Clone)]
pub(crate) struct Header {
    pub(crate) size: Size,
    pub(crate) channels: Channels,
    pub(crate) fidelity: Fidelity,
    is_animated: bool,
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

impl Rows for Cursor<Vec<u8>> {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        Ok(self.read_exact(band)?)
    }
}

impl Picture {
    /// Reads the header. The format is told by content, never by name.
    pub(crate) fn open(mut input: Input, turn: Turn) -> Result<Self, Report> {
        let name = input.name().to_owned();
        let head = input.head()?;
        let opened = match image::guess_format(&head) {
            Ok(image::ImageFormat::Png) => png_in::open(input.into_reader(), turn),
            Ok(image::ImageFormat::Jpeg) => jpeg::open(input.into_reader(), turn),
            Ok(format) if format.reading_enabled() => {
                other::open(input.into_reader(), format, turn)
            }
            _ if head.is_empty() => Err(Fault::Empty),
            other => Err(Fault::Unsupported(other.ok())),
        };
        let (header, rows) = opened.map_err(|fault| fault.report(&name))?;
        Ok(Self { header, name, rows })
    }

    /// Three bytes for each pixel, in reading order.
    pub(crate) fn from_rgb(size: Size, pixels: Vec<u8>) -> Self {
        Self { rows: Box::new(Cursor::new(pixels)), ..Self::generated(size) }
    }

    /// The picture that carries a program when the user gives none.
    pub(crate) fn generated(size: Size) -> Self {
        let rows = Box::new(landscape::Landscape::new(size));
        Self { header: Header::new(size, Channels::Rgb), name: String::new(), rows }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn warning(&self) -> Option<Diagnostic> {
        self.header.is_animated.then(|| {
            let help = "to use another frame, save that one as a still image";
            Diagnostic::new(
                Code::Animation,
                "this is an animation, and only its first frame is used",
                help,
            )
            .with_severity(Severity::Warning)
        })
    }
}

impl Header {
    fn new(size: Size, channels: Channels) -> Self {
        let (fidelity, appearance) = (Fidelity::Lossless, Appearance::default());
        Self { size, channels, fidelity, is_animated: false, appearance }
    }

    pub(crate) fn has_profile(&self) -> bool {
        self.appearance.icc_profile.is_some()
    }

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
/// comment could start with, so the file must also hold a byte that no text has, or PNM's size.
pub(crate) fn has_signature(head: &[u8]) -> bool {
    let lines = head.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    let words =
        lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    let numbers = words.skip(1).take(2).filter(|word| word.iter().all(u8::is_ascii_digit));
    let format = image::guess_format(head).ok();
    format.is_some()
        && (head.contains(&0) || (format == Some(image::ImageFormat::Pnm) && numbers.count() == 2))
}
