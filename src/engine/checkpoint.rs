//! Deoptimisation points: where a run can switch between optimised code and the stepper.

use std::num::NonZeroU32;

use super::cell::Cell;
use crate::ir::CellRange;

/// On a side where the tape can grow, a guard checks for at least this many cells. Checking for
/// more than it needs costs nothing, and lets later guards be dropped.
pub(super) const LOOKAHEAD: i32 = 256;

/// The start of the program, or a place just after a bracket, that has a guard.
///
/// Here the tape holds exactly what the source would have left on it, so the stepper can take
/// over from optimised code, and optimised code can resume. Offsets count from the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Checkpoint {
    /// The index of the command that comes next.
    pub(super) command: u32,
    pub(super) head: i32,
    /// The cells that the code from here on assumes to exist.
    pub(super) reach: CellRange,
    /// Whether the guard tests `reach.low`. If not, earlier guards have shown that it exists.
    pub(super) tests_low: bool,
    /// The same for `reach.high`.
    pub(super) tests_high: bool,
    /// The stride of the scan that ends here, or 0. Its last iteration may have left the tape.
    pub(super) stride: i16,
    /// The commands up to the next checkpoint if steps are counted, or else 0.
    pub(super) steps: u32,
    /// Set if those commands are the body of a loop that runs in closed form. Its trip count is the
    /// head's cell times this.
    pub(super) trip_factor: Option<NonZeroU32>,
}

impl Checkpoint {
    /// The steps that the code up to the next checkpoint takes. `cell` is the value under the head.
    pub(super) fn cost<C: Cell>(&self, cell: C) -> u64 {
        let iterations =
            |factor: NonZeroU32| C::wrap(factor.get().wrapping_mul(cell.into())).into();
        u64::from(self.steps) * u64::from(self.trip_factor.map_or(1, iterations))
    }
}
