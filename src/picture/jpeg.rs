//! Reading JPEG. An upright YCbCr image is streamed through zune-jpeg. Any other is decoded whole
//! by the image crate.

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

pub(super) fn open(mut reader: Reader, exif: Exif) -> Result<(Header, Box<dyn Rows>), Fault> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    // The decoder paints what is missing grey and reports success.
    end_of_image(&bytes).ok_or(Fault::CutOff)?;

    let bytes = Arc::<[u8]>::from(bytes);
    let mut decoder = JpegDecoder::new(Cursor::new(Arc::clone(&bytes)))?;
    let header = Header {
        fidelity: Fidelity::Lossy,
        appearance: Appearance::default().with_profile(decoder.icc_profile()?),
        ..Header::new(checked_size(decoder.dimensions())?, Channels::Rgb)
    };
    let orientation = match exif {
        Exif::Apply => decoder.orientation()?,
        Exif::Ignore => Orientation::NoTransforms,
    };
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut streamed =
        zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(Arc::clone(&bytes)), options);
    streamed.decode_headers()?;
    if orientation == Orientation::NoTransforms
        && streamed.input_colorspace() == Some(ColorSpace::YCbCr)
    {
        let row_bytes = header.row_bytes();
        return Ok((header, Box::new(Streamed { jpeg: streamed, row_bytes })));
    }
    Ok(whole::open(header, orientation, || Ok(DynamicImage::from_decoder(decoder)?)))
}

struct Streamed {
    jpeg: zune_jpeg::JpegDecoder<ZCursor<Arc<[u8]>>>,
    row_bytes: usize,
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
}

impl From<DecodeErrors> for Fault {
    fn from(error: DecodeErrors) -> Self {
        Self::Corrupt(error.to_string())
    }
}

/// The offset of the marker that ends the image (ITU-T T.81, annex B).
///
/// A look at the last bytes would not do: phones append videos, and a thumbnail has such a marker
/// too.
fn end_of_image(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr(0xFF, bytes.get(at..)?)?;
        at += match *bytes.get(at + 1)? {
            0xD9 => return Some(at),
            // A fill byte.
            0xFF => 1,
            // An FF among the data, and the markers that have no length.
            0x00 | 0x01 | 0xD0..=0xD8 => 2,
            _ => 2 + usize::from(u16::from_be_bytes(*bytes.get(at + 2..)?.first_chunk()?)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::end_of_image;

    #[test]
    fn the_end_is_found_past_a_thumbnail_and_before_a_trailer() {
        let thumbnail = b"\xFF\xE1\x00\x06\xFF\xD8\xFF\xD9";
        let scan = b"\xFF\xDA\x00\x02data\xFF\x00\xFF\xD0more\xFF";
        let image = [b"\xFF\xD8".as_slice(), thumbnail, scan, b"\xFF\xD9"].concat();
        assert_eq!(end_of_image(&[&image, b"video".as_slice()].concat()), Some(image.len() - 2));
        for length in 0..image.len() {
            assert_eq!(end_of_image(&image[..length]), None, "cut at {length}");
        }
    }
}
