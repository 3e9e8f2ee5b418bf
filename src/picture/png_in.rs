//! Reading PNG, carriers and programs alike, a row at a time through the png crate.

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use png::{ColorType, Transformations};

use super::fault::checked_size;
use super::{Appearance, Channels, Exif, Fault, Header, Rows, whole};
use crate::input::Reader;

pub(super) fn open(reader: Reader, exif: Exif) -> Result<(Header, Box<dyn Rows>), Fault> {
    let mut decoder = png::Decoder::new(reader);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let size = checked_size(decoder.read_header_info()?.size())?;
    // The decoder's own allowance is for metadata. A row of any width within our limit comes on
    // top.
    decoder.set_limits(png::Limits {
        bytes: png::Limits::default().bytes + 4 * size.width() as usize,
    });
    let png = decoder.read_info()?;
    let info = png.info();
    let (colour, _) = png.output_color_type();
    let channels = if matches!(colour, ColorType::Rgba | ColorType::GrayscaleAlpha) {
        Channels::Rgba
    } else {
        Channels::Rgb
    };
    let is_animated = info.animation_control.is_some_and(|animation| animation.num_frames > 1);
    let header =
        Header { is_animated, appearance: appearance(info), ..Header::new(size, channels) };
    let metadata = info.exif_metadata.as_deref().filter(|_| exif == Exif::Apply);
    let orientation =
        metadata.and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms);

    let is_streamed =
        !info.interlaced && !has_poster(info) && orientation == Orientation::NoTransforms;
    let row_bytes = header.row_bytes();
    Ok(if is_streamed {
        (header, Box::new(Streamed { png, row_bytes }))
    } else {
        whole::open(header, orientation, || decode_whole(png))
    })
}

/// Whether the image at the start is only a stand-in for an animation, and not its first frame.
fn has_poster(info: &png::Info<'_>) -> bool {
    info.animation_control.is_some() && info.frame_control.is_none()
}

fn appearance(info: &png::Info<'_>) -> Appearance {
    let chunks = Appearance {
        icc_profile: None,
        gamma: info.gama_chunk,
        chromaticities: info.chrm_chunk,
        srgb: info.srgb,
        density: info.pixel_dims,
    };
    chunks.with_profile(info.icc_profile.as_deref().map(<[u8]>::to_vec))
}

struct Streamed {
    png: png::Reader<Reader>,
    row_bytes: usize,
}

impl Rows for Streamed {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        let (colour, _) = self.png.output_color_type();
        for row in band.chunks_exact_mut(self.row_bytes) {
            self.png.read_row(row)?.ok_or(Fault::CutOff)?;
            match colour {
                ColorType::Grayscale => spread_grey::<1>(row),
                ColorType::GrayscaleAlpha => spread_grey::<2>(row),
                ColorType::Rgb | ColorType::Rgba | ColorType::Indexed => {}
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        Ok(self.png.finish()?)
    }
}

/// Turns the grey pixels at the start of `row` into colour pixels that fill it.
fn spread_grey<const SAMPLES: usize>(row: &mut [u8]) {
    let channels = SAMPLES + 2;
    for x in (0..row.len() / channels).rev() {
        let (grey, last) = (row[x * SAMPLES], row[x * SAMPLES + SAMPLES - 1]);
        row[x * channels..][..channels].copy_from_slice(&[grey, grey, grey, last][..channels]);
    }
}

fn decode_whole(mut png: png::Reader<Reader>) -> Result<DynamicImage, Fault> {
    let mut samples = vec![0; png.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?];
    let has_poster = has_poster(png.info());
    let frame = png.next_frame(&mut samples)?;
    // A first frame that covers only part of the picture would make a poor carrier.
    if has_poster
        && png.next_frame_info().map(|next| (next.width, next.height))?
            == (frame.width, frame.height)
    {
        png.next_frame(&mut samples)?;
    }
    png.finish()?;
    let (width, height) = png.info().size();
    let image = match frame.color_type {
        ColorType::Grayscale => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8)
        }
        ColorType::GrayscaleAlpha => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        ColorType::Rgb | ColorType::Indexed => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8)
        }
        ColorType::Rgba => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
    };
    image.ok_or(Fault::CutOff)
}
