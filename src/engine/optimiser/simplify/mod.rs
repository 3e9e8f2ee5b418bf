//! Merges assignments into blocks, and puts in the values that are known.
//!
//! Assignments are put off for as long as possible. If a whole iteration of a loop is still pending
//! at its `]`, the loop may have a [closed form](super::closed_form). It then joins the pending
//! block of the loop around it, which may have one in turn.

mod loops;
mod scope;

use std::collections::VecDeque;
use std::mem;

use super::block::Block;
use super::facts::{Fact, Facts};
use super::ir::{Ir, Loop, Statement};
use super::value::{MAX_NODES, Node, Value};
use crate::engine::bytecode::{Io, Scan};
use crate::engine::checkpoint::Checkpoint;
use loops::Suspended;
use scope::Scope;

pub(super) fn run(ir: &mut Ir) {
    let mut statements = mem::take(&mut ir.statements).into_iter();
    ir.statements.reserve(statements.len());
    let scope = Scope::new(Facts::all(if ir.starts_blank { Fact::Is(0) } else { Fact::Unknown }));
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
    /// The scopes around the open loops, the innermost last. Only the innermost `MOST_LEVELS` stay.
    outer: VecDeque<Suspended>,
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
            Statement::Open(opened, iteration) => self.open(opened, iteration),
            Statement::Close(closed) => self.close(closed),
            Statement::Io(Io::Write { cell, plus }) => self.output(cell, plus),
            Statement::Io(Io::Print(_)) => self.ir.statements.push(statement),
            Statement::Io(Io::Read { cell }) => {
                self.emit(statement).set(cell, Fact::Unknown);
            }
            Statement::Shift(distance) => self.emit(statement).shift(distance),
            Statement::Scan(Scan { cell, .. }) if self.scope.constant(cell) == Some(0) => {}
            Statement::Scan(Scan { cell, .. }) => *self.emit(statement) = only_zero(cell),
            Statement::SaveBase | Statement::RestoreBase => {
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
        if values.size(after) <= MAX_NODES {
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

    /// Emits a write without flushing the pending block, if the byte is a constant or a cell plus a
    /// constant.
    fn output(&mut self, cell: i32, plus: u8) {
        let value = self.scope.read(&mut self.ir.values, cell);
        let byte = plus.wrapping_add(value.constant as u8);
        let io = match *self.ir.values.node(value.node) {
            Node::Zero => Io::Print(byte),
            Node::Cell(cell) => Io::Write { cell, plus: byte },
            _ => {
                self.flush();
                Io::Write { cell, plus }
            }
        };
        self.ir.statements.push(Statement::Io(io));
    }

    fn guard(&mut self, index: u32) {
        let Checkpoint { head, trip_factor, .. } = self.ir.checkpoints[index as usize];
        // After a failed guard, the stepper may hand back here with the head elsewhere (on a
        // clamped tape) or partway through a multiply loop. Earlier facts then no longer hold.
        let may_differ = self.ir.tape_clamps || trip_factor.is_some();
        let facts = self.emit(Statement::Guard(index));
        if may_differ {
            // A zero under the head still holds, since the bracket before the guard has tested it.
            let is_zero = facts.constant(head) == Some(0);
            *facts = if is_zero { only_zero(head) } else { Facts::all(Fact::Unknown) };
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
