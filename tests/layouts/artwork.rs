//! What is written is what is read, even on carriers that are made of the other dialect's colours.

use boustro::{Code, Error, Instruction};
use image::metadata::Orientation;
use image::{DynamicImage, Rgb, RgbImage, imageops};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::pictures::{decode, noise};
use crate::seeded;
use crate::writing::{DIALECTS, LAYOUTS, bf, photos, read, try_write, write};

/// Brainloller's ten, black and white, and colours a little way from the ten.
fn colours() -> impl Strategy<Value = Rgb<u8>> {
    let ten = Instruction::ALL[..10]
        .iter()
        .map(|&cell| boustro::Dialect::Brainloller.colour([0; 3], cell));
    let exact = prop::sample::select(ten.chain([[0; 3], [255; 3]]).collect::<Vec<_>>());
    let shift = prop_oneof![6 => Just(0), 1 => 1..4u8, 1 => 4..40u8];
    (exact, shift).prop_map(|(colour, shift)| Rgb(colour.map(|it| it.abs_diff(shift))))
}

/// Flags, logos, screenshots of text, and pixel art.
fn artwork() -> impl Strategy<Value = RgbImage> {
    let palette = prop::collection::vec(colours(), 2..8);
    (12..120u32, 8..48u32, 0..5, 1..9u32, palette).prop_map(
        |(width, height, kind, unit, palette)| {
            let random = noise(width, height);
            let pick = |x, y| u32::from(random[(x, y)][0] ^ random[(x, y)][1]);
            RgbImage::from_fn(width, height, |x, y| {
                let off_centre = |at, side| (2.0 * f64::from(at) / f64::from(side) - 1.0).powi(2);
                let index = match kind {
                    0 => x * unit / width,
                    1 => y * unit / height,
                    2 => (f64::from(unit) * (off_centre(x, width) + off_centre(y, height))) as u32,
                    3 if (y + unit) % 9 < 6 && pick(x, y) % 3 == 0 => 1 + y / 9,
                    3 => 0,
                    _ => pick(x / unit, y / unit),
                };
                palette[index as usize % palette.len()]
            })
        },
    )
}

/// The language and the text of a source. Many are tiny.
fn sources() -> impl Strategy<Value = (&'static str, String)> {
    prop_oneof![
        (Just("bf"), r"[-+<>.,]{0,4}"),
        (Just("bf"), r"[-+<>.]{4,40}"),
        (Just("bf"), r"([-+<>.,]|\[[-+<>.,]{1,4}\]){3,30}"),
        (Just("message"), "[ -~]{0,16}"),
    ]
}

/// A picture that holds an older program: any way round, and perhaps enlarged and framed.
fn used_carriers() -> impl Strategy<Value = RgbImage> {
    let old = (sources(), prop::option::of(photos()), 0..3usize, 0..2usize);
    let (scale, border) =
        (prop_oneof![3 => Just(1), 1 => 2..4u32], prop_oneof![3 => Just(0), 1 => 1..9u32]);
    (old, 1..9u8, scale, border).prop_map(
        |(((from, text), photo, layout, dialect), exif, scale, border)| {
            let old =
                write((from, text.as_bytes()), photo.as_ref(), LAYOUTS[layout], DIALECTS[dialect]);
            let mut old = decode(&old.image);
            old.apply_orientation(Orientation::from_exif(exif).unwrap());
            let old =
                old.resize_exact(old.width() * scale, old.height() * scale, imageops::Nearest);
            let (width, height) =
                (old.width().max(2) + 2 * border, old.height().max(2) + 2 * border);
            let mut carrier = RgbImage::from_pixel(width, height, Rgb([255; 3]));
            imageops::replace(
                &mut carrier,
                &DynamicImage::into_rgb8(old),
                border.into(),
                border.into(),
            );
            carrier
        },
    )
}

fn check_round_trips(cases: u32) {
    let carriers = prop_oneof![artwork(), photos(), used_carriers(), used_carriers()];
    let inputs = (sources(), prop::option::weighted(0.9, carriers), 0..3usize, 0..2usize);
    let outcome =
        TestRunner::new(seeded(cases)).run(&inputs, |((from, text), carrier, layout, dialect)| {
            let failed = |error: Error| TestCaseError::fail(error.to_string());
            let (source, carrier) = ((from, text.as_bytes()), carrier.as_ref());
            let written =
                try_write(source, carrier, LAYOUTS[layout], DIALECTS[dialect]).map_err(failed)?;
            let module = read(&written.image, None).map_err(failed)?;
            prop_assert_eq!(bf(&module), written.program);
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn what_is_written_reads_back() {
    check_round_trips(600);
}

#[test]
#[ignore = "takes a while"]
fn what_is_written_reads_back_ten_thousand_times() {
    check_round_trips(10_000);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_note_gets_no_warning(
        text in "[ -~]{0,10}",
        carrier in prop_oneof![artwork(), used_carriers()],
        layout in 0..3usize,
        dialect in 0..2usize,
    ) {
        let written = write(("message", text.as_bytes()), Some(&carrier), LAYOUTS[layout], DIALECTS[dialect]);
        prop_assert_eq!(read(&written.image, None).unwrap().warnings().to_string(), "");
    }

    #[test]
    fn a_tiny_image_reads_back_or_is_not_written(
        text in "[-+<>.,]{0,4}",
        (width, height, colour) in (1..5u32, 1..4u32, colours()),
        layout in 0..3usize,
        dialect in 0..2usize,
    ) {
        let carrier = RgbImage::from_pixel(width, height, colour);
        match try_write(("bf", text.as_bytes()), Some(&carrier), LAYOUTS[layout], DIALECTS[dialect]) {
            Ok(written) => prop_assert_eq!(bf(&read(&written.image, None).unwrap()), text),
            Err(error) => {
                prop_assert_eq!((error.report().diagnostics()[0].code, height), (Code::UNREADABLE_IMAGE, 1));
            }
        }
    }
}

#[test]
fn two_programs_never_share_an_image() {
    // Blue is `+` in Braincopter, and `.` in Brainloller.
    let blue = RgbImage::from_pixel(2, 1, Rgb([0, 0, 255]));
    for (text, dialect) in [("++", "braincopter"), ("..", "brainloller")] {
        let written = write(("bf", text.as_bytes()), Some(&blue), "serpentine", dialect);
        assert_eq!(bf(&read(&written.image, None).unwrap()), text);
    }
}

#[test]
fn a_slight_program_is_signed_beside_its_path() {
    let flat = RgbImage::from_pixel(50, 40, Rgb([90, 90, 90]));
    for (text, dialect) in [("+", "braincopter"), ("", "braincopter"), ("", "brainloller")] {
        let written = write(("bf", text.as_bytes()), Some(&flat), "wander", dialect);
        let module = read(&written.image, None).unwrap();
        assert_eq!((bf(&module).as_str(), module.language.name), (text, dialect));
        let image = decode(&written.image).into_rgb8();
        assert!(image.pixels().filter(|it| **it != flat[(0, 0)]).count() <= 15);
    }
}
