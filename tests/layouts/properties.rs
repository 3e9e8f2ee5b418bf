//! What holds for every layout, on noisy, flat and barely large enough carriers.

use std::ops::RangeInclusive;

use boustro::Code;
use image::RgbaImage;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::pictures::noise;
use crate::{checked_change, hide, programs, seeded};

fn capacity(carrier: &RgbaImage) -> usize {
    ((carrier.width() - 2) * carrier.height() + 2) as usize
}

fn noisy() -> impl Strategy<Value = RgbaImage> + Clone {
    (2..70u32, 1..50u32).prop_map(|(width, height)| noise(width, height))
}

/// Of every cell, and both far from 0 and 255 and next to them.
fn flat() -> impl Strategy<Value = RgbaImage> + Clone {
    let grey = prop_oneof![Just(0), Just(128), Just(255)];
    (2..70u32, 1..50u32, grey, 0..11u8).prop_map(|(width, height, grey, blue)| {
        RgbaImage::from_pixel(width, height, [grey, grey, grey ^ blue, 255].into())
    })
}

/// A carrier, and a program of one of the `lengths` that its capacity allows.
fn filled(
    carriers: impl Strategy<Value = RgbaImage>,
    lengths: fn(usize) -> RangeInclusive<usize>,
) -> impl Strategy<Value = (RgbaImage, String)> {
    carriers.prop_flat_map(move |carrier| {
        let programs = lengths(capacity(&carrier)).prop_flat_map(programs);
        (Just(carrier), programs)
    })
}

#[track_caller]
fn check((carrier, program): &(RgbaImage, String)) {
    let totals: Vec<_> = boustro::Registry::default()
        .layouts()
        .iter()
        .map(|layout| (layout.name, checked_change(program, carrier, layout.name)))
        .collect();
    let total = |wanted| totals.iter().find(|(name, _)| *name == wanted).unwrap().1;
    assert!(total("wander") <= total("compact"), "{totals:?}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn on_a_noisy_carrier(case in filled(noisy(), |full| 0..=full)) {
        check(&case);
    }

    #[test]
    fn on_a_flat_carrier(case in filled(flat(), |full| 0..=full)) {
        check(&case);
    }

    #[test]
    fn on_a_roomy_carrier(case in filled(prop_oneof![noisy(), flat()], |full| 0..=full / 12)) {
        check(&case);
    }

    #[test]
    fn on_a_barely_large_enough_carrier(
        case in filled(prop_oneof![noisy(), flat()], |full| full.saturating_sub(3)..=full),
    ) {
        check(&case);
    }

    #[test]
    fn one_command_too_many_is_refused(
        (carrier, program) in filled(noisy(), |full| full + 1..=full + 1),
    ) {
        for layout in boustro::Registry::default().layouts() {
            let Err(error) = hide(&program, &carrier, layout.name) else {
                panic!("{} took it", layout.name);
            };
let report = error.report();
            prop_assert_eq!(report.diagnostics()[0].code, Code::DOES_NOT_FIT);
        }
    }
}

fn sample(length: usize) -> String {
    let mut runner = TestRunner::new(seeded(1));
    let is_mixed = |program: &String| !program.contains("++++++++++++");
    programs(length).prop_filter("mixed", is_mixed).new_tree(&mut runner).unwrap().current()
}

/// The search, and not its fallback, has to be at work at every degree of crowding.
#[test]
fn wander_gains_more_the_more_room_it_has() {
    let carrier = noise(120, 60);
    let means = [200, 1500, 3500, 6400].map(|length| {
        let program = sample(length);
        let [wander, compact] =
            ["wander", "compact"].map(|it| checked_change(&program, &carrier, it));
        assert!(10 * wander < 9 * compact, "{length} commands: {wander} against {compact}");
        f64::from(wander) / length as f64
    });
    assert!(means.is_sorted(), "{means:?}");
}

#[test]
fn wander_gives_the_same_image_every_time() {
    let (program, carrier) = (sample(400), noise(90, 70));
    let [first, second] = [(); 2].map(|()| hide(&program, &carrier, "wander").unwrap());
    assert!(first == second);
}

#[test]
fn wander_changes_nothing_in_a_picture_that_already_spells_the_program() {
    let program = sample(60);
    let image = hide(&program, &noise(200, 40), "wander").unwrap();
    assert_eq!(checked_change(&program, &image, "wander"), 0);
}

/// Here a NOP costs 1 and a `+` 2, so a search that waits for bargains pays for the whole width.
#[test]
fn wander_does_not_dawdle_on_a_flat_carrier() {
    let carrier = RgbaImage::from_pixel(2000, 30, [128, 128, 132, 255].into());
    let change = checked_change(&"+".repeat(200), &carrier, "wander");
    assert!((400..440).contains(&change), "{change}");
}
