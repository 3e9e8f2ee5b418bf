//! Writing PNG: always 8-bit RGB or RGBA and never interlaced, which every interpreter reads.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::io::{self, Write};

use super::band::Bands;
use super::{Channels, Header};
use crate::diagnostic::Error;

const CHUNK_BYTES: usize = 256 << 10;

/// Encodes the bands as they arrive.
pub(crate) fn write_png(header: &Header, bands: Bands, out: &mut dyn Write) -> Result<(), Error> {
    let failure = OnceCell::new();
    encode(header, bands, Latched { out, failure: &failure })?;
    failure.into_inner().map_or(Ok(()), |error| Err(error.into()))
}

fn encode(header: &Header, bands: Bands, out: Latched<'_>) -> Result<(), Error> {
    let failure = out.failure;
    let mut encoder = png::Encoder::with_info(out, info(header)).map_err(io::Error::from)?;
    // Nudged pixels are noisy, so searching for matches takes twenty times as long and gains little.
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Avg);
    let mut png = encoder.write_header().map_err(io::Error::from)?;
    let mut rows = png.stream_writer_with_size(CHUNK_BYTES).map_err(io::Error::from)?;
    for band in bands {
        rows.write_all(&band?.pixels)?;
        if failure.get().is_some() {
            return Ok(());
        }
    }
    rows.finish().map_err(io::Error::from)?;
    Ok(png.finish().map_err(io::Error::from)?)
}

fn info(header: &Header) -> png::Info<'_> {
    let appearance = &header.appearance;
    let mut info = png::Info::with_size(header.size.width(), header.size.height());
    info.bit_depth = png::BitDepth::Eight;
    info.color_type = match header.channels {
        Channels::Rgb => png::ColorType::Rgb,
        Channels::Rgba => png::ColorType::Rgba,
    };
    info.icc_profile = appearance.icc_profile.as_deref().map(Cow::Borrowed);
    info.source_gamma = appearance.gamma;
    info.source_chromaticities = appearance.chromaticities;
    // The encoder writes one or the other, and viewers prefer the profile.
    info.srgb = appearance.srgb.filter(|_| appearance.icc_profile.is_none());
    info.pixel_dims = appearance.density;
    info
}

/// Keeps the first failure of a writer to itself, and writes nothing after it.
///
/// The encoder cannot be trusted with one: its compressor panics on a failure in its last bytes,
/// and its last chunk is written by a destructor, which would lose it.
struct Latched<'a> {
    out: &'a mut dyn Write,
    failure: &'a OnceCell<io::Error>,
}

impl Latched<'_> {
    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.failure.get().is_none()
            && let Err(error) = action(self.out)
        {
            self.failure.get_or_init(|| error);
        }
    }
}

impl Write for Latched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush());
        Ok(())
    }
}
