//! Stands in for native code on a processor that has no emitter.

use super::bytecode::Bytecode;
use super::cell::Cell;
use super::interpreter::Interpreter;

pub(super) const IS_AVAILABLE: bool = false;

/// Always `None`. `Interpreter` is only a placeholder type that implements `Machine`.
pub(super) fn compile<C: Cell>(_: &Bytecode) -> Option<Interpreter<'_, C>> {
    None
}
