//! Moves each pixel to the nearest colour that holds the wanted cell.

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "vector instructions")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[expect(unsafe_code, reason = "vector instructions")]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

use std::ops::AddAssign;

use crate::ir::Instruction;
use crate::picture::Channels;

/// The distance between a carrier and its output. A pixel's change is `|ΔR| + |ΔG| + |ΔB|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// How many pixels changed at all.
    pub pixels: u64,
    /// The sum of all the pixels' changes.
    pub total: u64,
    /// The largest change of one pixel.
    pub largest: u32,
}

impl Change {
    pub(crate) fn between(before: [u8; 3], after: [u8; 3]) -> Self {
        let length: u32 = (0..3).map(|it| u32::from(before[it].abs_diff(after[it]))).sum();
        Self { pixels: u64::from(length > 0), total: length.into(), largest: length }
    }
}

impl AddAssign for Change {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.pixels += other.pixels;
        self.total += other.total;
        self.largest = self.largest.max(other.largest);
    }
}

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
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    if let Some(change) = neon::nudge_if_supported(pixels, cells) {
        return change;
    }
    portable::nudge(pixels, cells)
}
