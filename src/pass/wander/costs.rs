//! The costs of reaching one place with each count of commands placed.

use std::array;

/// How many neighbouring counts are followed at once.
pub(super) const LANES: usize = 64;

/// Sums stop here, and a cost that gets here is never taken.
pub(super) const UNREACHABLE: u8 = u8::MAX;

/// Lane `i` is for `i` commands more than the first of the current window.
///
/// A cost is a byte, counted from the cheapest in its column, so each loop here compiles to a few
/// vector instructions.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Costs(pub(super) [u8; LANES]);

impl Costs {
    pub(super) const NONE: Self = Self([UNREACHABLE; LANES]);

    /// Free in the first lane, and unreachable in the others.
    pub(super) fn start() -> Self {
        Self(array::from_fn(|lane| if lane == 0 { 0 } else { UNREACHABLE }))
    }

    pub(super) fn get(&self, lane: usize) -> Option<u8> {
        self.0.get(lane).copied().filter(|&cost| cost != UNREACHABLE)
    }

    pub(super) fn least(&self) -> u8 {
        self.0.iter().copied().fold(UNREACHABLE, u8::min)
    }

    #[inline]
    pub(super) fn min(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].min(other.0[lane]);
        }
        self
    }

    /// After a cell that places no command.
    #[inline]
    pub(super) fn plus(mut self, price: u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(price);
        }
        self
    }

    /// After a cell that places each lane's next command, and so moves it up a lane.
    #[inline]
    pub(super) fn placing(mut self, prices: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(prices.0[lane]);
        }
        // Shifting wide numbers stays in registers. A copy at an offset of one byte goes through
        // memory, stalls the next load, and makes a column twice as slow.
        let mut carry = u128::from(UNREACHABLE);
        for lanes in self.0.as_chunks_mut().0 {
            let wide = u128::from_le_bytes(*lanes);
            *lanes = (wide << 8 | carry).to_le_bytes();
            carry = wide >> 120;
        }
        self
    }

    /// In a window that starts `lanes` later.
    #[inline]
    pub(super) fn slid(&self, lanes: usize) -> Self {
        let mut padded = [UNREACHABLE; 2 * LANES];
        padded[..LANES].copy_from_slice(&self.0);
        let mut slid = Self::NONE;
        slid.0.copy_from_slice(&padded[lanes..][..LANES]);
        slid
    }

    /// Counted from `least`, which no lane is below.
    #[inline]
    pub(super) fn above(mut self, least: u8) -> Self {
        for cost in &mut self.0 {
            *cost = if *cost == UNREACHABLE { UNREACHABLE } else { cost.wrapping_sub(least) };
        }
        self
    }
}
