//! Reading PNG, carriers and programs alike, a row at a time through the png crate.
//!
//! Of an animation only the default image is read, which is all that other interpreters see.

use std::io::{Seek, SeekFrom};

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use png::chunk::{self, ChunkType};
use png::{ColorType, Transformations};

use super::fault::checked_size;
use super::{Appearance, Channels, Exif, Fault, Header, Rows, whole};
use crate::input::Reader;

/// The most bytes that one byte of DEFLATE can stand for: a match of 258 takes at least two bits.
const MOST_INFLATION: u64 = 4 * 258;

pub(super) fn open(mut reader: Reader, exif: Exif) -> Result<(Header, Box<dyn Rows>), Fault> {
    let file_bytes = reader.seek(SeekFrom::End(0))?;
    reader.rewind()?;
    let mut decoder = png::Decoder::new(reader);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let size = checked_size(decoder.read_header_info()?.size())?;
    // The decoder's own allowance is for metadata. A row of any allowed width comes on top.
    decoder.set_limits(png::Limits {
        bytes: png::Limits::default().bytes + 4 * size.width() as usize,
    });
    let png = decoder.read_info()?;
    let info = png.info();
    // Before any memory is taken for rows that cannot be there.
    if size.area() as u64 * info.bits_per_pixel() as u64 / 8 / MOST_INFLATION > file_bytes {
        return Err(Fault::CutOff);
    }
    let (colour, _) = png.output_color_type();
    let channels = if matches!(colour, ColorType::Rgba | ColorType::GrayscaleAlpha) {
        Channels::Rgba
    } else {
        Channels::Rgb
    };
    // Without a frame control, the default image comes on top of the frames.
    let is_animated = info
        .animation_control
        .is_some_and(|animation| animation.num_frames > u32::from(info.frame_control.is_some()));
    let header =
        Header { is_animated, appearance: appearance(info), ..Header::new(size, channels) };
    let orientation = exif.orientation_in(info.exif_metadata.as_deref());

    let is_streamed = !info.interlaced && orientation == Orientation::NoTransforms;
    let row_bytes = header.row_bytes();
    Ok(if is_streamed {
        (header, Box::new(Streamed { png, row_bytes }))
    } else {
        whole::open(header, orientation, || decode_whole(png))
    })
}

fn appearance(info: &png::Info<'_>) -> Appearance {
    let chunks = Appearance {
        icc_profile: None,
        gamma: info.gama_chunk,
        chromaticities: info.chrm_chunk,
        srgb: info.srgb,
        density: info.pixel_dims,
        hdr_chunks: hdr_chunks(info),
    };
    chunks.with_profile(info.icc_profile.as_deref().map(<[u8]>::to_vec))
}

/// The png crate parses cICP, mDCV and cLLI, but neither keeps their bytes nor writes them.
fn hdr_chunks(info: &png::Info<'_>) -> Vec<(ChunkType, Vec<u8>)> {
    let cicp = info.coding_independent_code_points.map(|it| {
        let range = it.is_video_full_range_image.into();
        (chunk::cICP, vec![it.color_primaries, it.transfer_function, it.matrix_coefficients, range])
    });
    let mdcv = info.mastering_display_color_volume.map(|it| {
        let png::SourceChromaticities { red, green, blue, white } = it.chromaticities;
        // The crate counts in 100,000ths, and this chunk in 50,000ths.
        let points = [red, green, blue, white]
            .map(|(x, y)| [x, y].map(|part| ((part.into_scaled() / 2) as u16).to_be_bytes()));
        let luminances = [it.max_luminance, it.min_luminance].map(u32::to_be_bytes);
        (chunk::mDCV, [points.as_flattened().as_flattened(), luminances.as_flattened()].concat())
    });
    let clli = info.content_light_level.map(|it| {
        let levels = [it.max_content_light_level, it.max_frame_average_light_level];
        (chunk::cLLI, levels.map(u32::to_be_bytes).concat())
    });
    [cicp, mdcv, clli].into_iter().flatten().collect()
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
    let frame = png.next_frame(&mut samples)?;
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
