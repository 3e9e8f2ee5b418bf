//! Cells of each width.

use super::CellBits;

/// A tape cell. Arithmetic is done in 32 bits and truncated, which wraps correctly at every width.
pub(super) trait Cell: Copy + Default + Into<u32> {
    const BITS: CellBits;

    fn wrap(value: u32) -> Self;

    #[inline]
    fn is_zero(self) -> bool {
        self.into() == 0
    }

    #[inline]
    fn add(&mut self, amount: u32) {
        *self = Self::wrap(amount.wrapping_add((*self).into()));
    }
}

impl Cell for u8 {
    const BITS: CellBits = CellBits::Eight;

    fn wrap(value: u32) -> Self {
        value as Self
    }
}

impl Cell for u16 {
    const BITS: CellBits = CellBits::Sixteen;

    fn wrap(value: u32) -> Self {
        value as Self
    }
}

impl Cell for u32 {
    const BITS: CellBits = CellBits::ThirtyTwo;

    fn wrap(value: u32) -> Self {
        value
    }
}

impl CellBits {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Eight => 1,
            Self::Sixteen => 2,
            Self::ThirtyTwo => 4,
        }
    }

    /// The largest value of a cell, which is also −1 and the mask of its bits.
    pub(super) fn max(self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes())
    }
}
