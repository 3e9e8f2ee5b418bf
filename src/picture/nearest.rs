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

/// What each value of each channel adds to an index, and to the residue.
static TERMS: [[[u16; 2]; 256]; 3] = {
    let (mut terms, mut number) = ([[[0; 2]; 256]; 3], 0usize);
    while number < 3 * 256 {
        let (channel, value) = (number / 256, number % 256);
        let (low, high) = (*ORDINARY.start() as usize, *ORDINARY.end() as usize);
        let class = if value < low { value } else { low + value.saturating_sub(high) };
        let start = class * CLASS_WEIGHTS[channel] as usize * Instruction::COUNT;
        terms[channel][value] = [start as u16, value as u16 * RESIDUE_WEIGHTS[channel] as u16];
        number += 1;
    }
    terms
};

/// It has no branch, which the black and white parts of a photo would make hard to predict.
#[inline]
pub(crate) fn index(colour: [u8; 3], wanted: Instruction) -> usize {
    let sum = |part: usize| (0..3).map(|c| TERMS[c][usize::from(colour[c])][part]).sum::<u16>();
    usize::from(sum(0) + (sum(1) + wanted as u16) % Instruction::COUNT as u16)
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
