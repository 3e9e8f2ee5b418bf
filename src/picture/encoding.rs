//! Writing a picture, in a format that keeps every colour exactly.

use std::io::{self, Cursor, Write};

use image::codecs::{bmp, qoi, webp};
use image::{ExtendedColorType, ImageEncoder};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::{ExtraSamples, Tag};

use super::band::Band;
use super::{Channels, Compression, Header, Picture, Row, png_out};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::Size;

/// The file format of an image output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// PNG, which every interpreter reads.
    #[default]
    Png,
    /// BMP, of at most 65,535 pixels a side. BMP cannot keep a colour profile.
    Bmp,
    /// Lossless WebP, of at most 16,383 pixels a side.
    WebP,
    /// QOI, which cannot keep a colour profile.
    Qoi,
    /// TIFF.
    Tiff,
}

/// How an image is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoding {
    /// The file format.
    pub format: ImageFormat,
    /// How hard a PNG is compressed.
    pub compression: Compression,
}

impl ImageFormat {
    /// Fails, with the reason, if a side is longer than the format or its decoder allows.
    pub(super) fn check_sides(self, size: Size) -> Result<(), String> {
        let (name, most) = match self {
            Self::Bmp => ("BMP", 65_535),
            Self::WebP => ("WebP", 16_383),
            Self::Png | Self::Qoi | Self::Tiff => return Ok(()),
        };
        if size.width().max(size.height()) <= most {
            return Ok(());
        }
        Err(format!("the image is {size}, but {name} holds at most {most} pixels a side"))
    }

    pub(crate) fn for_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "png" => Self::Png,
            "bmp" => Self::Bmp,
            "webp" => Self::WebP,
            "qoi" => Self::Qoi,
            "tif" | "tiff" => Self::Tiff,
            _ => return None,
        })
    }

    /// If this format would lose the picture's colour space, the formats that would not.
    pub(crate) fn loses_colour_space(
        self,
        Header { appearance, .. }: &Header,
    ) -> Option<&'static str> {
        match self {
            Self::Png => None,
            Self::Bmp | Self::Qoi if appearance.icc_profile.is_some() => Some("PNG, WebP and TIFF"),
            _ => (!appearance.hdr_chunks.is_empty()).then_some("PNG"),
        }
    }
}

impl Picture {
    /// Encodes the picture, and writes the file to `out`.
    pub fn write(self, encoding: Encoding, out: &mut dyn Write) -> Result<(), Error> {
        self.write_edited(|_| (), drop, encoding, out)
    }

    /// Writes the picture with `edit` applied to each row, on all cores. `gather` gets what `edit`
    /// returns, from the top row down. A PNG is streamed, and is never whole in memory.
    pub fn write_edited<T: Send>(
        self,
        edit: impl Fn(Row<'_>) -> T + Sync,
        mut gather: impl FnMut(T),
        Encoding { format, compression }: Encoding,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let header = self.header.clone();
        let edit = |band: &mut Band| band.rows(&header).map(&edit).collect::<Vec<_>>();
        let mut gather = |results: Vec<T>| results.into_iter().for_each(&mut gather);
        if format == ImageFormat::Png {
            return png_out::write(self, edit, gather, compression, out);
        }
        if let Err(message) = format.check_sides(header.size) {
            let diagnostic =
                Diagnostic::new(Code::TOO_LARGE, message, "end the output's name in `.png`");
            return Err(Error::about_file("the output", diagnostic));
        }
        let mut pixels = Vec::new();
        let edited = |band: &mut Band| (edit(band), band.pixels.clone());
        self.in_bands(
            || edited,
            |(part, band)| {
                gather(part);
                pixels.extend(band);
                Ok::<_, Error>(())
            },
        )?;
        // These encoders need to seek, or can lose a failed write, so they write to memory.
        let mut file = Cursor::new(Vec::new());
        match format {
            ImageFormat::Bmp => encode(bmp::BmpEncoder::new(&mut file), &header, &pixels),
            ImageFormat::WebP => {
                encode(webp::WebPEncoder::new_lossless(&mut file), &header, &pixels)
            }
            ImageFormat::Qoi => encode(qoi::QoiEncoder::new(&mut file), &header, &pixels),
            ImageFormat::Tiff | ImageFormat::Png => {
                encode_tiff(&mut file, &header, &pixels).map_err(io::Error::other)
            }
        }?;
        Ok(out.write_all(file.get_ref())?)
    }
}

fn encode(mut encoder: impl ImageEncoder, header: &Header, pixels: &[u8]) -> io::Result<()> {
    if let Some(profile) = &header.appearance.icc_profile {
        // BMP and QOI refuse a profile.
        let _ = encoder.set_icc_profile(profile.clone());
    }
    let colour = match header.channels {
        Channels::Rgb => ExtendedColorType::Rgb8,
        Channels::Rgba => ExtendedColorType::Rgba8,
    };
    encoder
        .write_image(pixels, header.size.width(), header.size.height(), colour)
        .map_err(io::Error::other)
}

/// The image crate's encoder leaves out ExtraSamples, and readers then take alpha for premultiplied.
fn encode_tiff(file: &mut Cursor<Vec<u8>>, header: &Header, pixels: &[u8]) -> tiff::TiffResult<()> {
    let mut tiff = TiffEncoder::new(file)?;
    let mut image = tiff.new_image::<colortype::RGB8>(header.size.width(), header.size.height())?;
    if header.channels == Channels::Rgba {
        image.extra_samples(&[ExtraSamples::UnassociatedAlpha])?;
    }
    if let Some(profile) = &header.appearance.icc_profile {
        image.encoder().write_tag(Tag::IccProfile, profile.as_slice())?;
    }
    image.write_data(pixels)
}
