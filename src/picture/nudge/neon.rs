//! The NEON kernel: the portable kernel's look-up, sixteen pixels at a time, one in each byte.
//!
//! NEON cannot gather from memory, but can look up in a register. The registers hold the eleven
//! steps of the colours that are clear of 0 and 255 in every channel, as nearly all in a photo are.
//! A group with any other colour is left to the portable kernel.

use std::arch::aarch64::*;
use std::array;

use bytemuck::cast;

use super::{Change, portable};
use crate::ir::Instruction;
use crate::picture::nearest::{self, ORDINARY, RESIDUE_WEIGHTS, STEPS};

const LANES: usize = 16;

pub(super) fn nudge_if_supported<const CHANNELS: usize>(
    pixels: &mut [[u8; CHANNELS]],
    cells: &[Instruction],
) -> Option<Change> {
    // SAFETY: `nudge` needs only NEON, and runs only if the processor has it.
    std::arch::is_aarch64_feature_detected!("neon").then(|| unsafe { nudge(pixels, cells) })
}

#[target_feature(enable = "neon")]
fn nudge<const CHANNELS: usize>(pixels: &mut [[u8; CHANNELS]], cells: &[Instruction]) -> Change {
    let count = Instruction::COUNT;
    let steps = &STEPS[nearest::index([128; 3], Instruction::Nop) / count * count..];
    let [deltas @ .., lengths]: [uint8x16_t; 4] =
        array::from_fn(|part| cast::<[u8; LANES], _>(array::from_fn(|lane| steps[lane][part])));
    let (groups, last_pixels) = pixels.as_chunks_mut::<LANES>();
    let (cell_groups, last_cells) = cells.as_chunks::<LANES>();
    let mut change = portable::nudge(last_pixels, last_cells);

    for (group, cells) in groups.iter_mut().zip(cell_groups) {
        let mut planes = load(group);
        let [red, green, blue, _] = planes;
        let (least, most) =
            (vminq_u8(vminq_u8(red, green), blue), vmaxq_u8(vmaxq_u8(red, green), blue));
        if !ORDINARY.contains(&vminvq_u8(least)) || !ORDINARY.contains(&vmaxvq_u8(most)) {
            change += portable::nudge(group, cells);
            continue;
        }
        let residues = residues([red, green, blue], cast(cells.map(|cell| cell as u8)));
        for (plane, deltas) in planes.iter_mut().zip(deltas) {
            *plane = vaddq_u8(*plane, vqtbl1q_u8(deltas, residues));
        }
        store(group, planes);

        let lengths = vqtbl1q_u8(lengths, residues);
        change += Change {
            pixels: vaddvq_u8(vminq_u8(lengths, vdupq_n_u8(1))).into(),
            total: vaddvq_u8(lengths).into(),
            largest: vmaxvq_u8(lengths).into(),
        };
    }
    change
}

/// The residue that is part of [`nearest::index`].
#[inline]
#[target_feature(enable = "neon")]
fn residues(colour: [uint8x16_t; 3], wanted: uint8x16_t) -> uint8x16_t {
    let mut sums = [vmovl_u8(vget_low_u8(wanted)), vmovl_high_u8(wanted)];
    for (plane, weight) in colour.into_iter().zip(RESIDUE_WEIGHTS) {
        sums[0] = vmlal_u8(sums[0], vget_low_u8(plane), vdup_n_u8(weight));
        sums[1] = vmlal_high_u8(sums[1], plane, vdupq_n_u8(weight));
    }
    // 2 × 2979 / 65536 is close enough to 1 / 11 to divide exactly up to 5,110, the largest sum.
    let [low, high] = sums.map(|sum| {
        let quotient = vreinterpretq_u16_s16(vqdmulhq_n_s16(vreinterpretq_s16_u16(sum), 2979));
        vmovn_u16(vmlsq_n_u16(sum, quotient, Instruction::COUNT as u16))
    });
    vcombine_u8(low, high)
}

/// A vector for each channel. Without alpha, the last vector means nothing.
#[inline]
#[target_feature(enable = "neon")]
fn load<const CHANNELS: usize>(group: &[[u8; CHANNELS]; LANES]) -> [uint8x16_t; 4] {
    const { assert!(CHANNELS == 3 || CHANNELS == 4) };
    // SAFETY: each instruction reads as many bytes as the group has, and needs no alignment.
    unsafe {
        if CHANNELS == 4 {
            cast(vld4q_u8(group.as_ptr().cast()))
        } else {
            let uint8x16x3_t(red, green, blue) = vld3q_u8(group.as_ptr().cast());
            [red, green, blue, blue]
        }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn store<const CHANNELS: usize>(group: &mut [[u8; CHANNELS]; LANES], planes: [uint8x16_t; 4]) {
    let [red, green, blue, alpha] = planes;
    // SAFETY: each instruction writes as many bytes as the group has, and needs no alignment.
    unsafe {
        if CHANNELS == 4 {
            vst4q_u8(group.as_mut_ptr().cast(), uint8x16x4_t(red, green, blue, alpha));
        } else {
            vst3q_u8(group.as_mut_ptr().cast(), uint8x16x3_t(red, green, blue));
        }
    }
}
