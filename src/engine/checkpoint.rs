//! The places where optimised code and the source agree.

use std::num::NonZeroU32;

use super::cell::Cell;
use crate::ir::Reach;

/// How far a guard looks on a side where the tape can grow, at least. Looking further than
/// needed costs nothing, and spares the guards that follow.
pub(super) const LOOKAHEAD: i32 = 256;

/// The start of the program, or a place just after a bracket, that has a guard.
///
/// Here the tape holds exactly what the source would have left on it, so the stepper can take
/// over from optimised code, and hand back. Offsets count from the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Checkpoint {
    /// The index of the command that comes next.
    pub(super) command: u32,
    pub(super) head: i32,
    /// The cells that the code from here on takes to exist.
    pub(super) reach: Reach,
    /// Whether the guard tests `reach.low`. If not, earlier guards have shown that it exists.
    pub(super) tests_low: bool,
    /// The same for `reach.high`.
    pub(super) tests_high: bool,
    /// The stride of the scan that ends here, or 0. Its last round may have left the tape.
    pub(super) stride: i16,
    /// The commands up to the next checkpoint if steps are counted, or else 0.
    pub(super) steps: u32,
    /// If those commands are a round of a loop, and the code does all its rounds at once, then
    /// their number is the head's cell times this.
    pub(super) rounds_for_one: Option<NonZeroU32>,
}

impl Checkpoint {
    /// The steps that the code up to the next checkpoint takes, when the head is on `cell`.
    pub(super) fn cost<C: Cell>(&self, cell: C) -> u64 {
        let rounds = |factor: NonZeroU32| C::wrap(factor.get().wrapping_mul(cell.into())).into();
        u64::from(self.steps) * u64::from(self.rounds_for_one.map_or(1, rounds))
    }
}
