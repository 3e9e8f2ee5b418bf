//! Cells of each width.

/// Arithmetic is done in 32 bits and then cut down, which wraps rightly for every width.
pub(super) trait Cell: Copy + Default + Into<u32> {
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
    fn wrap(value: u32) -> Self {
        value as Self
    }
}

impl Cell for u16 {
    fn wrap(value: u32) -> Self {
        value as Self
    }
}

impl Cell for u32 {
    fn wrap(value: u32) -> Self {
        value
    }
}
