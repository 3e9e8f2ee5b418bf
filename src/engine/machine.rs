//! What the interpreter and native code have in common.

use std::sync::atomic::{AtomicBool, Ordering};

use super::bytecode::Bytecode;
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

/// What executes [`Bytecode`]: the interpreter, or native code.
pub(super) trait Machine<C> {
    /// Runs the `code` that it was made from, from op `at` until an op pauses, and returns the index
    /// of that op.
    ///
    /// `at` is the first op with the base on a cell, the op after the I/O that paused last, or a
    /// guard whose whole reach exists.
    fn resume(&mut self, code: &Bytecode, at: usize, state: &mut State<'_, C>) -> usize;
}
