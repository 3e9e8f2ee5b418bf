//! Cells of each width.

use crate::ir::CellBits;

/// A tape cell. Arithmetic is done in 32 bits and truncated, which wraps correctly at every width.
pub(super) trait Cell: Copy + Default + Into<u32> + 'static {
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
