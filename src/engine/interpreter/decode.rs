//! Ops in the form that is quickest to interpret.
//!
//! There is an instruction for each op, at the same index. One that stands for several ops steps
//! over the others, which are still there for a jump that lands on them.

use crate::engine::bytecode::{Bytecode, Op, Operand, Place};
use crate::engine::cell::Cell;
use crate::ir::CellRange;
use crate::optimiser::{Operator, Scan};

/// A decoded op. Common ops have a variant for each mix of cell and register operands, so that they
/// need only one dispatch.
#[derive(Clone, Copy)]
pub(super) enum Decoded {
    SetCell {
        to: i32,
        value: u32,
    },
    SetRegister {
        to: u32,
        value: u32,
    },
    AddToCell {
        to: i32,
        amount: u32,
    },
    AddToRegister {
        to: u32,
        amount: u32,
    },
    CellFromCell {
        to: i32,
        from: i32,
        linear: Linear,
    },
    CellFromRegister {
        to: i32,
        from: u32,
        linear: Linear,
    },
    RegisterFromCell {
        to: u32,
        from: i32,
        linear: Linear,
    },
    RegisterFromRegister {
        to: u32,
        from: u32,
        linear: Linear,
    },
    /// `CellFromCell`, and then `from = 0`.
    Move {
        to: i32,
        from: i32,
        linear: Linear,
    },
    Combine {
        operator: Operator,
        register: u32,
        with: Operand,
    },
    Shift(i32),
    Scan(Scan),
    SaveBase,
    RestoreBase,
    JumpIfZero {
        test: Place,
        target: u32,
    },
    JumpUnlessZero {
        test: Place,
        target: u32,
    },
    /// `Shift`, and then a `JumpUnlessZero` whose target is a `Guard`.
    ShiftAndRepeat {
        stride: i32,
        test: i32,
        guard: u32,
        reach: CellRange,
    },
    Guard(CellRange),
    Charge(u32),
    /// A charge with no factors.
    ChargeConstant(u32),
    MarkScan,
    ChargeScan {
        stride: i32,
        steps: u32,
    },
    Poll,
    Pause,
}

/// `to = from × factor`, or `to += from × factor`.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    /// A mask on the old value of `to`: all ones for `+=`, and zero for `=`.
    kept: u32,
    factor: u32,
}

impl Linear {
    #[inline(always)]
    pub(super) fn apply<C: Cell>(self, from: C, to: &mut C) {
        let product = self.factor.wrapping_mul(from.into());
        *to = C::wrap(product.wrapping_add(self.kept & (*to).into()));
    }
}

pub(super) fn decode(code: &Bytecode) -> Vec<Decoded> {
    (0..code.ops.len()).map(|index| fused(code, index).unwrap_or(single(code, index))).collect()
}

fn fused(code: &Bytecode, index: usize) -> Option<Decoded> {
    use Decoded::{CellFromCell, Guard, Move, ShiftAndRepeat};
    match (single(code, index), code.ops.get(index + 1)?) {
        (CellFromCell { to, from, linear }, &Op::Set { to: Place::Cell(cleared), value: 0 }) => {
            (cleared == from && to != from).then_some(Move { to, from, linear })
        }
        (Decoded::Shift(stride), &Op::JumpUnlessZero { test: Place::Cell(test), target }) => {
            let Guard(reach) = single(code, target as usize) else { return None };
            Some(ShiftAndRepeat { stride, test, guard: target, reach })
        }
        _ => None,
    }
}

fn single(code: &Bytecode, index: usize) -> Decoded {
    use Place::{Cell, Register};
    match code.ops[index] {
        Op::Set { to: Cell(to), value } => Decoded::SetCell { to, value },
        Op::Set { to: Register(to), value } => Decoded::SetRegister { to, value },
        Op::Add { to: Cell(to), amount } => Decoded::AddToCell { to, amount },
        Op::Add { to: Register(to), amount } => Decoded::AddToRegister { to, amount },
        Op::SetScaled { to, from, factor } => linear(to, from, Linear { kept: 0, factor }),
        Op::AddScaled { to, from, factor } => linear(to, from, Linear { kept: u32::MAX, factor }),
        Op::Combine { operator, register, with } => Decoded::Combine { operator, register, with },
        Op::Shift(distance) => Decoded::Shift(distance),
        Op::Scan(scan) => Decoded::Scan(scan),
        Op::SaveBase => Decoded::SaveBase,
        Op::RestoreBase => Decoded::RestoreBase,
        Op::JumpIfZero { test, target } => Decoded::JumpIfZero { test, target },
        Op::JumpUnlessZero { test, target } => Decoded::JumpUnlessZero { test, target },
        Op::Guard(index) => Decoded::Guard(code.guards[index as usize].0.reach),
        Op::Charge(index) => match &code.charges[index as usize].terms[..] {
            [(weight, factors)] if factors.is_empty() => {
                (*weight).try_into().map_or(Decoded::Charge(index), Decoded::ChargeConstant)
            }
            _ => Decoded::Charge(index),
        },
        Op::MarkScan => Decoded::MarkScan,
        Op::ChargeScan { stride, steps, .. } => Decoded::ChargeScan { stride, steps },
        Op::Poll { .. } => Decoded::Poll,
        Op::Io(_) | Op::Halt => Decoded::Pause,
    }
}

fn linear(to: Place, from: Place, linear: Linear) -> Decoded {
    use Place::{Cell, Register};
    match (to, from) {
        (Cell(to), Cell(from)) => Decoded::CellFromCell { to, from, linear },
        (Cell(to), Register(from)) => Decoded::CellFromRegister { to, from, linear },
        (Register(to), Cell(from)) => Decoded::RegisterFromCell { to, from, linear },
        (Register(to), Register(from)) => Decoded::RegisterFromRegister { to, from, linear },
    }
}
