//! What compiled code and the stepper both work on.

use std::sync::atomic::{AtomicBool, Ordering};

use super::tape::Tape;

/// All that changes in a run.
pub(super) struct State<'a, C> {
    pub(super) tape: Tape<C>,
    /// How many more commands may be executed, if they are counted.
    pub(super) steps: Option<u64>,
    /// The stop flag, which the [timer](super::timer) or an [interrupt](super::Interrupt) sets.
    pub(super) must_stop: &'a AtomicBool,
}

impl<C> State<'_, C> {
    #[inline]
    pub(super) fn must_stop(&self) -> bool {
        self.must_stop.load(Ordering::Relaxed)
    }
}
