//! The simplifier's model of the tape: known facts, and the pending assignments that follow them.

use smallvec::SmallVec;

use crate::optimiser::block::{Block, Store};
use crate::optimiser::facts::{Fact, Facts};
use crate::optimiser::inst::{Extent, Inst, Kind};
use crate::optimiser::value::{MAX_NODES, Value, Values};

/// A block takes in no more once it would have more stores than this.
const MOST_STORES: usize = 24;

pub(super) struct Scope {
    /// What holds before the pending block.
    pub(super) facts: Facts,
    pub(super) pending: Block,
    /// Where the pending block comes from.
    commands: Extent,
}

impl Scope {
    pub(super) fn new(facts: Facts) -> Self {
        Self { facts, pending: Block::default(), commands: Extent::default() }
    }

    /// What the cell holds now, in terms of the tape before the pending block.
    pub(super) fn read(&self, values: &mut Values, cell: i32) -> Value {
        self.lookup(cell).unwrap_or_else(|| values.cell(cell))
    }

    pub(super) fn constant(&self, cell: i32) -> Option<u32> {
        self.lookup(cell)?.as_constant()
    }

    /// Rewrites `value` in terms of the tape before the pending block.
    pub(super) fn evaluate(&self, values: &mut Values, value: Value) -> Value {
        values.substitute(value, |cell| self.lookup(cell))
    }

    pub(super) fn has_room_for(&self, stores: usize) -> bool {
        self.pending.is_empty() || self.pending.stores().len() + stores <= MOST_STORES
    }

    /// Notes that what is written next comes from `commands`.
    pub(super) fn cover(&mut self, commands: Extent) {
        self.commands =
            if self.pending.is_empty() { commands } else { self.commands.hull(commands) };
    }

    pub(super) fn write(&mut self, values: &Values, cell: i32, value: Value) {
        match value.as_constant() {
            Some(new) if self.facts.constant(cell) == Some(new) => self.pending.remove(cell),
            _ => self.pending.set(values, cell, value),
        }
    }

    /// Merges `block` into the pending block, unless that is not empty and would get too large.
    pub(super) fn try_merge(&mut self, values: &mut Values, block: &Block, from: Extent) -> bool {
        let evaluate = |&Store { cell, value }| Store { cell, value: self.evaluate(values, value) };
        let stores: SmallVec<[Store; 8]> = block.stores().iter().map(evaluate).collect();
        let mut fits = self.has_room_for(stores.len())
            && stores.iter().all(|store| values.size(store.value) <= MAX_NODES);
        let cost = block.cost.as_ref().map(|more| match &self.pending.cost {
            Some(cost) => {
                let mut sum = cost.clone();
                sum.add(more, |factor| self.evaluate(values, factor));
                fits &= sum.is_small(values);
                sum
            }
            None => {
                // The cost starts at a checkpoint, which pending stores must come before.
                fits = false;
                Box::new(more.map(|factor| self.evaluate(values, factor)))
            }
        });
        if !fits && !self.pending.is_empty() {
            return false;
        }
        self.cover(from);
        stores.into_iter().for_each(|Store { cell, value }| self.write(values, cell, value));
        self.pending.cost = cost.or(self.pending.cost.take());
        true
    }

    /// Takes the pending block, to be put in the program.
    pub(super) fn commit(&mut self) -> Inst {
        record(&mut self.facts, &self.pending);
        Kind::Assign(std::mem::take(&mut self.pending).into()).at(self.commands)
    }

    /// What holds after the pending block.
    pub(super) fn current_facts(&self) -> Facts {
        let mut facts = self.facts.clone();
        record(&mut facts, &self.pending);
        facts
    }

    fn lookup(&self, cell: i32) -> Option<Value> {
        let known = || Some(Value { constant: self.facts.constant(cell)?, ..Value::ZERO });
        self.pending.get(cell).or_else(known)
    }
}

fn record(facts: &mut Facts, block: &Block) {
    for store in block.stores() {
        facts.set(store.cell, store.value.as_constant().map_or(Fact::Unknown, Fact::Is));
    }
}
