//! Moves each pixel to the nearest colour that holds the wanted cell.

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "vector instructions")]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use crate::back::Change;
use crate::ir::Instruction;
use crate::picture::Channels;

/// Nudges one pixel for each cell. Every kernel gives the same bytes, and none touches alpha.
pub(super) fn row(pixels: &mut [u8], channels: Channels, cells: &[Instruction]) -> Change {
    match channels {
        Channels::Rgb => fastest::<3>(pixels.as_chunks_mut().0, cells),
        Channels::Rgba => fastest::<4>(pixels.as_chunks_mut().0, cells),
    }
}

fn fastest<const CHANNELS: usize>(pixels: &mut [[u8; CHANNELS]], cells: &[Instruction]) -> Change {
    #[cfg(target_arch = "x86_64")]
    if let Some(change) = avx2::nudge_if_supported(pixels, cells) {
        return change;
    }
    portable::nudge(pixels, cells)
}
