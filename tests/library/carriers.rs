//! The output must look like its carrier.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::tiff::TiffEncoder;
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};

use crate::hide;
use crate::pictures::{black_png, changes, decode, encode, find, noise, opaque, spelled};

const SOURCE: &str = "+[->.<]";

#[track_caller]
fn check(carrier: &[u8], looks: &DynamicImage) -> png::Info<'static> {
    let (png, _) = hide(SOURCE, carrier).unwrap();
    let image = decode(&png).to_rgba8();
    assert_eq!(spelled(&image), SOURCE);
    assert!(changes(&looks.to_rgba8(), &image).iter().all(|&change| change <= 4));

    let info = png::Decoder::new(Cursor::new(png)).read_info().unwrap().info().clone();
    let colour = if looks.has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb };
    assert_eq!(
        (info.color_type, info.bit_depth, info.interlaced),
        (colour, png::BitDepth::Eight, false)
    );
    info
}

fn png_with(info: png::Info<'_>, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    bytes
}

/// The start of an ICC profile, up to its colour space.
fn profile(space: &[u8; 4]) -> Vec<u8> {
    [[0; 16].as_slice(), space, &[7; 120]].concat()
}

#[test]
fn grey_and_deep_pngs_become_8_bit_colour() {
    let noise = DynamicImage::from(noise(13, 7));
    let kinds: [DynamicImage; 4] = [
        noise.to_luma8().into(),
        noise.to_luma_alpha8().into(),
        noise.to_rgb16().into(),
        noise.to_rgba16().into(),
    ];
    for kind in kinds {
        check(&encode(kind.clone(), ImageFormat::Png), &kind);
    }
}

#[test]
fn a_palette_keeps_its_transparency() {
    let mut info = png::Info::with_size(8, 2);
    (info.color_type, info.bit_depth) = (png::ColorType::Indexed, png::BitDepth::One);
    info.palette = Some(Cow::Borrowed(&[255, 0, 0, 10, 20, 30]));
    info.trns = Some(Cow::Borrowed(&[99]));
    let looks = image::RgbaImage::from_fn(8, 2, |x, _| {
        if x < 4 { [10, 20, 30, 255] } else { [255, 0, 0, 99] }.into()
    });
    check(&png_with(info, &[0xF0, 0xF0]), &looks.into());
}

#[test]
fn colour_and_grey_jpegs_work() {
    let colour = opaque(noise(21, 9));
    for image in [colour.to_luma8().into(), colour] {
        let jpeg = encode(image, ImageFormat::Jpeg);
        check(&jpeg, &decode(&jpeg));
    }
}

#[test]
fn a_sideways_photo_comes_out_upright_and_without_its_exif() {
    // One tag: orientation 6, which asks for a quarter turn clockwise.
    let short = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let long = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x04\0\0\0\x01\0\0\0\x06\0\0\0\0";
    // The same in the other byte order, after another tag.
    let little = b"II\x2a\0\x08\0\0\0\x02\0\0\x01\x03\0\x01\0\0\0\x03\0\0\0\x12\x01\x04\0\x01\0\0\0\x06\0\0\0";
    let prefixed = [b"Exif\0\0".as_slice(), short].concat();
    let cut_after_the_tag = &short[..22];
    fn save(mut encoder: impl ImageEncoder, exif: &[u8]) {
        encoder.set_exif_metadata(exif.into()).unwrap();
        opaque(noise(16, 8)).write_with_encoder(encoder).unwrap();
    }
    for exif in [short.as_slice(), long, little, &prefixed, cut_after_the_tag] {
        let (mut jpeg, mut png, mut webp) = (Vec::new(), Vec::new(), Vec::new());
        save(JpegEncoder::new(&mut jpeg), exif);
        save(PngEncoder::new(&mut png), exif);
        save(WebPEncoder::new_lossless(&mut webp), exif);
        for carrier in [jpeg, png, webp] {
            assert_eq!(check(&carrier, &decode(&carrier).rotate90()).exif_metadata, None);
        }
    }
}

#[test]
fn a_tiff_keeps_a_profile_that_is_larger_than_its_pixels() {
    let (mut tiff, profile) = (Cursor::new(Vec::new()), profile(b"RGB "));
    let mut encoder = TiffEncoder::new(&mut tiff);
    encoder.set_icc_profile(profile.clone()).unwrap();
    let looks = opaque(noise(5, 4));
    looks.write_with_encoder(encoder).unwrap();
    assert_eq!(check(tiff.get_ref(), &looks).icc_profile, Some(profile.into()));
}

#[test]
fn a_png_keeps_its_hdr_chunks_byte_for_byte() {
    let volume: Vec<u8> = (201..225).collect();
    let chunks: [(_, &[u8]); 3] =
        [(b"cICP", &[9, 16, 0, 1]), (b"mDCV", &volume), (b"cLLI", &[1, 2, 3, 4, 0, 6, 7, 8])];
    let (png, _) = hide(SOURCE, &black_png(9, 2, &chunks)).unwrap();
    for (name, data) in chunks {
        let chunk = [&(data.len() as u32).to_be_bytes(), name, data].concat();
        assert!(find(&png, &chunk).unwrap() < find(&png, b"IDAT").unwrap());
    }
}

#[test]
fn an_animated_png_that_lacks_its_frames_still_has_a_default_image() {
    let two_frames = [0, 0, 0, 2, 0, 0, 0, 0];
    check(&black_png(9, 2, &[(b"acTL", &two_frames)]), &RgbImage::new(9, 2).into());
}

#[test]
fn a_webp_has_alpha_only_if_its_header_says_so() {
    let looks = DynamicImage::from(noise(9, 5));
    let mut webp = encode(looks.clone(), ImageFormat::WebP);
    check(&webp, &looks);
    // The `alpha_is_used` bit.
    webp[24] &= !0x10;
    check(&webp, &looks.into_rgb8().into());
}

#[test]
fn only_an_rgb_profile_survives() {
    for (space, kept) in [(b"RGB ", true), (b"CMYK", false)] {
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        encoder.set_icc_profile(profile(space)).unwrap();
        opaque(noise(8, 8)).write_with_encoder(encoder).unwrap();
        let found = check(&jpeg, &decode(&jpeg)).icc_profile.map(Cow::into_owned);
        assert_eq!(found, kept.then(|| profile(space)));
    }
}

#[test]
fn a_png_keeps_its_colour_chunks_and_loses_its_text() {
    let mut info = png::Info::with_size(9, 2);
    info.color_type = png::ColorType::Rgb;
    info.icc_profile = Some(profile(b"RGB ").into());
    info.source_gamma = Some(png::ScaledFloat::from_scaled(55_555));
    info.pixel_dims = Some(png::PixelDimensions { xppu: 300, yppu: 600, unit: png::Unit::Meter });
    info.uncompressed_latin1_text.push(png::text_metadata::TEXtChunk::new("Place", "home"));

    let found = check(&png_with(info.clone(), &[0; 54]), &RgbImage::new(9, 2).into());
    assert_eq!((found.icc_profile, found.gama_chunk), (info.icc_profile, info.source_gamma));
    assert_eq!(found.pixel_dims.map(|density| (density.xppu, density.yppu)), Some((300, 600)));
    assert!(found.uncompressed_latin1_text.is_empty());
}

#[test]
fn every_filter_is_undone_and_no_damage_reaches_the_output() {
    use png::Filter::{Adaptive, Avg, NoFilter, Paeth, Sub, Up};
    for looks in [DynamicImage::from(noise(7, 70)), opaque(noise(7, 70))] {
        let colour = if looks.has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb };
        let mut file = Vec::new();
        for filter in [NoFilter, Sub, Up, Avg, Paeth, Adaptive] {
            file.clear();
            let mut encoder = png::Encoder::new(&mut file, 7, 70);
            encoder.set_color(colour);
            encoder.set_filter(filter);
            let mut writer = encoder.write_header().unwrap();
            let mut small_chunks = writer.stream_writer_with_size(50).unwrap();
            std::io::Write::write_all(&mut small_chunks, looks.as_bytes()).unwrap();
            small_chunks.finish().unwrap();
            writer.finish().unwrap();
            check(&file, &looks);
        }
        let (sound, _) = hide(SOURCE, &file).unwrap();
        for at in (8..file.len() - 12).step_by(7) {
            file[at] ^= 0x10;
            assert!(
                hide(SOURCE, &file).ok().is_none_or(|(png, _)| png == sound),
                "a flipped bit at {at}"
            );
            file[at] ^= 0x10;
            assert!(hide(SOURCE, &file[..at]).is_err(), "a cut at {at}");
        }
    }
}
