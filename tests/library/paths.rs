//! Reading images whose path is no serpentine.

use boustro::{Canvas, Code};
use image::{ImageFormat, RgbImage, RgbaImage};
use proptest::prelude::*;

use crate::pictures::{encode, spelled};
use crate::{commands, emit, read, read_as, refusal, seeded};

fn image_of(map: &[&str]) -> Vec<u8> {
    let cell = |x: u32, y: u32| {
        let glyph = map[y as usize].split(' ').nth(x as usize).unwrap();
        let number = "><+-.,[]↲↳N".chars().position(|known| glyph.starts_with(known));
        // Off the path there may be anything, even a bracket.
        [0, 0, number.unwrap_or(7) as u8].into()
    };
    encode(
        RgbImage::from_fn(map[0].split(' ').count() as u32, map.len() as u32, cell),
        ImageFormat::Png,
    )
}

#[test]
fn a_path_may_cross_itself_and_leave_at_the_top() {
    let map = ["+ > . ↲", "_ _ < -", "_ _ ↲ ↲"];
    let module = read_as("braincopter", image_of(&map)).unwrap();
    assert_eq!(commands(&module), "+>.-<.");

    let drawn =
        |backend| String::from_utf8(emit(&module, backend, Canvas::Natural).unwrap().0).unwrap();
    assert_eq!(drawn("unicode"), map.join("\n") + "\n");
    assert_eq!(drawn("ascii"), "+ > . v\n_ _ < -\n_ _ ^ {\n");
}

#[test]
fn a_turn_that_is_used_twice_shows_its_first_heading() {
    let module = read_as("braincopter", image_of(&["N ↲ _", "N ↳ ↲", "_ ↲ ↲"])).unwrap();
    assert_eq!(emit(&module, "ascii", Canvas::Natural).unwrap().0, b"N v _\nN } v\n_ ^ {\n");
}

#[test]
fn a_path_with_nothing_to_print_is_no_program() {
    assert_eq!(refusal(read("photo.png", image_of(&["+ ↳ .", ". . ."]))), Code::NO_PROGRAM);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_grid_is_traced_as_the_language_defines(
        width in 1..9u32,
        cells in prop::collection::vec(prop_oneof![2 => 0..11u8, 3 => 8..10u8], 64),
    ) {
        let image = RgbaImage::from_fn(width, 64 / width, |x, y| [0, 0, cells[(y * width + x) as usize], 9].into());
        let expected = spelled(&image);
        let read_back = read_as("braincopter", encode(image, ImageFormat::Png));
        match read("any.bf", expected.as_str()) {
            Ok(_) => prop_assert_eq!(commands(&read_back.unwrap()), expected),
            Err(_) => prop_assert_eq!(refusal(read_back), Code::NO_PROGRAM),
        }
    }
}

#[test]
fn a_command_is_found_after_any_number_of_nops_in_either_direction() {
    for gap in 0..100 {
        let (before, after) = ("N ".repeat(gap), "N ".repeat(99 - gap));
        let map = [format!("{before}+ {after}↲"), format!("{before}. {after}↲")];
        assert_eq!(commands(&read_as("braincopter", image_of(&[&map[0], &map[1]])).unwrap()), "+.");
    }
}

#[test]
fn every_command_of_a_long_row_keeps_its_pixel() {
    for length in [0, 1, 31, 32, 33, 70, 98, 99, 130, 131, 196] {
        let source = read("a.bf", format!("{}<", &"+-,".repeat(70)[..length])).unwrap();
        let (png, _) =
            emit(&source, "braincopter", Canvas::Sized("100x2".parse().unwrap())).unwrap();
        let mut strict = boustro::RunOptions::default();
        strict.tape = boustro::TapeRule::Strict;
        let image = read("a.png", png).unwrap();
        let fault =
            image.run(strict, std::io::empty(), std::io::sink()).unwrap_err().report().to_string();
        let (x, y) = if length < 99 { (length, 0) } else { (197 - length, 1) };
        assert!(
            commands(&image) == commands(&source) && fault.contains(&format!("x={x}, y={y})")),
            "{fault}"
        );
    }
}
