//! A lookup table of the smallest change to a colour that makes it encode a given instruction.
//!
//! The step depends on just two things: how far the colour's number is from the wanted number, and
//! how much room each channel has before 0 or 255. No best step needs to tell more than five
//! amounts of room apart, so the table has 5 × 5 × 5 × 11 entries.

use std::array;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::ir::{Instruction, luma};

/// A value of each class of channel.
const CLASSES: [u8; 5] = [0, 1, 2, 254, 255];

/// The values of the middle class, which holds nearly every channel in a photo.
pub(super) const ORDINARY: RangeInclusive<u8> = 2..=253;

/// No colour is further than this from any cell.
const FARTHEST: i8 = 4;

pub(crate) const LENGTH: usize = CLASSES.len().pow(3) * Instruction::COUNT;

/// Weights of R, G and B in `wanted − (9R + 3G + B) mod 11`, made positive.
pub(super) const RESIDUE_WEIGHTS: [u8; 3] = [2, 8, 10];

/// Weights of the classes of R, G and B in an index.
pub(super) const CLASS_WEIGHTS: [u8; 3] = [25, 5, 1];

/// What to add to R, G and B, wrapping, and then the length of that step.
pub(crate) type Step = [u8; 4];

pub(crate) static STEPS: LazyLock<[Step; LENGTH]> = LazyLock::new(|| {
    let deltas = deltas_from_best_to_worst();
    let mut steps = [None; LENGTH];
    for classes in 0..CLASSES.len().pow(3) {
        let colour =
            CLASS_WEIGHTS.map(|weight| CLASSES[classes / usize::from(weight) % CLASSES.len()]);
        for &delta in &deltas {
            if let [Some(red), Some(green), Some(blue)] =
                array::from_fn(|c| colour[c].checked_add_signed(delta[c]))
            {
                let step = [delta[0] as u8, delta[1] as u8, delta[2] as u8, length(delta) as u8];
                steps[index(colour, Instruction::of_colour([red, green, blue]))]
                    .get_or_insert(step);
            }
        }
    }
    steps.map(|step| step.expect("every cell is within reach of every colour"))
});

/// The colour nearest to `colour` that holds `wanted`.
pub(crate) fn colour(colour: [u8; 3], wanted: Instruction) -> [u8; 3] {
    let step = STEPS[index(colour, wanted)];
    array::from_fn(|channel| colour[channel].wrapping_add(step[channel]))
}

/// How far `colour` is from the nearest colour that holds `wanted`.
#[inline]
pub(crate) fn distance(colour: [u8; 3], wanted: Instruction) -> u8 {
    let [.., length] = STEPS[index(colour, wanted)];
    length
}

/// A colour's distance to every instruction, given the colour's index for the first instruction.
pub(crate) fn distances(index: usize) -> [u8; Instruction::COUNT] {
    let (class, residue) = (index / Instruction::COUNT, index % Instruction::COUNT);
    array::from_fn(|wanted| {
        let [.., length] =
            STEPS[class * Instruction::COUNT + (residue + wanted) % Instruction::COUNT];
        length
    })
}

#[inline]
pub(crate) fn index(colour: [u8; 3], wanted: Instruction) -> usize {
    let weigh = |values: [u8; 3], weights: [u8; 3]| {
        (0..3).map(|c| u32::from(values[c]) * u32::from(weights[c])).sum::<u32>()
    };
    let classes = match colour.iter().all(|value| ORDINARY.contains(value)) {
        true => weigh([2; 3], CLASS_WEIGHTS),
        false => weigh(colour.map(|it| it.min(2) + it.saturating_sub(253)), CLASS_WEIGHTS),
    };
    let residue = (weigh(colour, RESIDUE_WEIGHTS) + wanted as u32) % Instruction::COUNT as u32;
    classes as usize * Instruction::COUNT + residue as usize
}

fn length(delta: [i8; 3]) -> i8 {
    delta.iter().map(|part| part.abs()).sum()
}

/// By length, then squared distance, then change in brightness, then the step itself.
fn deltas_from_best_to_worst() -> Vec<[i8; 3]> {
    let range = || -FARTHEST..=FARTHEST;
    let cube = range()
        .flat_map(|red| range().flat_map(move |green| range().map(move |blue| [red, green, blue])));
    let mut deltas: Vec<_> = cube.filter(|&delta| length(delta) <= FARTHEST).collect();
    deltas.sort_by_key(|&delta| {
        let [red, green, blue] = delta.map(i32::from);
        (
            length(delta),
            red * red + green * green + blue * blue,
            luma([red, green, blue]).abs(),
            delta,
        )
    });
    deltas
}
