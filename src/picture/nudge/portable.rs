//! The kernel for any processor: one look-up a pixel.

use super::Change;
use crate::ir::Instruction;
use crate::picture::nearest::{self, STEPS};

pub(super) fn nudge<const CHANNELS: usize>(
    pixels: &mut [[u8; CHANNELS]],
    cells: &[Instruction],
) -> Change {
    let steps = &*STEPS;
    let mut change = Change::default();
    for (pixel, &wanted) in pixels.iter_mut().zip(cells) {
        let [delta @ .., length] = steps[nearest::index([pixel[0], pixel[1], pixel[2]], wanted)];
        for (channel, delta) in pixel.iter_mut().zip(delta) {
            *channel = channel.wrapping_add(delta);
        }
        change +=
            Change { pixels: u64::from(length > 0), total: length.into(), largest: length.into() };
    }
    change
}
