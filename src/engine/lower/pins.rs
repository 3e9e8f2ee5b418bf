//! Keeps the busiest cells of an innermost loop in registers while it runs.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::engine::code::{Op, Place};
use crate::engine::optimiser::{Statement, Values};

/// This leaves some machine registers over for working out values.
const MOST_PINS: usize = 6;

/// In a longer loop, no few cells are busy enough to matter.
const MOST_STATEMENTS: usize = 32;

/// The pinned cells. Each one's register is its index.
#[derive(Default)]
pub(super) struct Pins(SmallVec<[Pin; MOST_PINS]>);

struct Pin {
    cell: i32,
    reads: u32,
    writes: u32,
}

impl Pins {
    /// Chooses for the loop on `counter` whose statements start `body`. There are none unless the
    /// loop only computes, and has no loop inside that repeats.
    pub(super) fn choose(values: &Values, counter: i32, body: &[Statement]) -> Self {
        let mut pins = Self::default();
        pins.entry(counter).reads += 1;
        for statement in body.iter().take(MOST_STATEMENTS) {
            match statement {
                Statement::Assign(block) => {
                    for store in block.stores() {
                        pins.entry(store.cell).writes += 1;
                        values.for_each_read(store.value, |cell| pins.entry(cell).reads += 1);
                    }
                }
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

    /// A register gains most for a cell that carries a value from one round to the next.
    fn busiest(mut self) -> Self {
        self.0.retain(|pin| pin.reads > 0 && pin.writes > 0);
        self.0.sort_by_key(|pin| Reverse(pin.reads + pin.writes));
        self.0.truncate(MOST_PINS);
        self
    }

    fn entry(&mut self, cell: i32) -> &mut Pin {
        let index = self.register(cell).unwrap_or_else(|| {
            self.0.push(Pin { cell, reads: 0, writes: 0 });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    fn register(&self, cell: i32) -> Option<usize> {
        self.0.iter().position(|pin| pin.cell == cell)
    }

    pub(super) fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// Where the cell's value lives.
    pub(super) fn home(&self, cell: i32) -> Place {
        self.register(cell).map_or(Place::Cell(cell), |register| Place::Register(register as u32))
    }

    pub(super) fn loads(&self) -> impl Iterator<Item = Op> {
        self.places().map(|(from, to)| Op::SetScaled { to, from, factor: 1 })
    }

    pub(super) fn stores(&self) -> impl Iterator<Item = Op> {
        self.places().map(|(to, from)| Op::SetScaled { to, from, factor: 1 })
    }

    fn places(&self) -> impl Iterator<Item = (Place, Place)> {
        self.0.iter().zip(0..).map(|(pin, index)| (Place::Cell(pin.cell), Place::Register(index)))
    }
}
