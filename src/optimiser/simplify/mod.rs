//! Merges assignments into blocks, and propagates constants.
//!
//! Assignments are put off for as long as possible. If a whole iteration of a loop is still pending
//! at its `]`, the loop may have a [closed form](super::closed_form). The closed form then joins
//! the pending block of the enclosing loop, which may have a closed form in turn.

mod loops;
mod scope;

use std::collections::VecDeque;
use std::mem;

use super::algebra::inverse;
use super::block::Block;
use super::facts::{Fact, Facts};
use super::inst::{Extent, Inst, Io, Ir, Kind, Loop, Scan};
use super::value::{MAX_NODES, Node, Value};
use loops::Suspended;
use scope::Scope;

pub(super) fn run(ir: &mut Ir) {
    let room = Vec::with_capacity(ir.insts.len());
    let mut rest = mem::replace(&mut ir.insts, room).into_iter();
    let at_start = if ir.commands.start == 0 { Fact::Is(0) } else { Fact::Unknown };
    let scope = Scope::new(Facts::all(at_start));
    let mut simplifier = Simplifier { commands: ir.commands, ir, scope, outer: VecDeque::new() };
    while let Some(Inst { kind, commands }) = rest.next() {
        simplifier.commands = commands;
        match kind {
            Kind::Open(Loop { cell, .. }, _) if simplifier.scope.constant(cell) == Some(0) => {
                skip_loop(&mut rest);
            }
            Kind::Open(Loop { cell, .. }, _) if simplifier.try_multiply(cell, rest.as_slice()) => {
                skip_loop(&mut rest);
            }
            _ => simplifier.inst(kind),
        }
    }
    simplifier.flush();
}

fn skip_loop(rest: &mut impl Iterator<Item = Inst>) {
    let mut depth = 1;
    while depth > 0 {
        match rest.next().expect("brackets balance").kind {
            Kind::Open(..) => depth += 1,
            Kind::Close(_) => depth -= 1,
            _ => {}
        }
    }
}

struct Simplifier<'a> {
    /// The IR, whose instructions are the output so far.
    ir: &'a mut Ir,
    /// Where the instruction at hand comes from.
    commands: Extent,
    scope: Scope,
    /// The scopes around the open loops, the innermost last. Only the innermost `MOST_LEVELS` stay.
    outer: VecDeque<Suspended>,
}

impl Simplifier<'_> {
    fn inst(&mut self, kind: Kind) {
        match kind {
            Kind::Add { cell, amount } => {
                self.make_room();
                let before = self.scope.read(&mut self.ir.values, cell);
                self.write(cell, self.ir.values.offset(before, amount));
            }
            Kind::Assign(block) => self.assign(&block),
            Kind::Open(opened, iteration) => self.open(opened, iteration),
            Kind::Close(closed) => self.close(closed),
            Kind::Io(Io::Write { cell, plus }) => self.output(cell, plus),
            Kind::Io(Io::Print(_)) => {
                self.pay();
                self.push(kind);
            }
            Kind::Io(Io::Read { cell }) => self.emit(kind).set(cell, Fact::Unknown),
            Kind::Shift(distance) => self.emit(kind).shift(distance),
            Kind::Scan(Scan { cell, .. }) if self.scope.constant(cell) == Some(0) => {}
            Kind::Scan(Scan { cell, .. }) => *self.emit(kind) = only_zero(cell),
            Kind::Clamp(_) => *self.emit(kind) = Facts::all(Fact::Unknown),
            Kind::Visit(_) | Kind::Check(_) | Kind::Guard(_) => self.push(kind),
        }
    }

    /// Does the whole of a loop that only adds, and changes its `counter` by an odd step, such as
    /// `[->+++<]`. The algebra would find the same result, but most loops are of this kind.
    fn try_multiply(&mut self, counter: i32, body: &[Inst]) -> bool {
        let additions = body.iter().map_while(|inst| match inst.kind {
            Kind::Add { cell, amount } => Some((cell, amount)),
            _ => None,
        });
        let steps = additions.clone().filter(|&(cell, _)| cell == counter);
        let step = steps.fold(0, |sum, (_, amount)| amount.wrapping_add(sum));
        let (Kind::Close(_), Some(inverse)) =
            (&body[additions.clone().count()].kind, inverse(step))
        else {
            return false;
        };
        for (cell, amount) in additions.filter(|&(cell, _)| cell != counter) {
            self.add_scaled(cell, counter, amount.wrapping_mul(inverse.wrapping_neg()));
        }
        self.make_room();
        self.write(counter, Value::ZERO);
        true
    }

    fn add_scaled(&mut self, cell: i32, from: i32, factor: u32) {
        self.make_room();
        let values = &mut self.ir.values;
        let (before, other) = (self.scope.read(values, cell), self.scope.read(values, from));
        let after = values.add_scaled(before, other, factor);
        if values.size(after) <= MAX_NODES {
            self.write(cell, after);
        } else {
            self.flush();
            self.add_scaled(cell, from, factor);
        }
    }

    fn make_room(&mut self) {
        if !self.scope.has_room_for(1) {
            self.flush();
        }
    }

    fn write(&mut self, cell: i32, value: Value) {
        self.scope.cover(self.commands);
        self.scope.write(&self.ir.values, cell, value);
    }

    fn assign(&mut self, block: &Block) {
        while !self.scope.try_merge(&mut self.ir.values, block, self.commands) {
            self.flush();
        }
    }

    /// Emits a write without flushing the pending block, if the byte is a constant or a cell plus a
    /// constant.
    fn output(&mut self, cell: i32, plus: u8) {
        self.pay();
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
        self.push(Kind::Io(io));
    }

    /// Output must not overtake a block that pays for it.
    fn pay(&mut self) {
        if self.scope.pending.cost.is_some() {
            self.flush();
        }
    }

    /// Adds an instruction that needs the tape up to date. Returns the facts, to be updated.
    fn emit(&mut self, kind: Kind) -> &mut Facts {
        self.flush();
        self.push(kind);
        &mut self.scope.facts
    }

    fn push(&mut self, kind: Kind) {
        self.ir.insts.push(kind.at(self.commands));
    }

    fn flush(&mut self) {
        if !self.scope.pending.is_empty() {
            self.ir.insts.push(self.scope.commit());
        }
    }
}

fn only_zero(cell: i32) -> Facts {
    let mut facts = Facts::all(Fact::Unknown);
    facts.set(cell, Fact::Is(0));
    facts
}
