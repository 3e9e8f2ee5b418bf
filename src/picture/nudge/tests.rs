use proptest::prelude::*;

use super::*;
use crate::picture::nearest::ORDINARY;
use crate::testing::seeded;

/// The rule as the manual states it, tried on every colour nearby, with no use of the table.
fn nearest_by_brute_force(colour: [u8; 3]) -> [[u8; 3]; 11] {
    let near = |value: u8| value.saturating_sub(5)..=value.saturating_add(5);
    let mut best = [None; 11];
    for red in near(colour[0]) {
        for green in near(colour[1]) {
            for blue in near(colour[2]) {
                let candidate = [red, green, blue];
                let [r, g, b] = [0, 1, 2].map(|c| i32::from(candidate[c]) - i32::from(colour[c]));
                let rank = (
                    r.abs() + g.abs() + b.abs(),
                    r * r + g * g + b * b,
                    (299 * r + 587 * g + 114 * b).abs(),
                    candidate,
                );
                let best = &mut best[u32::from_be_bytes([0, red, green, blue]) as usize % 11];
                *best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
    }
    best.map(|rank| rank.unwrap().3)
}

#[track_caller]
fn check(colour: [u8; 3]) {
    let expected = nearest_by_brute_force(colour);
    let distance = |to: [u8; 3]| (0..3).map(|c| u32::from(to[c].abs_diff(colour[c]))).sum::<u32>();
    let distances = expected.map(distance);
    let change = Change {
        pixels: 2 * 10,
        total: (2 * distances.iter().sum::<u32>()).into(),
        largest: distances.into_iter().max().unwrap(),
    };
    let cells = Instruction::ALL;
    for kernel in [portable::nudge::<3>, fastest::<3>] {
        // Two rounds of the cells, so that each passes through a full vector.
        let mut pixels = [colour; 22];
        assert_eq!(kernel(&mut pixels, &[cells; 2].concat()), change, "from {colour:?}");
        assert_eq!(pixels.as_slice(), [expected; 2].concat(), "from {colour:?}");
    }
}

#[test]
fn the_documented_example_holds() {
    let mut pixel = [0xFF, 0x80, 0x40];
    row(&mut pixel, Channels::Rgb, &[Instruction::Left]);
    assert_eq!(pixel, [0xFF, 0x7F, 0x40]);
}

#[test]
fn every_colour_next_to_0_and_255_matches_brute_force() {
    let values = || (0..=5).chain([128]).chain(250..=255);
    for red in values() {
        for green in values() {
            values().for_each(|blue| check([red, green, blue]));
        }
    }
}

/// Pixels, each with the number of a cell. Half of the rows have few extreme values, since one
/// extreme value keeps sixteen pixels from NEON's vectors.
fn rows() -> impl Strategy<Value = Vec<([u8; 4], usize)>> {
    prop_oneof![Just(1), Just(400)].prop_flat_map(|weight| {
        let channel = prop_oneof![1 => 0..4u8, weight => ORDINARY, 1 => 252..=255u8];
        prop::collection::vec((prop::array::uniform4(channel), 0..11usize), 0..70)
    })
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_colour_matches_brute_force(colour: [u8; 3]) {
        check(colour);
    }

    #[test]
    fn kernels_agree_on_rows_of_any_length_and_leave_alpha_alone(row in rows()) {
        let cells: Vec<_> = row.iter().map(|&(_, number)| Instruction::ALL[number]).collect();
        let rgba: Vec<_> = row.iter().map(|&(pixel, _)| pixel).collect();
        let rgb: Vec<_> = rgba.iter().map(|&[colour @ .., _]| colour).collect();
        let mut expected = rgb.clone();
        let change = portable::nudge(&mut expected, &cells);

        let mut found = rgb;
        prop_assert_eq!(fastest(&mut found, &cells), change);
        prop_assert_eq!(&found, &expected);

        let expected: Vec<_> = expected.iter().zip(&rgba).map(|(&[r, g, b], &[.., alpha])| [r, g, b, alpha]).collect();
        for kernel in [portable::nudge::<4>, fastest::<4>] {
            let mut found = rgba.clone();
            prop_assert_eq!(kernel(&mut found, &cells), change);
            prop_assert_eq!(&found, &expected);
        }
    }
}
