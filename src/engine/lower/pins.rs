//! Register promotion: an innermost loop keeps its busiest cells *pinned* in registers.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::engine::bytecode::{Op, Place};
use crate::engine::optimiser::{Block, Statement, Values};

/// This leaves some machine registers over for working out values.
const MOST_PINS: usize = 6;

/// In a longer loop, no few cells are busy enough to matter.
const MOST_STATEMENTS: usize = 32;

#[derive(Default)]
pub(super) struct Pins {
    /// Each one's register is its index.
    pins: SmallVec<[Pin; MOST_PINS]>,
    /// How far an iteration moves the base. If it does, every store goes to the tape as well as to
    /// a register, because a guard that fails in any iteration needs the tape to be up to date.
    stride: i32,
}

struct Pin {
    cell: i32,
    reads: u32,
    writes: u32,
}

impl Pins {
    /// For the loop on `counter` that stays in place, and whose statements start `body`. There are
    /// none unless it only computes, and has no loop inside that repeats.
    pub(super) fn for_stationary_loop(values: &Values, counter: i32, body: &[Statement]) -> Self {
        let mut pins = Self::default();
        pins.entry(counter).reads += 1;
        for statement in body.iter().take(MOST_STATEMENTS) {
            match statement {
                Statement::Assign(block) => pins.count(values, block),
                Statement::Open(inner, _) if inner.at_most_once => {
                    pins.entry(inner.cell).reads += 1
                }
                Statement::Close(inner) if inner.at_most_once => {}
                Statement::Close(_) => return pins.busiest(),
                _ => break,
            }
        }
        Self::default()
    }

    /// For the loop on `counter` whose iteration is `block`, and then a move by `stride`.
    pub(super) fn for_moving_loop(
        values: &Values,
        counter: i32,
        block: &Block,
        stride: i32,
    ) -> Self {
        let mut pins = Self { stride, ..Self::default() };
        pins.entry(counter).reads += 1;
        pins.count(values, block);
        pins.busiest()
    }

    fn count(&mut self, values: &Values, block: &Block) {
        for store in block.stores() {
            self.entry(store.cell - self.stride).writes += 1;
            values.for_each_read(store.value, |cell| self.entry(cell).reads += 1);
        }
    }

    /// A register gains most for a cell that carries a value from one iteration to the next.
    fn busiest(mut self) -> Self {
        self.pins.retain(|pin| pin.reads > 0 && pin.writes > 0);
        self.pins.sort_by_key(|pin| Reverse(pin.reads + pin.writes));
        self.pins.truncate(MOST_PINS);
        self
    }

    fn entry(&mut self, cell: i32) -> &mut Pin {
        let index = self.register(cell).unwrap_or_else(|| {
            self.pins.push(Pin { cell, reads: 0, writes: 0 });
            self.pins.len() - 1
        });
        &mut self.pins[index]
    }

    fn register(&self, cell: i32) -> Option<usize> {
        self.pins.iter().position(|pin| pin.cell == cell)
    }

    pub(super) fn len(&self) -> u32 {
        self.pins.len() as u32
    }

    /// Where to read the cell.
    pub(super) fn location(&self, cell: i32) -> Place {
        self.register(cell).map_or(Place::Cell(cell), |register| Place::Register(register as u32))
    }

    /// The offset that `cell` has in the next iteration, if the cell there is pinned.
    pub(super) fn successor(&self, cell: i32) -> Option<i32> {
        Some(cell - self.stride).filter(|&successor| self.register(successor).is_some())
    }

    /// A key that sorts stores to busier registers later. It is 0 for a cell that is not pinned.
    pub(super) fn rank(&self, cell: i32) -> usize {
        self.register(cell - self.stride).map_or(0, |register| MOST_PINS - register)
    }

    pub(super) fn is_write_through(&self) -> bool {
        self.stride != 0
    }

    pub(super) fn loads(&self) -> impl Iterator<Item = Op> {
        self.places().map(|(from, to)| Op::SetScaled { to, from, factor: 1 })
    }

    pub(super) fn stores(&self) -> impl Iterator<Item = Op> {
        let dirty = self.places().filter(|_| !self.is_write_through());
        dirty.map(|(to, from)| Op::SetScaled { to, from, factor: 1 })
    }

    fn places(&self) -> impl Iterator<Item = (Place, Place)> {
        self.pins
            .iter()
            .zip(0..)
            .map(|(pin, index)| (Place::Cell(pin.cell), Place::Register(index)))
    }
}
