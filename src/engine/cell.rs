//! Cells of each width.

use crate::ir::CellBits;

/// A tape cell. Arithmetic is done in 32 bits and truncated, which wraps correctly at every width.
pub(super) trait Cell: Copy + Default + Into<u32> + Send + 'static {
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

/// Evaluates the expression with `$cell` standing for the type of cell that has this width.
macro_rules! with_cell {
    ($cell:ident of $bits:expr, $expression:expr) => {
        match $bits {
            $crate::ir::CellBits::Eight => {
                type $cell = u8;
                $expression
            }
            $crate::ir::CellBits::Sixteen => {
                type $cell = u16;
                $expression
            }
            $crate::ir::CellBits::ThirtyTwo => {
                type $cell = u32;
                $expression
            }
        }
    };
}
pub(super) use with_cell;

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
