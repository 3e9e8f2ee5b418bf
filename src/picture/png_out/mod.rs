//! Writing PNG: always 8-bit RGB or RGBA and never interlaced, which every interpreter reads.
//!
//! The png crate writes the chunks. The pixel data is compressed here, because nudged pixels are
//! unlike what general compressors expect, and compressing is most of a compilation's work.

mod compressor;
mod filter;
mod huffman;
mod literals;
mod zlib;

use std::borrow::Cow;
use std::io::{self, Write};

use super::band::Band;
use super::{Channels, Header, Picture};
use crate::diagnostic::Error;
pub use compressor::Compression;
use compressor::Compressor;

/// Edits and compresses the bands in parallel, and writes them in order.
pub(super) fn write<T: Send>(
    picture: Picture,
    edit: impl Fn(&mut Band) -> T + Sync,
    mut gather: impl FnMut(T),
    compression: Compression,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (header, edit) = (&picture.header.clone(), &edit);
    let encoder = png::Encoder::with_info(out, info(header));
    let mut png = encoder.and_then(png::Encoder::write_header).map_err(io_error)?;
    for (name, data) in &header.appearance.hdr_chunks {
        png.write_chunk(*name, data).map_err(io_error)?;
    }
    let mut write = |data: &[u8]| png.write_chunk(png::chunk::IDAT, data).map_err(io_error);

    let mut trailer = zlib::Trailer::new();
    let new_worker = || {
        let mut compressor = Compressor::new(header, compression);
        move |band: &mut Band| (edit(band), compressor.compress(&band.pixels))
    };
    write(&zlib::HEADER)?;
    picture.in_bands(new_worker, |(part, segment)| {
        let segment = segment?;
        gather(part);
        trailer.include(&segment);
        Ok::<_, Error>(write(&segment.deflated)?)
    })?;
    write(&trailer.bytes())?;
    Ok(png.finish().map_err(io_error)?)
}

/// Unwraps the writer's own error, whose kind distinguishes a full disk from a closed pipe.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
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
    // The encoder writes either sRGB or the ICC profile, and viewers prefer the profile.
    info.srgb = appearance.srgb.filter(|_| appearance.icc_profile.is_none());
    info.pixel_dims = appearance.density;
    info
}
