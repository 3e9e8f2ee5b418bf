//! Damaged carriers and failing writers.

use std::io::{self, Read, Seek, SeekFrom};
use std::panic;

use boustro::{Canvas, Code, Encoding, Input, Module, Picture, Row};
use image::ImageFormat;
use proptest::prelude::*;

use crate::pictures::{black_png, decode, encode, find, noise, opaque, spelled};
use crate::{emit, hide, read, refusal, seeded};

fn carriers() -> [Vec<u8>; 2] {
    [ImageFormat::Png, ImageFormat::Jpeg].map(|format| encode(opaque(noise(20, 12)), format))
}

#[test]
fn a_carrier_cut_anywhere_is_refused() {
    for carrier in carriers() {
        // Within its signature a file is not yet an image, and a JPEG is whole before its end marker.
        let marker = if carrier.ends_with(b"\xFF\xD9") { 2 } else { 0 };
        for length in 8..carrier.len() - marker {
            assert_eq!(
                refusal(hide("+", &carrier[..length])),
                Code::DAMAGED_IMAGE,
                "cut at {length}"
            );
        }
    }
}

#[test]
fn a_jpeg_needs_no_end_marker_whatever_follows_it() {
    let jpeg = encode(opaque(noise(70, 50)), ImageFormat::Jpeg);
    let (expected, _) = hide("+", &jpeg).unwrap();
    let junk = noise(30, 30).into_raw();
    for trailer in [&b""[..], b"\0\0\x01\x0aPanorama\0\0SEFT", &junk, b"\0\0\0\xFF\xD9"] {
        let panorama = [&jpeg[..jpeg.len() - 2], trailer].concat();
        assert!(hide("+", &panorama).unwrap().0 == expected);
    }
}

#[test]
fn a_jpeg_that_has_lost_or_gained_data_is_refused() {
    let jpeg = encode(opaque(noise(70, 50)), ImageFormat::Jpeg);
    // The loss of a block or two can leave sound codes for as many blocks as before.
    let (start, lost) = (find(&jpeg, b"\xFF\xDA").unwrap() + 20, 1024);
    assert!(jpeg.len() > start + 3 * lost);
    for at in (start..jpeg.len() - lost - 2).step_by(61) {
        for (end, filler) in [(at + lost, &[][..]), (at, &[0x5A; 150])] {
            let outcome = hide("+", &[&jpeg[..at], filler, &jpeg[end..]].concat());
            assert_eq!(refusal(outcome), Code::DAMAGED_IMAGE, "{at}..{end}");
        }
    }
}

#[test]
fn heic_is_named_under_any_name() {
    let heic = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic";
    let as_programs = ["a.heic", "a.heif", "a"].map(|name| read(name, *heic).unwrap_err());
    for error in
        as_programs.iter().chain([&hide("+", heic).unwrap_err()]).map(|it| it.report().to_string())
    {
        assert!(error.contains("HEIC") && error.contains("heif-convert"), "{error}");
    }
}

#[test]
fn a_carrier_that_is_no_image_is_refused() {
    assert_eq!(refusal(hide("+", b"")), Code::DAMAGED_IMAGE);
    assert_eq!(refusal(hide("+", b"<html>Not found</html>")), Code::UNSUPPORTED_IMAGE);
}

#[test]
fn a_header_past_the_limit_is_refused_by_itself() {
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap());
    assert_eq!(refusal(Picture::open(Input::from_bytes("huge.png", png))), Code::TOO_LARGE);
}

#[test]
fn every_format_names_the_limit_that_its_header_passes() {
    let patched = |format, at: usize, side: &[u8]| {
        let mut file = encode(opaque(noise(4, 4)), format);
        file[at..][..2 * side.len()].copy_from_slice(&side.repeat(2));
        file
    };
    for file in [
        patched(ImageFormat::Qoi, 4, &60_000u32.to_be_bytes()),
        patched(ImageFormat::Qoi, 4, &u32::MAX.to_be_bytes()),
        patched(ImageFormat::Bmp, 18, &60_000u32.to_le_bytes()),
        patched(ImageFormat::Bmp, 18, &70_000u32.to_le_bytes()),
        patched(ImageFormat::Gif, 6, &60_000u16.to_le_bytes()),
        b"P6 60000 60000 255 ".to_vec(),
        b"P6 4000000000 4000000000 255 ".to_vec(),
        b"P7\nWIDTH 4000000000\nHEIGHT 4000000000\n".to_vec(),
    ] {
        let error = Picture::open(Input::from_bytes("huge", file)).unwrap_err().report().clone();
        assert!(
            error.to_string().contains("too-large") && error.to_string().contains("250 megapixels"),
            "{error}"
        );
    }
}

#[test]
fn a_png_that_is_refused_as_a_program_is_refused_as_a_carrier() {
    let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    io::Write::write_all(&mut stream, &[0; 2 * 7]).unwrap();
    let mut stream = stream.finish().unwrap();
    for (header, is_sound) in [(0x78, true), (0x79, false)] {
        stream[0] = header;
        let (mut file, mut info) = (Vec::new(), png::Info::with_size(2, 2));
        info.color_type = png::ColorType::Rgb;
        let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &stream).unwrap();
        drop(writer);
        assert_eq!(hide("+", &file).is_ok(), is_sound);
        let expected = if is_sound { Code::NO_PROGRAM } else { Code::DAMAGED_IMAGE };
        assert_eq!(refusal(read("a.png", file)), expected);
    }
}

#[test]
fn a_damaged_png_chunk_is_named_in_plain_words() {
    let message = |png: &[u8]| match hide("+", png) {
        Err(error) => error.report().diagnostics()[0].message.to_owned(),
        other => panic!("{other:?}"),
    };
    let mut png = black_png(4, 4, &[]);
    let checksum = find(&png, b"IHDR").unwrap() + 4 + 13;
    png[checksum] ^= 1;
    assert_eq!(
        message(&png),
        "the image cannot be decoded: the checksum of its IHDR chunk is wrong"
    );
    assert!(message(&black_png(4, 4, &[(b"ODDS", b"")])).ends_with("critical chunk: ODDS"));
}

#[test]
fn a_source_past_the_limit_is_refused_unread() {
    struct Huge;
    impl Read for Huge {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it should not be read")
        }
    }
    impl Seek for Huge {
        fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
            Ok((256 << 20) + 1)
        }
    }
    let mut options = boustro::ReadOptions::default();
    options.language = boustro::Language::named("bf");
    assert_eq!(
        refusal(
            boustro::Registry::default()
                .parse(Input::new("huge.bf", Huge), &options)
                .and_then(Module::new)
        ),
        Code::TOO_LARGE
    );
}

#[test]
fn a_writer_that_fills_up_anywhere_is_an_error() {
    let module = read("source.flex", "abcdefghijklmnopqr abcdefghijklmnopqr").unwrap();
    for &backend in boustro::Registry::default().backends() {
        let length = emit(&module, backend.name(), Canvas::Natural).unwrap().0.len();
        // Every byte near both ends, and a sample of those between.
        let is_tried =
            |room: &usize| *room.min(&(length - room)) < 20 || room.is_multiple_of(length / 20 + 1);
        for room in (0..length).filter(is_tried) {
            let result = module.compile(backend, Canvas::Natural, vec![0; room].as_mut_slice());
            assert!(
                result
                    .as_ref()
                    .is_err_and(|it| it.report().diagnostics()[0].code == Code::WRITE_FAILED),
                "{} with room for {room}",
                backend.name()
            );
        }
    }
}

#[test]
fn a_failed_writer_stops_the_threads_before_it() {
    let canvas = Canvas::Sized("3000x3000".parse().unwrap());
    let result = read("source.bf", "+").unwrap().compile(
        boustro::backend("braincopter").unwrap(),
        canvas,
        [0; 1000].as_mut_slice(),
    );
    assert!(
        result.as_ref().is_err_and(|it| it.report().diagnostics()[0].code == Code::WRITE_FAILED)
    );
}

#[test]
fn a_panic_while_rows_are_painted_or_edited_reaches_the_caller() {
    for (painted, edited) in [(0, u32::MAX), (1500, u32::MAX), (u32::MAX, 0), (u32::MAX, 1999)] {
        let write = || {
            let picture = Picture::from_rows("2000x2000".parse().unwrap(), move |y, _| {
                assert_ne!(y, painted)
            });
            let edit = |row: Row<'_>| assert_ne!(row.y, edited);
            picture.write_edited(edit, drop, Encoding::default(), &mut io::sink())
        };
        assert!(panic::catch_unwind(write).is_err());
    }
}

#[test]
fn modules_and_errors_can_cross_threads() {
    let (module, error) = (read("a.bf", "+").unwrap(), read("b.bf", "[").unwrap_err());
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(crate::commands(&module).len(), 1));
        scope.spawn(|| assert!(error.to_string().contains("b.bf:1:1")));
    });
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_corrupt_carrier_is_refused_or_still_holds_the_program(kind in 0..2usize, place: prop::sample::Index, byte: u8) {
        let mut carrier = carriers()[kind].clone();
        *place.get_mut(&mut carrier) = byte;
        match hide("+.", &carrier) {
            Ok((png, _)) => prop_assert_eq!(spelled(&decode(&png).to_rgba8()), "+."),
            Err(error) => prop_assert!(std::error::Error::source(&error).is_none()),
        }
    }
}
