//! Source to image and back.

use boustro::{Canvas, Code, Size};
use image::ImageFormat;
use proptest::prelude::*;

use crate::pictures::{changes, decode, encode, noise, opaque, spelled};
use crate::{commands, emit, hide, read, refusal, seeded};

/// Exactly `length` commands from `pool`, with the brackets that have no partner made harmless.
fn program(pool: &str, length: usize) -> String {
    let mut commands: Vec<_> = pool.chars().cycle().take(length).collect();
    let mut open = Vec::new();
    for (index, command) in commands.iter_mut().enumerate() {
        match command {
            '[' => open.push(index),
            ']' if open.pop().is_none() => *command = '-',
            _ => {}
        }
    }
    open.into_iter().for_each(|index| commands[index] = '+');
    commands.into_iter().collect()
}

fn sizes() -> impl Strategy<Value = (u32, u32)> {
    prop_oneof![Just((1, 1)), (1..60u32, Just(1)), (Just(2), 1..60u32), (2..40u32, 1..40u32)]
}

fn capacity(width: u32, height: u32) -> usize {
    (width * height + 2 - 2 * height) as usize
}

#[track_caller]
fn check(source: &str, carrier: &image::DynamicImage) {
    let (png, summary) = hide(source, &encode(carrier.clone(), ImageFormat::Png)).unwrap();
    let image = decode(&png);
    assert_eq!(image.color(), carrier.color());
    assert_eq!(spelled(&image.to_rgba8()), source);

    let module = read("image", png).unwrap();
    assert_eq!(commands(&module), source);
    assert!(module.warnings().diagnostics().is_empty());

    let (changes, told) =
        (changes(&carrier.to_rgba8(), &image.to_rgba8()), summary.change.unwrap());
    assert_eq!(told.pixels, changes.iter().filter(|&&change| change > 0).count() as u64);
    assert_eq!(told.total, changes.iter().map(|&change| u64::from(change)).sum::<u64>());
    assert_eq!(Some(&told.largest), changes.iter().max());
    assert!(told.largest <= 4);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn empty_partial_and_full_programs_come_back(
        (width, height) in sizes(),
        fill in prop_oneof![Just(0.0), 0.0..1.0, Just(1.0)],
        pool in r"[-+<>.,\[\]]{1,50}",
        alpha: bool,
    ) {
        let carrier = if alpha { noise(width, height).into() } else { opaque(noise(width, height)) };
        check(&program(&pool, (capacity(width, height) as f64 * fill) as usize), &carrier);
    }

    #[test]
    fn one_command_too_many_is_refused((width, height) in sizes(), pool in r"[-+<>.,\[\]]{1,50}") {
        let module = read("source.bf", program(&pool, capacity(width, height) + 1)).unwrap();
        let canvas = Canvas::Sized(Size::new(width, height).unwrap());
        prop_assert_eq!(refusal(emit(&module, "braincopter", canvas)), Code::DOES_NOT_FIT);
    }

    #[test]
    fn the_generated_picture_holds_any_program(pool in r"[-+<>.,\[\]]{1,50}", length in 0..600usize) {
        let source = program(&pool, length);
        let (png, _) = emit(&read("source.bf", source.as_str()).unwrap(), "braincopter", Canvas::Natural).unwrap();
        prop_assert_eq!(spelled(&decode(&png).to_rgba8()), source);
    }
}

#[test]
fn carriers_of_many_bands_come_back() {
    // The last has rows longer than a band, and than a compressed piece.
    for (width, height) in [(1201, 1001), (3, 90_001), (400_001, 3)] {
        check(&program("+[>.-]<,", capacity(width, height) - 7), &opaque(noise(width, height)));
    }
}

#[test]
fn a_flat_carrier_stays_small() {
    let carrier = image::RgbImage::from_fn(1000, 1000, |x, y| {
        [(x / 250 * 60) as u8, (y / 100 * 20) as u8, 200].into()
    });
    let (png, _) = hide("+.", &encode(carrier, ImageFormat::Png)).unwrap();
    assert_eq!(spelled(&decode(&png).to_rgba8()), "+.");
    assert!(png.len() < 40_000, "{} bytes", png.len());
}
