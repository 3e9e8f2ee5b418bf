//! Reading JPEG. An upright YCbCr image is streamed through zune-jpeg. Any other is decoded whole
//! by the image crate.

mod huffman;
mod scans;
mod segments;

use std::io::{Cursor, Read};
use std::sync::Arc;

use image::codecs::jpeg::JpegDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder};
use zune_jpeg::ScanlineReadStatus;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::fault::checked_size;
use super::{Appearance, Channels, Exif, Fault, Fidelity, Header, Rows, whole};
use crate::input::Reader;
use crate::workers::Background;
use scans::Damage;
use segments::{Frame, segments};

pub(super) fn open(mut reader: Reader, exif: Exif) -> Result<(Header, Box<dyn Rows>), Fault> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    check_frame(&bytes)?;
    // A file with no end marker is most likely cut off, which is best said at once.
    if segments(&bytes).all(|segment| segment.marker != segments::END) {
        Frame::of(&bytes).ok_or(Fault::CutOff)?;
        // The decoder would take the end of the file for a cut, and a trailer for more scans.
        bytes.truncate(scans::check(&bytes)?);
        bytes.extend([0xFF, segments::END]);
        return decode(bytes.into(), exif);
    }
    let bytes = Arc::<[u8]>::from(bytes);
    let (header, rows) = decode(Arc::clone(&bytes), exif)?;
    let verdict = Background::new(move || scans::check(&bytes));
    Ok((header, Box::new(Checked { rows, verdict })))
}

fn decode(bytes: Arc<[u8]>, exif: Exif) -> Result<(Header, Box<dyn Rows>), Fault> {
    let mut decoder = JpegDecoder::new(Cursor::new(Arc::clone(&bytes)))?;
    let header = Header {
        fidelity: Fidelity::Lossy,
        appearance: Appearance::default().with_profile(decoder.icc_profile()?),
        ..Header::new(checked_size(decoder.dimensions())?, Channels::Rgb)
    };
    let orientation = exif.orientation(&mut decoder)?;
    let streamed = Streamed::new(bytes, header.row_bytes())?;
    if orientation == Orientation::NoTransforms
        && streamed.jpeg.input_colorspace() == Some(ColorSpace::YCbCr)
    {
        return Ok((header, Box::new(streamed)));
    }
    Ok(whole::open(header, orientation, || Ok(DynamicImage::from_decoder(decoder)?)))
}

/// Rows that fail at their end if the data was damaged. The check runs alongside the decoding.
struct Checked {
    rows: Box<dyn Rows>,
    verdict: Background<Result<usize, Damage>>,
}

impl Rows for Checked {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        self.verdict.start();
        self.rows.read(band)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        (*self.verdict.wait())?;
        self.rows.finish()
    }

    fn again(&self) -> Option<Box<dyn Rows>> {
        Some(Box::new(Self { rows: self.rows.again()?, verdict: self.verdict.clone() }))
    }
}

struct Streamed {
    jpeg: zune_jpeg::JpegDecoder<ZCursor<Arc<[u8]>>>,
    file: Arc<[u8]>,
    row_bytes: usize,
}

impl Streamed {
    fn new(file: Arc<[u8]>, row_bytes: usize) -> Result<Self, Fault> {
        let options = DecoderOptions::default()
            .set_strict_mode(false)
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX);
        let mut jpeg =
            zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(Arc::clone(&file)), options);
        jpeg.decode_headers()?;
        Ok(Self { jpeg, file, row_bytes })
    }
}

impl Rows for Streamed {
    fn read(&mut self, mut band: &mut [u8]) -> Result<(), Fault> {
        let mut scanlines = self.jpeg.scanline_output();
        while !band.is_empty() {
            match scanlines.read_scanlines(band, self.row_bytes)? {
                ScanlineReadStatus::RowsProcessed { rows: rows @ 1.. } => {
                    band = &mut band[rows * self.row_bytes..]
                }
                _ => return Err(Fault::Corrupt("its data ends before its last row".into())),
            }
        }
        Ok(())
    }

    /// A progressive image takes several times as long, and its decoder holds more than its pixels.
    fn again(&self) -> Option<Box<dyn Rows>> {
        Frame::of(&self.file).filter(|frame| frame.marker != segments::PROGRESSIVE)?;
        Some(Box::new(Self::new(Arc::clone(&self.file), self.row_bytes).ok()?))
    }
}

impl From<Damage> for Fault {
    fn from(damage: Damage) -> Self {
        match damage {
            Damage::CutOff => Self::CutOff,
            Damage::OutOfStep => Self::Corrupt("its data is damaged, and would be smeared".into()),
        }
    }
}

impl From<DecodeErrors> for Fault {
    fn from(error: DecodeErrors) -> Self {
        match error {
            DecodeErrors::Unsupported(_) => Self::UnsupportedKind(error.to_string()),
            _ => Self::Corrupt(error.to_string()),
        }
    }
}

/// Refuses the sound kinds that the decoder would call damaged, and a frame that the data cannot
/// fill. Any other fault is left to the decoder.
fn check_frame(file: &[u8]) -> Result<(), Fault> {
    let Some(frame) = Frame::of(file) else { return Ok(()) };
    let ([width, height], sampling) = (frame.sides, frame.components.iter().map(|&(_, it)| it));
    let unsupported = |kind: &str| Err(Fault::UnsupportedKind(format!("a JPEG {kind}")));
    if frame.marker > 0xC3 {
        return unsupported("that is hierarchical or has arithmetic coding");
    } else if frame.bits != 8 {
        return unsupported(&format!("with {}-bit samples", frame.bits));
    } else if height == 0 {
        return unsupported("whose height follows its pixels");
    } else if sampling.clone().any(|[across, _]| across == 3) {
        return unsupported("with a horizontal sampling factor of 3");
    }
    checked_size((width as u32, height as u32))?;
    // Each block takes at least one bit, for its mean.
    let least_bytes: usize = sampling.map(|it| frame.units(it) / 8).sum();
    let coded_bytes = segments(file).map(|segment| segment.data.len()).sum();
    if least_bytes > coded_bytes { Err(Fault::CutOff) } else { Ok(()) }
}
