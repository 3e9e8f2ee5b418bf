//! Sound images of kinds that a decoder would misread, or call damaged.

use boustro::Code;
use image::ImageFormat;

use crate::pictures::{decode, encode, find, noise, opaque};
use crate::{hide, refusal};

/// An uncompressed RGB TIFF of 4×1 pixels in one strip, with one more tag.
fn tiff(pixel: &[u8], tag: (u16, u32)) -> Vec<u8> {
    let (pixels, samples) = (pixel.repeat(4), pixel.len() as u32);
    let mut tags =
        [(256, 4), (257, 1), (258, 8), (262, 2), (273, 8), (277, samples), (279, 4 * samples), tag];
    tags.sort_unstable();
    let mut file = [b"II*\0".as_slice(), &(8 + 4 * samples).to_le_bytes(), &pixels].concat();
    file.extend((tags.len() as u16).to_le_bytes());
    for (tag, value) in tags {
        // One SHORT.
        file.extend([&tag.to_le_bytes()[..], &[3, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat());
    }
    [file, vec![0; 4]].concat()
}

#[test]
fn a_tiff_is_refused_only_if_its_pixels_would_be_wrong() {
    let (fill_order, orientation, extra_samples) = (266, 274, 338);
    let (rgb, solid, faint) = ([90; 3], [90, 90, 90, 255], [90, 90, 90, 100]);
    for file in [tiff(&rgb, (fill_order, 2)), tiff(&faint, (extra_samples, 1))] {
        assert_eq!(refusal(hide("+", &file)), Code::UNSUPPORTED_IMAGE);
    }
    for file in [
        tiff(&rgb, (fill_order, 1)),
        tiff(&rgb, (orientation, 3)),
        tiff(&faint, (extra_samples, 2)),
        tiff(&solid, (extra_samples, 1)),
    ] {
        let output = decode(&hide("+", &file).unwrap().0).into_rgb8();
        assert!(output.iter().all(|sample| sample.abs_diff(90) <= 2));
    }
}

#[test]
fn a_rare_jpeg_is_unsupported_and_not_damaged() {
    let jpeg = encode(opaque(noise(24, 8)), ImageFormat::Jpeg);
    let frame = find(&jpeg, b"\xFF\xC0").unwrap();
    let (marker, bits, height, sampling) = (1, 4, 6, 11);
    for changes in [
        &[(marker, 0xC1), (bits, 12)][..],
        &[(marker, 0xC5)],
        &[(marker, 0xC9)],
        &[(height, 0)],
        &[(sampling, 0x31)],
    ] {
        let mut jpeg = jpeg.clone();
        changes.iter().for_each(|&(at, byte)| jpeg[frame + at] = byte);
        assert_eq!(refusal(hide("+", &jpeg)), Code::UNSUPPORTED_IMAGE, "{changes:?}");
    }
}
