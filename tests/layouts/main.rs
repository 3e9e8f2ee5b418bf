//! Every layout, checked against a plain tracer, and the commands and the page that show one.

#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests use real files")]

mod artwork;
mod commands;
mod corpus;
mod damage;
mod optimum;
mod page;
mod properties;
mod scrubbing;
mod top_rows;
mod writing;

#[allow(dead_code, reason = "shared with the library's tests")]
#[path = "../library/pictures.rs"]
mod pictures;
#[allow(dead_code, reason = "shared with the command line's tests")]
#[path = "../cli/sandbox.rs"]
mod sandbox;

use boustro::{Canvas, CompileOptions, Error, Input, Layout, Module, Picture};
use image::{ImageFormat, RgbaImage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use pictures::{changes, decode, encode, spelled};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Balanced programs of exactly `length` commands: mixed ones, and long runs of one command.
fn programs(length: usize) -> impl Strategy<Value = String> {
    let run = prop_oneof![4 => Just(1), 1 => Just(40)];
    (prop::collection::vec(0..6usize, length), run).prop_map(move |(picks, run)| {
        let command = |index: usize| match index {
            0 if length > 1 => '[',
            1.. if index == length - 1 => ']',
            _ => char::from(b"><+-.,"[picks[index / run]]),
        };
        (0..length).map(command).collect()
    })
}

fn hide(program: &str, carrier: &RgbaImage, layout: &str) -> Result<RgbaImage, Error> {
    let carrier = Input::from_bytes("carrier.png", encode(carrier.clone(), ImageFormat::Png));
    let mut options = CompileOptions::from(Canvas::Carrier(Picture::open(carrier)?));
    options.layout = Some(Layout::named(layout).unwrap());
    let (module, mut png) = (Module::read(Input::from_bytes("program.bf", program))?, Vec::new());
    let summary = module.compile(boustro::backend("braincopter").unwrap(), options, &mut png)?;
    assert_eq!(summary.commands, Some(program.len()));
    Ok(decode(&png).into_rgba8())
}

/// How often the pointer visits each pixel, by the language's definition.
fn visits(image: &RgbaImage) -> Vec<u8> {
    let mut visits = vec![0; image.pixels().len()];
    let ([mut x, mut y], mut heading) = ([0u32; 2], 0);
    while let Some(pixel) = image.get_pixel_checked(x, y) {
        visits[(y * image.width() + x) as usize] += 1;
        heading += match number([pixel[0], pixel[1], pixel[2]]) {
            8 => 1,
            9 => 3,
            _ => 0,
        };
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][heading % 4];
        (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
    }
    visits
}

fn number([red, green, blue]: [u8; 3]) -> usize {
    u32::from_be_bytes([0, red, green, blue]) as usize % 11
}

/// The total change along the path of hiding `program`, having checked all that every layout promises.
#[track_caller]
fn checked_change(program: &str, carrier: &RgbaImage, layout: &str) -> u32 {
    let image = hide(program, carrier, layout).unwrap();
    assert!(spelled(&image) == program, "the path of {layout} spells another program");
    let changes = changes(carrier, &image);
    let (mut total, mut beside) = (0, 0);
    for (index, (visits, change)) in visits(&image).into_iter().zip(changes).enumerate() {
        assert!(visits <= 1, "{layout} visits pixel {index} twice");
        assert!(change <= 4, "{layout} changes pixel {index} by {change}");
        total += change * u32::from(visits);
        beside += usize::from(visits == 0 && change > 0);
    }
    // Only a signature is written there.
    assert!(beside <= 12, "{layout} changes {beside} pixels off its path");
    total
}
