//! What compiled code and the stepper both work on.

use std::sync::atomic::{AtomicBool, Ordering};

use super::RunOptions;
use super::cell::Cell;
use super::tape::Tape;
use crate::limits;

/// All that changes in a run.
#[derive(Clone)]
pub(super) struct State<'a, C> {
    pub(super) tape: Tape<C>,
    /// How many more commands may be executed, if they are counted.
    pub(super) steps: Option<u64>,
    /// The stop flag, which the [timer](super::timer) or an [interrupt](super::Interrupt) sets.
    pub(super) must_stop: &'a AtomicBool,
}

impl<'a, C: Cell> State<'a, C> {
    pub(super) fn new(options: RunOptions, must_stop: &'a AtomicBool) -> Self {
        let tape = Tape::new(options.tape, limits::TAPE_BYTES / C::BITS.bytes());
        Self { tape, steps: options.max_steps, must_stop }
    }

    #[inline]
    pub(super) fn must_stop(&self) -> bool {
        self.must_stop.load(Ordering::Relaxed)
    }
}
