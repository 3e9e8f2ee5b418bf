//! `break`, `continue`, `return` and faults. BF has no jumps, so each is done by skipping.
//!
//! Whatever follows a construct that may jump stands behind a flag. A jump takes down the flag of every
//! construct that it leaves.

use std::collections::BTreeMap;

use boustro::Span;

use super::super::cells::{Cell, Op};
use super::super::tree::Fault;
use super::{Lowerer, MINUS_ONE};

#[derive(Default)]
pub(super) struct Jumps {
    /// The constructs that are open, from the outermost.
    pub(super) scopes: Vec<Scope>,
    /// A flag for each kind of fault that can happen, by its name.
    faults: BTreeMap<&'static str, Cell>,
    /// The line of the fault, from its last digit. Each cell holds its digit and one more.
    digits: Vec<Cell>,
    /// Where the first fault can happen.
    first_fault: Option<super::Origin>,
}

#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// A flag that is 1. If it is raised only for jumps, `raise` is the operation that will do so.
    Flag { cell: Cell, raise: Option<usize> },
    /// A loop, which ends once its cell is zero.
    Loop { cell: Cell, is_flag: bool },
    /// A call, whose value is added to `result` this many times.
    Call { result: Cell, factor: u8 },
}

impl Lowerer<'_> {
    pub(super) fn within<T>(&mut self, scope: Scope, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.jumps.scopes.push(scope);
        let result = lower(self);
        self.jumps.scopes.pop();
        result
    }

    /// Lowers a construct. If it may jump, returns a flag that is 1 when it has not.
    pub(super) fn guarded(&mut self, lower: impl FnOnce(&mut Self)) -> Option<Cell> {
        let (cell, raise) = (self.code.frame(1), self.code.ops.len());
        // The first jump changes this to raise the flag. If none does, it is dropped.
        self.emit(Op::Add(cell, 0));
        self.within(Scope::Flag { cell, raise: Some(raise) }, |this| this.enclosed(lower));
        matches!(self.code.ops[raise].0, Op::Add(_, 1)).then_some(cell)
    }

    /// Lowers a part of a statement. If that jumps, the rest of the construct around it is skipped.
    pub(super) fn part(&mut self, lower: impl FnOnce(&mut Self)) {
        if let Some(flag) = self.guarded(lower) {
            self.open_if(flag, 1);
        }
    }

    /// The index of the innermost scope of a kind.
    pub(super) fn innermost(&self, is_wanted: fn(&Scope) -> bool) -> usize {
        self.jumps.scopes.iter().rposition(is_wanted).expect("the jump has been checked")
    }

    /// Leaves the scope with this index, and all inside it.
    pub(super) fn leave(&mut self, outermost: usize) {
        for index in (outermost..self.jumps.scopes.len()).rev() {
            match self.jumps.scopes[index] {
                Scope::Flag { cell, raise } => {
                    if let Some(at) = raise {
                        self.code.ops[at].0 = Op::Add(cell, 1);
                    }
                    self.emit(Op::Add(cell, MINUS_ONE));
                }
                Scope::Loop { cell, is_flag: true } => self.emit(Op::Add(cell, MINUS_ONE)),
                Scope::Loop { cell, is_flag: false } => self.emit(Op::Clear(cell)),
                Scope::Call { .. } => {}
            }
        }
    }

    /// Notes the fault and its line, and leaves everything. One report at the end serves all faults.
    pub(super) fn fail(&mut self, fault: Fault, place: Span) {
        self.jumps.first_fault.get_or_insert(self.origin);
        let kind = *self.jumps.faults.entry(fault.name()).or_insert_with(|| self.code.frame(1));
        self.emit(Op::Add(kind, 1));
        let line = self.source.locate(place).start.line.to_string();
        for (index, digit) in line.bytes().rev().enumerate() {
            if index == self.jumps.digits.len() {
                self.jumps.digits.push(self.code.frame(1));
            }
            self.emit(Op::Add(self.jumps.digits[index], digit - b'0' + 1));
        }
        self.leave(0);
    }

    pub(super) fn report_faults(&mut self) {
        let Jumps { faults, digits, first_fault: Some(origin), .. } =
            std::mem::take(&mut self.jumps)
        else {
            return;
        };
        self.origin = origin;
        self.emit(Op::If(digits[0]));
        for (name, flag) in faults {
            self.enclosed(|this| {
                this.open_if(flag, 1);
                this.print_alone(name.as_bytes());
            });
        }
        self.print_alone(b" on line ");
        for &digit in digits.iter().rev() {
            self.emit(Op::If(digit));
            self.emit(Op::Add(digit, b'0' - 1));
            self.emit(Op::Write(digit));
            self.emit(Op::Clear(digit));
            self.emit(Op::EndIf(digit));
        }
        self.print_alone(b"\n");
        self.emit(Op::EndIf(digits[0]));
    }
}
