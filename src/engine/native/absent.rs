//! Stands in for native code on a processor that has no emitter.

use super::cell::Cell;
use super::code::Code;
use super::interpreter::Interpreter;

pub(super) const IS_AVAILABLE: bool = false;

/// Always nothing. The type only has to be that of some machine.
pub(super) fn compile<C: Cell>(_: &Code) -> Option<Interpreter<'_, C>> {
    None
}
