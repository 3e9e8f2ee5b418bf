//! The instruction scheduler: turns a block's simultaneous stores into a sequence of ops.
//!
//! Each node is computed when it is first needed, and keeps its register until its last use. A cell
//! that is still needed when it is overwritten is copied to a register first. The optimiser's
//! `Sequencer` orders the same stores for people, with no registers to allocate.

use smallvec::SmallVec;

use super::promotion::PromotedCells;
use crate::engine::bytecode::{Bytecode, Charge, Op, Operand, Place};
use crate::optimiser::{Block, Cost, Node, NodeId, Store, Term, Value, Values};

pub(super) struct Scheduler<'a> {
    pub(super) code: Bytecode,
    registers: Registers,
    pub(super) promoted: PromotedCells,
    values: &'a Values,
    /// A slot for each node. All slots are blank again after each block.
    slots: Vec<Slot>,
    favours_registers: bool,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(values: &'a Values, code: Bytecode, favours_registers: bool) -> Self {
        let (registers, promoted) = Default::default();
        let slots = vec![Slot::default(); values.len()];
        Self { code, registers, promoted, values, slots, favours_registers }
    }

    pub(super) fn finish(self) -> Bytecode {
        Bytecode { registers: self.registers.used, ..self.code }
    }

    /// Stores the promoted cells back to the tape, and loads the cells of `promoted`.
    pub(super) fn set_promoted(&mut self, promoted: PromotedCells) {
        self.code.ops.extend(self.promoted.stores().chain(promoted.loads()));
        self.registers.reserve(promoted.len());
        self.promoted = promoted;
    }

    pub(super) fn schedule(&mut self, block: &Block) {
        block.values().for_each(|value| self.count_use(value.node));
        if let Some(cost) = &block.cost {
            self.charge(cost);
        }
        // The busiest registers and the constants go last, because by then few values still read
        // the cells that they overwrite.
        let mut stores = SmallVec::<[Store; 16]>::from_slice(block.stores());
        stores.sort_by_key(|store| {
            (store.value.as_constant().is_some(), self.promoted.rank(store.cell))
        });
        stores.into_iter().for_each(|store| self.store(store));
    }

    /// All the factors are held at once, and no store has been done if the charge fails.
    fn charge(&mut self, cost: &Cost) {
        let mut place = |factor: &Value| match factor.constant {
            0 => self.fetch(factor.node),
            _ => Place::Register(self.in_own_register(*factor)),
        };
        let terms = cost.terms.iter();
        let terms =
            terms.map(|(weight, factors)| (*weight, factors.iter().map(&mut place).collect()));
        let charge = Charge { start: cost.start, terms: terms.collect() };
        for (factor, place) in cost.factors().zip(charge.terms.iter().flat_map(|term| &term.1)) {
            match *place {
                Place::Register(register) if factor.constant != 0 => self.registers.free(register),
                _ => self.release(factor.node),
            }
        }
        self.code.ops.push(Op::Charge(self.code.charges.len() as u32));
        self.code.charges.push(charge);
    }

    fn store(&mut self, Store { cell, value }: Store) {
        let Some(successor) = self.promoted.successor(cell) else {
            return self.assign(Place::Cell(cell), self.node_on_tape(cell), value);
        };
        let register = self.promoted.location(successor);
        self.assign(register, self.values.find_cell(successor), value);
        if self.promoted.is_written_through(successor) {
            let to = Place::Cell(cell);
            self.save(self.node_on_tape(cell), to);
            self.code.ops.push(Op::SetScaled { to, from: register, factor: 1 });
        }
    }

    /// The cell's node, if the cell is read from the tape.
    fn node_on_tape(&self, cell: i32) -> Option<NodeId> {
        self.values.find_cell(cell).filter(|_| self.promoted.location(cell) == Place::Cell(cell))
    }

    /// Stores `value` in `to`. `old` is the node that `to` holds now, and is saved if still needed.
    fn assign(&mut self, to: Place, old: Option<NodeId>, value: Value) {
        if let Some(value) = value.as_constant() {
            self.save(old, to);
            return self.code.ops.push(Op::Set { to, value });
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
                this.code.ops.push(Op::SetScaled { to, from, factor: 1 });
            }),
        }
    }

    /// Changes a place from the node of `own` to `own + terms + amount`.
    fn update(&mut self, to: Place, own: Term, terms: &[Term], amount: u32) {
        self.release(own.node);
        let finish = |this: &mut Self, addition: Option<Op>| {
            this.save(Some(own.node), to);
            let scale = Op::SetScaled { to, from: to, factor: own.factor };
            this.code.ops.extend((own.factor != 1).then_some(scale).into_iter().chain(addition));
        };
        let is_cell = |term: &Term| matches!(self.values.node(term.node), Node::Cell(_));
        match *terms {
            [] => finish(self, (amount != 0).then_some(Op::Add { to, amount })),
            [Term { node, factor }] if amount == 0 => self.with_place(node.into(), |this, from| {
                finish(this, Some(Op::AddScaled { to, from, factor }));
            }),
            _ if !self.favours_registers && terms.iter().all(is_cell) => {
                finish(self, (amount != 0).then_some(Op::Add { to, amount }));
                self.add_terms(to, terms.iter());
            }
            _ => {
                let sum = self.sum(terms);
                self.add(sum, amount);
                finish(self, Some(Op::AddScaled { to, from: Place::Register(sum), factor: 1 }));
                self.registers.free(sum);
            }
        }
    }

    /// Counts one more use of a node, and of its operands if this is the first.
    fn count_use(&mut self, node: NodeId) {
        if node != NodeId::ZERO {
            self.slot(node).uses += 1;
            if self.slot(node).uses == 1 {
                self.values.node(node).operands().for_each(|node| self.count_use(node));
            }
        }
    }

    /// Copies a cell's node out of `location`, if the node has more uses and no register yet.
    fn save(&mut self, node: Option<NodeId>, location: Place) {
        if let Some(node) = node
            && let Slot { uses: 1.., register: None } = self.slot(node)
        {
            self.slot(node).register = Some(self.copy(location, 1));
        }
    }

    /// Computes a value for one use, and gives its place to `read`, which must not change it.
    fn with_place(&mut self, value: Value, read: impl FnOnce(&mut Self, Place)) {
        if value.constant == 0 {
            let place = self.fetch(value.node);
            read(self, place);
            self.release(value.node);
        } else {
            let register = self.in_own_register(value);
            read(self, Place::Register(register));
            self.registers.free(register);
        }
    }

    /// Computes a value for one use, into a register that the caller may change and must free.
    fn in_own_register(&mut self, value: Value) -> u32 {
        if let Some(value) = value.as_constant() {
            let register = self.registers.take();
            self.code.ops.push(Op::Set { to: Place::Register(register), value });
            return register;
        }
        let register = self.term_in_own_register(Term { node: value.node, factor: 1 });
        self.add(register, value.constant);
        register
    }

    fn term_in_own_register(&mut self, Term { node, factor }: Term) -> u32 {
        let from = self.fetch(node);
        if let Slot { uses: 1, register: Some(register) } = *self.slot(node) {
            *self.slot(node) = Slot::default();
            if factor != 1 {
                self.code.ops.push(Op::SetScaled { to: from, from, factor });
            }
            return register;
        }
        self.release(node);
        self.copy(from, factor)
    }

    /// Computes the node, unless that has been done, and returns the node's place.
    fn fetch(&mut self, node: NodeId) -> Place {
        let Slot { uses, register } = *self.slot(node);
        let register = match (register, self.values.node(node)) {
            (Some(register), _) => register,
            (None, Node::Zero) => unreachable!("a constant has no place"),
            (None, &Node::Cell(cell)) => match self.promoted.location(cell) {
                location @ Place::Cell(_) if uses > 1 && self.favours_registers => {
                    self.copy(location, 1)
                }
                location => return location,
            },
            (None, Node::Sum(terms)) => self.sum(terms),
            (None, &Node::Binary(operator, left, right)) => {
                let register = self.in_own_register(left);
                let combine = |with| Op::Combine { operator, register, with };
                match right.as_constant() {
                    Some(constant) => self.code.ops.push(combine(Operand::Constant(constant))),
                    None => self.with_place(right, |this, place| {
                        this.code.ops.push(combine(Operand::Place(place)));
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
        let register = self.term_in_own_register(terms[first]);
        let rest = terms.iter().filter(|&term| *term != terms[first]);
        self.add_terms(Place::Register(register), rest);
        register
    }

    fn add_terms<'t>(&mut self, to: Place, terms: impl Iterator<Item = &'t Term>) {
        for &Term { node, factor } in terms {
            let from = self.fetch(node);
            self.code.ops.push(Op::AddScaled { to, from, factor });
            self.release(node);
        }
    }

    /// Ends one use of a node, and frees its register after the last.
    fn release(&mut self, node: NodeId) {
        let slot = &mut self.slots[node.index()];
        slot.uses -= 1;
        if let Some(register) = slot.register.take_if(|_| slot.uses == 0) {
            self.registers.free(register);
        }
    }

    fn copy(&mut self, from: Place, factor: u32) -> u32 {
        let register = self.registers.take();
        self.code.ops.push(Op::SetScaled { to: Place::Register(register), from, factor });
        register
    }

    fn add(&mut self, register: u32, amount: u32) {
        if amount != 0 {
            self.code.ops.push(Op::Add { to: Place::Register(register), amount });
        }
    }

    fn slot(&mut self, node: NodeId) -> &mut Slot {
        &mut self.slots[node.index()]
    }
}

/// The state of one node while a block is scheduled.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// How many uses are still to come.
    uses: u32,
    register: Option<u32>,
}

/// Hands out the registers in which a block computes its values.
#[derive(Default)]
struct Registers {
    /// How many of the lowest registers hold promoted cells.
    promoted: u32,
    /// For each register above the promoted cells, whether it is taken.
    taken: Vec<bool>,
    /// The most registers that have been in use at once.
    used: usize,
}

impl Registers {
    /// Sets the lowest `count` registers aside. No register may be taken at the time.
    fn reserve(&mut self, count: u32) {
        self.promoted = count;
        self.used = self.used.max(count as usize);
    }

    /// Allocates the lowest free register, since only the lowest map to machine registers.
    fn take(&mut self) -> u32 {
        let index = self.taken.iter().position(|taken| !taken).unwrap_or_else(|| {
            self.taken.push(false);
            self.taken.len() - 1
        });
        self.taken[index] = true;
        self.used = self.used.max(self.promoted as usize + index + 1);
        self.promoted + index as u32
    }

    fn free(&mut self, register: u32) {
        self.taken[(register - self.promoted) as usize] = false;
    }
}
