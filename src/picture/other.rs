//! WebP, BMP, TIFF, GIF, QOI and PNM, decoded whole and at once by the image crate.

use std::io::{Read, Seek, SeekFrom};

use image::codecs::gif::GifDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::fault::checked_size;
use super::{Appearance, Channels, Exif, Fault, Fidelity, Header, Rows, whole};
use crate::input::Reader;
use crate::limits;

pub(super) fn open(
    mut reader: Reader,
    format: ImageFormat,
    exif: Exif,
) -> Result<(Header, Box<dyn Rows>), Fault> {
    if format == ImageFormat::Qoi {
        check_qoi_size(&mut reader)?;
    }
    let mut opener = ImageReader::with_format(&mut reader, format);
    opener.limits(memory_limit());
    let mut decoder = opener.into_decoder()?;
    let size = checked_size(decoder.dimensions())?;
    let appearance = Appearance::default().with_profile(decoder.icc_profile()?);
    let orientation =
        if exif == Exif::Apply { decoder.orientation()? } else { Orientation::NoTransforms };
    let mut image = DynamicImage::from_decoder(decoder)?;

    // A GIF is decoded with alpha whether it has any transparency or not.
    let mut channels = Channels::Rgb;
    if image.has_alpha() {
        let rgba = image.into_rgba8();
        channels = if rgba.pixels().all(|pixel| pixel[3] == u8::MAX) {
            Channels::Rgb
        } else {
            Channels::Rgba
        };
        image = rgba.into();
    }
    let mut header = Header { appearance, ..Header::new(size, channels) };
    reader.rewind()?;
    match format {
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(reader)?;
            decoder.set_limits(memory_limit())?;
            header.is_animated = decoder.into_frames().nth(1).is_some_and(|frame| frame.is_ok());
        }
        ImageFormat::WebP => describe_webp(reader, &mut header)?,
        _ => {}
    }
    Ok(whole::open(header, orientation, || Ok(image)))
}

/// The decoder has a limit of its own, and calls a header that passes it damaged.
fn check_qoi_size(reader: &mut Reader) -> Result<(), Fault> {
    let mut words = [[0; 4]; 3];
    reader.read_exact(words.as_flattened_mut())?;
    let [_signature, width, height] = words.map(u32::from_be_bytes);
    checked_size((width, height))?;
    Ok(reader.rewind()?)
}

/// Enough for the largest picture, in four channels of 16 bits.
fn memory_limit() -> Limits {
    let mut limit = Limits::default();
    limit.max_alloc = Some(8 * limits::PIXELS);
    limit
}

/// The names of its chunks say whether it is lossy or animated (RFC 9649, section 2).
fn describe_webp(mut reader: Reader, header: &mut Header) -> Result<(), Fault> {
    reader.seek(SeekFrom::Start(12))?;
    let mut chunk = [[0; 4]; 2];
    while reader.read_exact(chunk.as_flattened_mut()).is_ok() {
        match &chunk[0] {
            b"VP8 " => header.fidelity = Fidelity::Lossy,
            b"ANIM" => header.is_animated = true,
            _ => {}
        }
        reader.seek_relative(u64::from(u32::from_le_bytes(chunk[1])).next_multiple_of(2) as i64)?;
    }
    Ok(())
}
