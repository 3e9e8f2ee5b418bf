//! Turns a block, whose stores happen all at once, into ops that happen in turn.
//!
//! A cell that is still needed when its turn comes to be overwritten is saved first.

use smallvec::SmallVec;

use super::evaluate::Slot;
use super::pins::Pins;
use super::registers::Registers;
use crate::engine::code::{Op, Place};
use crate::engine::optimiser::{Block, NodeId, Store, Term, Value, Values};

pub(super) struct Scheduler<'a> {
    pub(super) ops: Vec<Op>,
    pub(super) registers: Registers,
    pub(super) pins: Pins,
    pub(super) values: &'a Values,
    /// One for each node. They are all blank again after each block.
    pub(super) slots: Vec<Slot>,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(values: &'a Values) -> Self {
        let (ops, registers, pins) = Default::default();
        Self { ops, registers, pins, values, slots: vec![Slot::default(); values.len()] }
    }

    /// Puts the pinned cells back on the tape, and takes up those of `pins`.
    pub(super) fn repin(&mut self, pins: Pins) {
        self.ops.extend(self.pins.stores().chain(pins.loads()));
        self.registers.pin(pins.len());
        self.pins = pins;
    }

    pub(super) fn schedule(&mut self, block: &Block) {
        block.stores().iter().for_each(|store| self.count(store.value.node));
        // The busiest registers and the constants go last, when little needs what they overwrite.
        let mut stores = SmallVec::<[Store; 16]>::from_slice(block.stores());
        stores
            .sort_by_key(|store| (store.value.as_constant().is_some(), self.pins.rank(store.cell)));
        stores.into_iter().for_each(|store| self.store(store));
    }

    fn store(&mut self, Store { cell, value }: Store) {
        let Some(successor) = self.pins.successor(cell) else {
            return self.assign(Place::Cell(cell), self.resident(cell), value);
        };
        let register = self.pins.home(successor);
        self.assign(register, self.values.find_cell(successor), value);
        if self.pins.are_copies() {
            let to = Place::Cell(cell);
            self.save(self.resident(cell), to);
            self.ops.push(Op::SetScaled { to, from: register, factor: 1 });
        }
    }

    /// The cell's node, if that is read from the tape.
    fn resident(&self, cell: i32) -> Option<NodeId> {
        self.values.find_cell(cell).filter(|_| self.pins.home(cell) == Place::Cell(cell))
    }

    /// Puts the value in a place that has held the node `old`.
    fn assign(&mut self, to: Place, old: Option<NodeId>, value: Value) {
        if let Some(value) = value.as_constant() {
            self.save(old, to);
            return self.ops.push(Op::Set { to, value });
        }
        let mut terms = self.values.terms(value.node);
        let own = terms.iter().position(|term| Some(term.node) == old);
        let is_unshared = matches!(self.slot(value.node), Slot { uses: 1, register: None });
        match own {
            Some(own)
                if is_unshared && (terms[own].factor == 1 || matches!(to, Place::Register(_))) =>
            {
                let own = terms.remove(own);
                if own.node != value.node {
                    self.slot(value.node).uses = 0;
                }
                self.update(to, own, &terms, value.constant);
            }
            _ => self.with_place(value, |this, from| {
                this.save(old, to);
                this.ops.push(Op::SetScaled { to, from, factor: 1 });
            }),
        }
    }

    /// Changes a place from the node of `own` to `own + terms + amount`.
    fn update(&mut self, to: Place, own: Term, terms: &[Term], amount: u32) {
        self.release(own.node);
        let finish = |this: &mut Self, addition: Option<Op>| {
            this.save(Some(own.node), to);
            let scale = Op::SetScaled { to, from: to, factor: own.factor };
            this.ops.extend((own.factor != 1).then_some(scale).into_iter().chain(addition));
        };
        match *terms {
            [] => finish(self, (amount != 0).then_some(Op::Add { to, amount })),
            [Term { node, factor }] if amount == 0 => self.with_place(node.into(), |this, from| {
                finish(this, Some(Op::AddScaled { to, from, factor }));
            }),
            _ => {
                let sum = self.sum(terms);
                self.add(sum, amount);
                finish(self, Some(Op::AddScaled { to, from: Place::Register(sum), factor: 1 }));
                self.registers.free(sum);
            }
        }
    }
}
