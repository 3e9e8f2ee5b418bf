//! What executes [`Bytecode`]: native code, or the interpreter.

use super::bytecode::Bytecode;
use super::cell::Cell;
use super::interpreter::Interpreter;
use super::native::{self, Native};
use super::options::Engine;
use super::state::State;

/// A run can pause for every byte that it writes, so this is an enum, which needs no virtual call.
pub(super) enum Machine<C> {
    Native(Native<C>),
    Interpreter(Interpreter<C>),
}

impl<C: Cell> Machine<C> {
    pub(super) fn new(code: &Bytecode, engine: Engine) -> Self {
        if engine == Engine::Native
            && let Some(native) = native::compile(code)
        {
            Self::Native(native)
        } else {
            Self::Interpreter(Interpreter::new(code))
        }
    }

    /// Runs `code`, which the machine must have been made from, from op `at` until an op pauses.
    /// Returns the index of the op that paused.
    ///
    /// `at` is the first op with the base on a cell, the op after the I/O that paused last, or a
    /// guard whose whole reach exists.
    #[inline]
    pub(super) fn resume(&mut self, code: &Bytecode, at: usize, state: &mut State<'_, C>) -> usize {
        match self {
            Self::Native(native) => native.resume(at, state),
            Self::Interpreter(interpreter) => interpreter.resume(code, at, state),
        }
    }
}
