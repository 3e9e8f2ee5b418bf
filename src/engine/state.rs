//! What compiled code and the stepper both work on.

use std::sync::atomic::{AtomicBool, Ordering};

use super::tape::Tape;

/// All that changes in a run.
pub(super) struct State<'a, C> {
    pub(super) tape: Tape<C>,
    /// How many more commands may be executed, if they are counted.
    pub(super) steps: Option<u64>,
    /// The [timer](super::timer) sets it.
    pub(super) is_late: &'a AtomicBool,
}

impl<C> State<'_, C> {
    #[inline]
    pub(super) fn is_late(&self) -> bool {
        self.is_late.load(Ordering::Relaxed)
    }
}
