//! WebP, BMP, TIFF, GIF, QOI and PNM, decoded whole and at once by the image crate.

use std::io::{Read, Seek};
use std::mem;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use tiff::tags::{ExtraSamples, Tag};

use super::fault::checked_size;
use super::{Appearance, Channels, Exif, Fault, Fidelity, Header, Rows, whole};
use crate::input::{Input, Reader};
use crate::limits;

struct Decoded {
    header: Header,
    orientation: Orientation,
    image: DynamicImage,
}

pub(super) fn open(
    mut reader: Reader,
    format: ImageFormat,
    exif: Exif,
) -> Result<(Header, Box<dyn Rows>), Fault> {
    let Decoded { header, orientation, image } = match format {
        ImageFormat::Gif => decode_gif(reader, exif),
        ImageFormat::Tiff => decode_tiff(reader, exif),
        ImageFormat::WebP => decode_webp(reader, exif),
        _ => decode(&mut reader, format, exif),
    }?;
    Ok(whole::open(header, orientation, || Ok(image)))
}

/// Every decoder is compiled again for each type of reader, so there is only one.
fn decode(reader: &mut Reader, format: ImageFormat, exif: Exif) -> Result<Decoded, Fault> {
    let mut opener = ImageReader::with_format(reader, format);
    opener.limits(memory_limit());
    let mut decoder = opener.into_decoder()?;
    let size = checked_size(decoder.dimensions())?;
    let appearance = Appearance::default().with_profile(decoder.icc_profile()?);
    let orientation = exif.orientation(&mut decoder)?;
    let mut image = DynamicImage::from_decoder(decoder)?;

    // A GIF is decoded with alpha whether it has any transparency or not.
    let mut channels = Channels::Rgb;
    if image.has_alpha() {
        let rgba = image.into_rgba8();
        if rgba.pixels().any(|pixel| pixel[3] < u8::MAX) {
            channels = Channels::Rgba;
        }
        image = rgba.into();
    }
    Ok(Decoded { header: Header { appearance, ..Header::new(size, channels) }, orientation, image })
}

fn decode_gif(mut reader: Reader, exif: Exif) -> Result<Decoded, Fault> {
    let mut decoded = decode(&mut reader, ImageFormat::Gif, exif)?;
    reader.rewind()?;
    // The image crate would count frames by painting each on a canvas of its own.
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    decoded.header.is_animated = options
        .read_info(&mut reader)
        .is_ok_and(|mut gif| (0..2).all(|_| matches!(gif.next_frame_info(), Ok(Some(_)))));
    Ok(decoded)
}

/// Reads the tags that the image crate passes over. That crate also loses a profile that is large
/// beside the pixels.
fn decode_tiff(mut reader: Reader, exif: Exif) -> Result<Decoded, Fault> {
    let mut decoded = decode(&mut reader, ImageFormat::Tiff, exif);
    reader.rewind()?;
    let Ok(mut tags) = tiff::decoder::Decoder::new(&mut reader) else { return decoded };
    let mut first = |tag| tags.find_tag_unsigned_vec::<u16>(tag).ok()??.first().copied();
    // This check comes before the decoder's error, since the decoder takes such data for damaged.
    if first(Tag::FillOrder) == Some(2) {
        return Err(Fault::UnsupportedKind("a TIFF whose bits are in reverse order".into()));
    }
    let is_premultiplied = first(Tag::ExtraSamples) == Some(ExtraSamples::AssociatedAlpha.to_u16());
    if let Ok(Decoded { header, .. }) = &mut decoded {
        if is_premultiplied && header.channels == Channels::Rgba {
            return Err(Fault::UnsupportedKind("a TIFF with premultiplied alpha".into()));
        }
        let profile = tags.get_tag_u8_vec(Tag::IccProfile).ok();
        header.appearance = Appearance::default().with_profile(profile);
    }
    decoded
}

/// The names of a WebP's chunks say whether it is lossy or animated (RFC 9649, section 2).
fn decode_webp(mut reader: Reader, exif: Exif) -> Result<Decoded, Fault> {
    const FIRST_CHUNK: usize = 12;
    const HAS_ALPHA: u8 = 0x10;
    let mut file = Vec::new();
    reader.read_to_end(&mut file)?;
    let (mut is_lossy, mut is_animated) = (false, false);
    let mut rest = file.get(FIRST_CHUNK..).unwrap_or_default();
    while let [name, length, ..] = rest.as_chunks().0 {
        is_lossy |= name == b"VP8 ";
        is_animated |= name == b"ANIM";
        let length = u32::from_le_bytes(*length) as usize;
        rest = rest.get(length.saturating_add(8 + length % 2)..).unwrap_or_default();
    }

    // Lossless pixels are always stored with alpha. Unless the header says that alpha is used, the
    // decoder holds the pixels twice. So set the flag, and drop the alpha in place later.
    let flags = match file.get_mut(FIRST_CHUNK..) {
        _ if is_lossy || is_animated => None,
        Some(chunk) if chunk.starts_with(b"VP8X") => chunk.get_mut(8),
        Some(chunk) => chunk.get_mut(12),
        None => None,
    };
    let is_opaque =
        flags.is_some_and(|flags| mem::replace(flags, *flags | HAS_ALPHA) & HAS_ALPHA == 0);

    let mut reader = Input::from_bytes("", file).into_reader();
    let mut decoded = decode(&mut reader, ImageFormat::WebP, exif)?;
    decoded.header.is_animated = is_animated;
    if is_lossy {
        decoded.header.fidelity = Fidelity::Lossy;
    }
    if is_opaque {
        decoded.header.channels = Channels::Rgb;
    }
    Ok(decoded)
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
    let Some(size) = side(0).zip(side(1)).map(checked_size).transpose()? else { return Ok(()) };
    match format {
        ImageFormat::Bmp => {
            super::ImageFormat::Bmp.check_sides(size).map_err(Fault::UnsupportedKind)
        }
        _ => Ok(()),
    }
}

/// The digits of a PNM's width (axis 0) or height (axis 1). The digits follow the signature or, in
/// a PAM, the word `WIDTH` or `HEIGHT`.
pub(super) fn pnm_side(head: &[u8], axis: usize) -> Option<&[u8]> {
    let lines = head.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    let mut words =
        lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    let is_number = |word: &&[u8]| word.iter().all(u8::is_ascii_digit);
    if words.next()? == b"P7" {
        let name = ["WIDTH", "HEIGHT"][axis].as_bytes();
        return words.skip_while(|&word| word != name).nth(1).filter(is_number);
    }
    words.take_while(is_number).nth(axis)
}

/// Enough for the largest picture, in four channels of 16 bits.
fn memory_limit() -> Limits {
    let mut limit = Limits::default();
    limit.max_alloc = Some(8 * limits::PIXELS);
    limit
}
