//! Stands in for native code on a processor that has no emitter.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::bytecode::Bytecode;
use super::cell::Cell;
use super::state::State;
use crate::ir::CellBits;

pub(super) const IS_AVAILABLE: bool = false;

pub(super) fn assemble(_: &Bytecode, _: CellBits) -> Option<(Vec<u8>, Vec<u32>)> {
    None
}

pub(super) struct Native<C>(Infallible, PhantomData<C>);

impl<C> Native<C> {
    pub(super) fn resume(&mut self, _: usize, _: &mut State<'_, C>) -> usize {
        match self.0 {}
    }
}

pub(super) fn compile<C: Cell>(_: &Bytecode) -> Option<Native<C>> {
    None
}
