//! What the interpreter and native code have in common.

use super::tape::Tape;

/// All that a run changes.
pub(super) struct State<C> {
    pub(super) tape: Tape<C>,
    /// How many more commands may be executed, if they are counted.
    pub(super) steps: Option<u64>,
}

/// What executes [`Bytecode`](super::bytecode::Bytecode): the interpreter, or native code.
pub(super) trait Machine<C> {
    /// Runs from op `at` until an op pauses, and returns its index.
    ///
    /// `at` is the first op with the base on a cell, the op after the I/O that paused last, or a
    /// guard whose whole reach exists.
    fn resume(&mut self, at: usize, state: &mut State<C>) -> usize;
}
