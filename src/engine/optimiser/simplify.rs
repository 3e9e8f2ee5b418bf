//! Merges assignments into blocks, and puts in the values that are known.
//!
//! Assignments are put off for as long as possible. If a whole round of a loop is still pending at
//! its `]`, the loop may have a [closed form](closed_form). It then joins the pending block of the
//! loop around it, which may have one in turn.

use std::collections::VecDeque;
use std::mem;

use super::block::Block;
use super::closed_form;
use super::facts::{Fact, Facts};
use super::ir::{Ir, Loop, Statement};
use super::scope::Scope;
use super::value::{LARGEST, Node, Value};
use crate::engine::code::Transfer;

/// A loop with more levels of loops inside it than this is left as it is.
const MOST_LEVELS: usize = 256;

/// A branch is kept if more stores than this would need a gate without it.
const MOST_GATES: usize = 6;

/// A branch is also kept if it skips values that are larger than this together.
const MOST_WASTED: u32 = 48;

pub(super) fn run(ir: &mut Ir) {
    let mut statements = mem::take(&mut ir.statements).into_iter();
    ir.statements.reserve(statements.len());
    let scope = Scope::new(Facts::all(Fact::Is(0)));
    let mut simplifier = Simplifier { ir, scope, outer: VecDeque::new() };
    while let Some(statement) = statements.next() {
        match statement {
            Statement::Open(Loop { cell, .. }, _) if simplifier.scope.constant(cell) == Some(0) => {
                skip_loop(&mut statements);
            }
            _ => simplifier.statement(statement),
        }
    }
    simplifier.flush();
}

fn skip_loop(statements: &mut impl Iterator<Item = Statement>) {
    let mut depth = 1;
    while depth > 0 {
        match statements.next().expect("brackets balance") {
            Statement::Open(..) => depth += 1,
            Statement::Close(_) => depth -= 1,
            _ => {}
        }
    }
}

struct Simplifier<'a> {
    /// Its statements are the output so far.
    ir: &'a mut Ir,
    scope: Scope,
    /// The innermost of the loops that are open.
    outer: VecDeque<Suspended>,
}

/// The scope around an open loop. If it has a pending block, the statement before the loop is an
/// empty one that keeps its place.
struct Suspended {
    scope: Scope,
    /// The index of the loop's `Open`.
    open: usize,
    at_least_once: bool,
    /// Whether this pass is the first to learn what a round of the loop leaves.
    is_new: bool,
}

impl Simplifier<'_> {
    fn statement(&mut self, statement: Statement) {
        if !self.scope.has_room_for(1) {
            self.flush();
        }
        match statement {
            Statement::Add { cell, amount } => self.add(cell, amount),
            Statement::AddScaled { cell, from, factor } => self.add_scaled(cell, from, factor),
            Statement::Clear { cell } => self.scope.write(&self.ir.values, cell, Value::ZERO),
            Statement::Assign(block) => self.assign(&block),
            Statement::Open(opened, round) => self.open(opened, round),
            Statement::Close(closed) => self.close(closed),
            Statement::Transfer(Transfer::Write { cell, plus }) => self.output(cell, plus),
            Statement::Transfer(Transfer::Print(_)) => self.ir.statements.push(statement),
            Statement::Transfer(Transfer::Read { cell }) => {
                self.emit(statement).set(cell, Fact::Unknown);
            }
            Statement::Shift(distance) => self.emit(statement).shift(distance),
            Statement::Scan { cell, .. } if self.scope.constant(cell) == Some(0) => {}
            Statement::Scan { cell, .. } => *self.emit(statement) = only_zero(cell),
            Statement::Mark | Statement::Return => {
                *self.emit(statement) = Facts::all(Fact::Unknown)
            }
            Statement::Guard(index) => self.guard(index),
        }
    }

    fn add(&mut self, cell: i32, amount: u32) {
        let before = self.scope.read(&mut self.ir.values, cell);
        self.scope.write(&self.ir.values, cell, self.ir.values.offset(before, amount));
    }

    fn add_scaled(&mut self, cell: i32, from: i32, factor: u32) {
        let values = &mut self.ir.values;
        let (before, other) = (self.scope.read(values, cell), self.scope.read(values, from));
        let after = values.add_scaled(before, other, factor);
        if values.size(after) <= LARGEST {
            self.scope.write(values, cell, after);
        } else {
            self.flush();
            self.add_scaled(cell, from, factor);
        }
    }

    fn assign(&mut self, block: &Block) {
        while !self.scope.try_merge(&mut self.ir.values, block) {
            self.flush();
        }
    }

    /// Output can go ahead of the pending block if its byte is easy to find there.
    fn output(&mut self, cell: i32, plus: u8) {
        let value = self.scope.read(&mut self.ir.values, cell);
        let byte = plus.wrapping_add(value.constant as u8);
        let transfer = match *self.ir.values.node(value.node) {
            Node::Zero => Transfer::Print(byte),
            Node::Cell(cell) => Transfer::Write { cell, plus: byte },
            _ => {
                self.flush();
                Transfer::Write { cell, plus }
            }
        };
        self.ir.statements.push(Statement::Transfer(transfer));
    }

    fn guard(&mut self, index: u32) {
        let (head, may_slip) = (self.ir.checkpoints[index as usize].head, self.ir.head_may_slip);
        let facts = self.emit(Statement::Guard(index));
        if may_slip {
            // The bracket just before a guard has tested the cell that the head is really on.
            let is_zero = facts.constant(head) == Some(0);
            *facts = if is_zero { only_zero(head) } else { Facts::all(Fact::Unknown) };
        }
    }

    fn open(&mut self, opened: Loop, round: Option<Box<Facts>>) {
        let facts = match &round {
            _ if opened.at_most_once => self.scope.current_facts(),
            Some(round) => self.scope.current_facts().after_any(round, opened.cell),
            None => Facts::all(Fact::Unknown),
        };
        let at_least_once = self.scope.constant(opened.cell).is_some();
        let scope = mem::replace(&mut self.scope, Scope::new(facts.start_round()));
        if !scope.pending.is_empty() {
            self.ir.statements.push(Statement::Assign(Block::default()));
        }
        let open = self.ir.statements.len();
        self.ir.statements.push(Statement::Open(opened, None));
        self.outer.push_back(Suspended { scope, open, at_least_once, is_new: round.is_none() });
        if self.outer.len() > MOST_LEVELS
            && let Some(mut outermost) = self.outer.pop_front()
        {
            self.commit_before_loop(&mut outermost);
        }
    }

    fn close(&mut self, mut closed: Loop) {
        let Some(mut outer) = self.outer.pop_back() else {
            return *self.emit(Statement::Close(closed)) = only_zero(closed.cell);
        };
        closed.at_least_once |= outer.at_least_once;
        closed.at_most_once |= self.scope.constant(closed.cell) == Some(0);
        let is_one_block = outer.open + 1 == self.ir.statements.len();
        if is_one_block
            && let Some(effect) =
                closed_form::solve(&mut self.ir.values, &self.scope.pending, closed.cell)
        {
            if let Some(block) = self.without_branch(&effect, closed, &outer.scope) {
                self.ir
                    .statements
                    .truncate(outer.open - usize::from(!outer.scope.pending.is_empty()));
                self.scope = outer.scope;
                return self.assign(&block);
            }
            (self.scope.pending, closed.at_most_once) = (effect, true);
        }

        self.emit(Statement::Close(closed));
        self.commit_before_loop(&mut outer);
        let round = mem::replace(&mut self.scope, outer.scope).facts;
        let after = if closed.at_least_once { Facts::after_some } else { Facts::after_any };
        self.scope.facts = after(&self.scope.facts, &round, closed.cell);
        self.scope.facts.set(closed.cell, Fact::Is(0));
        let round = (outer.is_new && !closed.at_most_once).then(|| Box::new(round));
        self.ir.statements[outer.open] = Statement::Open(closed, round);
    }

    /// A block that has the loop's `effect` only if the loop runs, when that is cheap enough.
    fn without_branch(&mut self, effect: &Block, closed: Loop, outer: &Scope) -> Option<Block> {
        if closed.at_least_once {
            return Some(effect.clone());
        }
        let values = &mut self.ir.values;
        let test = values.cell(closed.cell);
        let block = effect.unless_zero(values, test)?;
        let (mut gates, mut wasted) = (0, 0);
        for store in block.stores() {
            let ungated = effect.result(values, store.cell);
            wasted += values.size(ungated);
            gates += usize::from(
                ungated != store.value
                    && outer.evaluate(values, ungated) != outer.evaluate(values, store.value),
            );
        }
        (gates == 0 || gates <= MOST_GATES && wasted <= MOST_WASTED).then_some(block)
    }

    fn commit_before_loop(&mut self, outer: &mut Suspended) {
        if !outer.scope.pending.is_empty() {
            self.ir.statements[outer.open - 1] = Statement::Assign(outer.scope.commit());
        }
    }

    /// Adds a statement that needs the tape up to date. Returns the facts, for it to change.
    fn emit(&mut self, statement: Statement) -> &mut Facts {
        self.flush();
        self.ir.statements.push(statement);
        &mut self.scope.facts
    }

    fn flush(&mut self) {
        if !self.scope.pending.is_empty() {
            self.ir.statements.push(Statement::Assign(self.scope.commit()));
        }
    }
}

fn only_zero(cell: i32) -> Facts {
    let mut facts = Facts::all(Fact::Unknown);
    facts.set(cell, Fact::Is(0));
    facts
}
