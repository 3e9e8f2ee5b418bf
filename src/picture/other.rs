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

/// Checks the size in the header before decoding. Some decoders would report an oversized image as
/// damaged or unsupported, and not as too large.
pub(super) fn check_claimed_size(format: ImageFormat, head: &[u8]) -> Result<(), Fault> {
    let word = |at: usize| head.get(at..)?.first_chunk().copied();
    let side = |axis: usize| match format {
        ImageFormat::Pnm => str::from_utf8(pnm_side(head, axis)?).ok()?.parse().ok(),
        ImageFormat::Qoi => word(4 + 4 * axis).map(u32::from_be_bytes),
        // The oldest kind of header has 12 bytes, and sides of only 16 bits.
        ImageFormat::Bmp if word(14).map(u32::from_le_bytes) > Some(12) => {
            word(18 + 4 * axis).map(|side| i32::from_le_bytes(side).unsigned_abs())
        }
        _ => None,
    };
    side(0).zip(side(1)).map_or(Ok(()), |size| checked_size(size).map(drop))
}

/// The digits of a PNM's width (axis 0) or height (axis 1), which follow its signature.
pub(super) fn pnm_side(head: &[u8], axis: usize) -> Option<&[u8]> {
    let lines = head.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    let words =
        lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    words.skip(1).take_while(|word| word.iter().all(u8::is_ascii_digit)).nth(axis)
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
