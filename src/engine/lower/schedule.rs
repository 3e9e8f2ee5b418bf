//! Turns a block, whose stores happen all at once, into ops that happen in turn.
//!
//! Each node is worked out when it is first needed, and keeps its register until its last use. A
//! cell that is still needed when its turn comes to be overwritten is saved first.

use smallvec::SmallVec;

use super::pins::Pins;
use super::registers::Registers;
use crate::engine::code::{Op, Operand, Place};
use crate::engine::optimiser::{Block, Node, NodeId, Store, Term, Value, Values};

pub(super) struct Scheduler<'a> {
    pub(super) ops: Vec<Op>,
    pub(super) registers: Registers,
    pub(super) pins: Pins,
    values: &'a Values,
    /// One for each node. They are all blank again after each block.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// How many uses are still to come.
    uses: u32,
    register: Option<u32>,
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

    fn count(&mut self, node: NodeId) {
        if node != NodeId::ZERO {
            self.slot(node).uses += 1;
            if self.slot(node).uses == 1 {
                self.values.node(node).operands().for_each(|node| self.count(node));
            }
        }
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

    /// Copies a cell's node out of its `home`, if it has more uses and no register yet.
    fn save(&mut self, node: Option<NodeId>, home: Place) {
        if let Some(node) = node
            && let Slot { uses: 1.., register: None } = self.slot(node)
        {
            self.slot(node).register = Some(self.copy(home, 1));
        }
    }

    /// Uses up a value, in a place that `read` must not change.
    fn with_place(&mut self, value: Value, read: impl FnOnce(&mut Self, Place)) {
        if value.constant == 0 {
            let place = self.fetch(value.node);
            read(self, place);
            self.release(value.node);
        } else {
            let register = self.own(value);
            read(self, Place::Register(register));
            self.registers.free(register);
        }
    }

    /// Uses up a value, in a register that the caller may change and must free.
    fn own(&mut self, value: Value) -> u32 {
        if let Some(value) = value.as_constant() {
            let register = self.registers.take();
            self.ops.push(Op::Set { to: Place::Register(register), value });
            return register;
        }
        let register = self.own_term(Term { node: value.node, factor: 1 });
        self.add(register, value.constant);
        register
    }

    fn own_term(&mut self, Term { node, factor }: Term) -> u32 {
        let from = self.fetch(node);
        if let Slot { uses: 1, register: Some(register) } = *self.slot(node) {
            *self.slot(node) = Slot::default();
            if factor != 1 {
                self.ops.push(Op::SetScaled { to: from, from, factor });
            }
            return register;
        }
        self.release(node);
        self.copy(from, factor)
    }

    /// Where the node is, once it has been worked out.
    fn fetch(&mut self, node: NodeId) -> Place {
        let Slot { uses, register } = *self.slot(node);
        let register = match (register, self.values.node(node)) {
            (Some(register), _) => register,
            (None, Node::Zero) => unreachable!("a constant has no place"),
            (None, &Node::Cell(cell)) => match self.pins.home(cell) {
                home @ Place::Cell(_) if uses > 1 => self.copy(home, 1),
                home => return home,
            },
            (None, Node::Sum(terms)) => self.sum(terms),
            (None, &Node::Binary(operator, left, right)) => {
                let register = self.own(left);
                let combine = |with| Op::Combine { operator, register, with };
                match right.as_constant() {
                    Some(constant) => self.ops.push(combine(Operand::Constant(constant))),
                    None => self.with_place(right, |this, place| {
                        this.ops.push(combine(Operand::Place(place)));
                    }),
                }
                register
            }
        };
        self.slot(node).register = Some(register);
        Place::Register(register)
    }

    fn sum(&mut self, terms: &[Term]) -> u32 {
        let first = terms.iter().position(|term| term.factor == 1).unwrap_or(0);
        let register = self.own_term(terms[first]);
        for &Term { node, factor } in terms.iter().filter(|&term| *term != terms[first]) {
            let from = self.fetch(node);
            self.ops.push(Op::AddScaled { to: Place::Register(register), from, factor });
            self.release(node);
        }
        register
    }

    fn release(&mut self, node: NodeId) {
        let slot = &mut self.slots[node.index()];
        slot.uses -= 1;
        if let Some(register) = slot.register.take_if(|_| slot.uses == 0) {
            self.registers.free(register);
        }
    }

    fn copy(&mut self, from: Place, factor: u32) -> u32 {
        let register = self.registers.take();
        self.ops.push(Op::SetScaled { to: Place::Register(register), from, factor });
        register
    }

    fn add(&mut self, register: u32, amount: u32) {
        if amount != 0 {
            self.ops.push(Op::Add { to: Place::Register(register), amount });
        }
    }

    fn slot(&mut self, node: NodeId) -> &mut Slot {
        &mut self.slots[node.index()]
    }
}
