//! Works out the values of a block.
//!
//! Each node is worked out when it is first needed, and keeps its register until its last use.

use super::schedule::Scheduler;
use crate::engine::code::{Op, Operand, Place};
use crate::engine::optimiser::{Node, NodeId, Term, Value};

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// How many uses are still to come.
    pub(super) uses: u32,
    pub(super) register: Option<u32>,
}

impl Scheduler<'_> {
    /// Announces one use of a node.
    pub(super) fn count(&mut self, node: NodeId) {
        if node != NodeId::ZERO {
            self.slot(node).uses += 1;
            if self.slot(node).uses == 1 {
                self.values.node(node).operands().for_each(|node| self.count(node));
            }
        }
    }

    /// Copies a cell's node out of its `home`, if it has more uses and no register yet.
    pub(super) fn save(&mut self, node: Option<NodeId>, home: Place) {
        if let Some(node) = node
            && let Slot { uses: 1.., register: None } = self.slot(node)
        {
            self.slot(node).register = Some(self.copy(home, 1));
        }
    }

    /// Uses up a value, in a place that `read` must not change.
    pub(super) fn with_place(&mut self, value: Value, read: impl FnOnce(&mut Self, Place)) {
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

    pub(super) fn sum(&mut self, terms: &[Term]) -> u32 {
        let first = terms.iter().position(|term| term.factor == 1).unwrap_or(0);
        let register = self.own_term(terms[first]);
        for &Term { node, factor } in terms.iter().filter(|&term| *term != terms[first]) {
            let from = self.fetch(node);
            self.ops.push(Op::AddScaled { to: Place::Register(register), from, factor });
            self.release(node);
        }
        register
    }

    pub(super) fn release(&mut self, node: NodeId) {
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

    pub(super) fn add(&mut self, register: u32, amount: u32) {
        if amount != 0 {
            self.ops.push(Op::Add { to: Place::Register(register), amount });
        }
    }

    pub(super) fn slot(&mut self, node: NodeId) -> &mut Slot {
        &mut self.slots[node.index()]
    }
}
