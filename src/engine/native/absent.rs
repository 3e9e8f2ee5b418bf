//! Stands in for native code on a processor that has no emitter.

use super::bytecode::Bytecode;
use super::cell::Cell;
use super::interpreter::Interpreter;
use crate::ir::CellBits;

pub(super) const IS_AVAILABLE: bool = false;

pub(super) fn assemble(_: &Bytecode, _: CellBits) -> Option<(Vec<u8>, Vec<u32>)> {
    None
}

/// A placeholder that implements `Machine`.
pub(super) type Native<C> = Interpreter<C>;

pub(super) fn compile<C: Cell>(_: &Bytecode) -> Option<Native<C>> {
    None
}
