//! A note that has been damaged is refused, or is still read right.

use boustro::{Code, Input, Module, RunOptions};
use image::buffer::ConvertBuffer;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::pictures::{decode, encode, noise};
use crate::writing::{DIALECTS, LAYOUTS, photos, write};
use crate::{seeded, visits};

/// Places are shares of the picture's width and height.
#[derive(Clone, Debug)]
enum Damage {
    /// One bit of a pixel, which in Braincopter is on the path.
    Bit {
        pixel: prop::sample::Index,
        channel: usize,
        bit: u8,
    },
    Stroke {
        from: [f64; 2],
        to: [f64; 2],
        radius: f64,
        colour: [u8; 3],
    },
    /// What is cut from the left, the top, the right and the bottom.
    Crop([f64; 4]),
    Enlargement(f64, FilterType),
}

fn damages() -> impl Strategy<Value = Damage> {
    // The path starts at the top left, so places near that are likelier.
    let place = || [(); 2].map(|()| (0.0..1.0).prop_map(|it: f64| it * it));
    let margin = || prop_oneof![Just(0.0), 0.0..0.1, 0.0..0.4];
    let filters = vec![FilterType::Nearest, FilterType::Nearest, FilterType::Triangle];
    prop_oneof![
        (any::<prop::sample::Index>(), 0..3usize, 0..8u8)
            .prop_map(|(pixel, channel, bit)| Damage::Bit { pixel, channel, bit }),
        (place(), place(), 0.5..6.0, any::<[u8; 3]>())
            .prop_map(|(from, to, radius, colour)| Damage::Stroke { from, to, radius, colour }),
        [margin(), margin(), margin(), margin()].prop_map(Damage::Crop),
        (1.01..3.0, prop::sample::select(filters)).prop_map(|(by, it)| Damage::Enlargement(by, it)),
    ]
}

fn damaged(mut image: RgbImage, damage: &Damage) -> RgbImage {
    let sides = [image.width(), image.height()].map(f64::from);
    match *damage {
        Damage::Bit { pixel, channel, bit } => {
            let visits = visits(&image::DynamicImage::from(image.clone()).into_rgba8());
            let path: Vec<_> = (0..visits.len()).filter(|&it| visits[it] > 0).take(2000).collect();
            (*image)[3 * pixel.get(&path) + channel] ^= 1 << bit;
            image
        }
        Damage::Stroke { from, to, radius, colour } => {
            let [[x0, y0], [x1, y1]] = [from, to].map(|[x, y]| [x * sides[0], y * sides[1]]);
            for (x, y, pixel) in image.enumerate_pixels_mut() {
                let ([x, y], [dx, dy]) =
                    ([f64::from(x) - x0, f64::from(y) - y0], [x1 - x0, y1 - y0]);
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                if (x - along * dx).hypot(y - along * dy) <= radius {
                    *pixel = Rgb(colour);
                }
            }
            image
        }
        Damage::Crop(shares) => {
            let [left, top, right, bottom] =
                [0, 1, 2, 3].map(|it| (shares[it] * sides[it % 2]) as u32);
            let (width, height) = (image.width() - left - right, image.height() - top - bottom);
            imageops::crop_imm(&image, left, top, width, height).to_image()
        }
        Damage::Enlargement(factor, filter) => {
            let [width, height] = sides.map(|side| (side * factor).ceil() as u32);
            imageops::resize(&image, width, height, filter)
        }
    }
}

fn notes() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        3 => "(the code is [0-9]{4}|[a-z]{2,8}[ ,.]){1,25}".prop_map(String::into_bytes),
        1 => prop::collection::vec(any::<u8>(), 1..200),
    ]
}

/// What the image prints, or the code of its refusal.
fn outcome(image: RgbImage) -> Result<Vec<u8>, Code> {
    match Module::read(Input::from_bytes("a", encode(image, ImageFormat::Qoi))) {
        Ok(module) => {
            let (mut options, mut output) = (RunOptions::default(), Vec::new());
            options.max_steps = Some(1_000_000);
            let _ = module.run(options, std::io::empty(), &mut output);
            Ok(output)
        }
        Err(error) => Err(error.report().diagnostics()[0].code),
    }
}

fn check_damages(cases: u32) {
    let counts = std::cell::RefCell::new(std::collections::BTreeMap::<_, u32>::new());
    let inputs = (notes(), prop::option::of(photos()), 0..3usize, 0..4usize, damages());
    let result =
        TestRunner::new(seeded(cases)).run(&inputs, |(note, photo, layout, dialect, damage)| {
            let written =
                write(("message", &note), photo.as_ref(), LAYOUTS[layout], DIALECTS[dialect / 3]);
            let kind = match outcome(damaged(decode(&written.image).into_rgb8(), &damage)) {
                Ok(output) if output == note => "right",
                Ok(output) if !output.iter().any(u8::is_ascii_graphic) => "accident",
                Err(code @ (Code::DAMAGED_NOTE | Code::NO_PROGRAM)) => code.0,
                other => return Err(TestCaseError::fail(format!("{other:?}"))),
            };
            *counts.borrow_mut().entry(kind).or_default() += 1;
            Ok(())
        });
    result.unwrap();
    println!("{:?}", counts.borrow());
    assert!(counts.borrow()["damaged-note"] > cases / 3);
    // Noise may spell `,+.`, and so may an older picture, which must still open.
    assert!(counts.borrow().get("accident").is_none_or(|&it| it <= cases / 10_000));
}

#[test]
fn no_damage_prints_wrong_text() {
    check_damages(300);
}

#[test]
#[ignore = "takes a while"]
fn none_of_ten_thousand_damages_prints_wrong_text() {
    check_damages(10_000);
}

#[test]
fn a_changed_pixel_anywhere_on_the_path_is_called_damage() {
    for layout in ["compact", "wander"] {
        let carrier = RgbImage::from_fn(60, 40, |x, y| Rgb([x as u8, (x * y) as u8, 100]));
        let written =
            write(("message", b"the code is 4821"), Some(&carrier), layout, "braincopter");
        let image = decode(&written.image);
        let path = visits(&image.to_rgba8()).into_iter().enumerate().filter(|&(_, it)| it > 0);
        let mut unnamed = 0;
        for ((pixel, _), step) in path.zip((1..11).cycle()) {
            let mut changed = image.to_rgb8();
            (*changed)[3 * pixel + 2] += step;
            match outcome(changed) {
                Ok(output) => assert_eq!(output, b"the code is 4821"),
                Err(code) => unnamed += usize::from(code != Code::DAMAGED_NOTE),
            }
        }
        // A turn among the first few commands leaves too little to know a note by.
        assert!(unnamed <= 4, "{layout}: {unnamed}");
    }
}

/// Braincopter with these rows at its top. `R` turns clockwise, and a space is a NOP.
fn with_rows(mut image: RgbImage, rows: &[&str]) -> RgbImage {
    for (y, row) in rows.iter().enumerate() {
        for (x, cell) in row.chars().enumerate() {
            let Rgb([red, green, blue]) = &mut image[(x as u32, y as u32)];
            let holds = |&it: &u8| u32::from_be_bytes([0, *red, *green, it]) as usize % 11;
            *blue = (100..).find(|it| Some(holds(it)) == "><+-.,[]RL ".find(cell)).unwrap();
        }
    }
    image
}

#[test]
fn what_a_crop_leaves_of_a_row_or_two_is_no_program() {
    for row in [
        ">>.+++++.+.---.+++<.<<.++++>.++++>.<.+.+<.----->.--> ",
        "+++>+>+>++++>>->>----->+>++++>+>+> ",
        "--.<..>---.>.<<.>.<+++++++++++++.>>.[-]",
    ] {
        let image = with_rows(noise(row.len() as u32, 20).convert(), &[row]);
        assert_eq!(outcome(image), Err(Code::NO_PROGRAM), "{row}");
    }

    // Bands of a sky between the turns of a Brainloller serpentine.
    let row = format!("{}{}R", "+".repeat(73), ".".repeat(25));
    let sky = with_rows(RgbImage::new(99, 20), &[&row, &row]);
    assert_eq!(outcome(sky), Err(Code::NO_PROGRAM));

    let note = b"the code is 4821, and the key is under the third stone from the gate";
    let plain = RgbImage::from_pixel(60, 20, Rgb([40, 50, 60]));
    let image = decode(&write(("message", note), Some(&plain), "compact", "brainloller").image);
    for y in 3..6 {
        let mut framed = RgbImage::from_pixel(50, 10, Rgb([40, 50, 60]));
        imageops::replace(&mut framed, &image.crop_imm(5, y, 50, 1).into_rgb8(), 0, 4);
        assert_eq!(outcome(framed), Err(Code::NO_PROGRAM), "{y}");
    }
}
