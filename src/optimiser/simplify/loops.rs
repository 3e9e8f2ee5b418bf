//! What the simplifier does at the two ends of a loop.

use std::mem;

use super::scope::Scope;
use super::{Simplifier, only_zero};
use crate::optimiser::block::Block;
use crate::optimiser::closed_form;
use crate::optimiser::facts::{Fact, Facts};
use crate::optimiser::inst::{Kind, Loop};

/// A loop with more levels of loops inside it than this is left as it is.
const MOST_LEVELS: usize = 256;

/// A branch is kept if removing the branch would give more stores than this a select.
const MOST_SELECTS: usize = 6;

/// A branch is also kept if the values that it skips have more nodes than this in all.
const MOST_SPECULATED: u32 = 48;

/// The enclosing scope, set aside while a loop is open. If the scope has a pending block, an empty
/// `Assign` before the loop is the placeholder for that block.
pub(super) struct Suspended {
    scope: Scope,
    /// The index of the loop's `Open`.
    open: usize,
    at_least_once: bool,
    /// Whether this pass is the first to learn what an iteration of the loop leaves.
    is_new: bool,
}

impl Simplifier<'_> {
    pub(super) fn open(&mut self, opened: Loop, iteration: Option<Box<Facts>>) {
        let facts = match &iteration {
            _ if opened.at_most_once => self.scope.current_facts(),
            Some(iteration) => self.scope.current_facts().after_any(iteration, opened.cell),
            None => Facts::all(Fact::Unknown),
        };
        let at_least_once = self.scope.constant(opened.cell).is_some();
        let scope = mem::replace(&mut self.scope, Scope::new(facts.start_iteration()));
        if !scope.pending.is_empty() {
            self.push(Kind::Assign(Box::default()));
        }
        let open = self.ir.insts.len();
        self.push(Kind::Open(opened, None));
        self.outer.push_back(Suspended { scope, open, at_least_once, is_new: iteration.is_none() });
        if self.outer.len() > MOST_LEVELS
            && let Some(mut outermost) = self.outer.pop_front()
        {
            self.commit_before_loop(&mut outermost);
        }
    }

    pub(super) fn close(&mut self, mut closed: Loop) {
        let Some(mut outer) = self.outer.pop_back() else {
            return *self.emit(Kind::Close(closed)) = only_zero(closed.cell);
        };
        closed.at_least_once |= outer.at_least_once;
        closed.at_most_once |= self.scope.constant(closed.cell) == Some(0);
        let is_one_block = outer.open + 1 == self.ir.insts.len();
        if is_one_block
            && self.ir.may_skip_iterations(self.commands)
            && let Some(effect) =
                closed_form::solve(&mut self.ir.values, &self.scope.pending, closed.cell)
        {
            if let Some(block) = self.without_branch(&effect, closed, &outer.scope) {
                self.ir.insts.truncate(outer.open - usize::from(!outer.scope.pending.is_empty()));
                self.scope = outer.scope;
                return self.assign(&block);
            }
            self.scope.cover(self.commands);
            (self.scope.pending, closed.at_most_once) = (effect, true);
        }

        self.emit(Kind::Close(closed));
        self.commit_before_loop(&mut outer);
        let iteration = mem::replace(&mut self.scope, outer.scope).facts;
        let after = if closed.at_least_once { Facts::after_some } else { Facts::after_any };
        self.scope.facts = after(&self.scope.facts, &iteration, closed.cell);
        self.scope.facts.set(closed.cell, Fact::Is(0));
        let is_of_use = outer.is_new && !closed.at_most_once && !iteration.is_blank();
        let iteration = is_of_use.then(|| Box::new(iteration));
        self.ir.insts[outer.open].kind = Kind::Open(closed, iteration);
    }

    /// If-conversion: a block that has the loop's `effect` only if the loop runs, when cheap.
    fn without_branch(&mut self, effect: &Block, closed: Loop, outer: &Scope) -> Option<Block> {
        if closed.at_least_once {
            return Some(effect.clone());
        }
        let values = &mut self.ir.values;
        let test = values.cell(closed.cell);
        let block = effect.unless_zero(values, test)?;
        let (mut selects, mut speculated) = (0, 0);
        for store in block.stores() {
            let unconditional = effect.result(values, store.cell);
            speculated += values.size(unconditional);
            selects += usize::from(
                unconditional != store.value
                    && outer.evaluate(values, unconditional) != outer.evaluate(values, store.value),
            );
        }
        (selects == 0 || selects <= MOST_SELECTS && speculated <= MOST_SPECULATED).then_some(block)
    }

    fn commit_before_loop(&mut self, outer: &mut Suspended) {
        if !outer.scope.pending.is_empty() {
            self.ir.insts[outer.open - 1] = outer.scope.commit();
        }
    }
}
