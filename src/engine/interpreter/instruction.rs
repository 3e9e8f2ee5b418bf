//! Ops in the form that is quickest to interpret.
//!
//! There is an instruction for each op, at the same index. One that stands for several ops steps
//! over the others, which are still there for a jump that lands on them.

use crate::engine::cell::Cell;
use crate::engine::code::{Code, Op, Operand, Operator, Place, Scan};
use crate::ir::Reach;

/// Where it matters, each kind of place has its own instruction, so that one jump decides it all.
#[derive(Clone, Copy)]
pub(super) enum Instruction {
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
    Mark,
    Return,
    Skip {
        test: Place,
        target: u32,
    },
    Repeat {
        test: Place,
        target: u32,
    },
    /// `Shift`, and then a `Repeat` whose target is a `Guard`.
    Slide {
        stride: i32,
        test: i32,
        guard: u32,
        reach: Reach,
    },
    Guard(Reach),
    /// A guard that takes steps.
    Meter(u32),
    Pause,
}

/// `to = from × factor`, or `to += from × factor`.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    /// The bits of `to` that count: all or none.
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

pub(super) fn decode(code: &Code) -> Vec<Instruction> {
    (0..code.ops.len()).map(|index| fused(code, index).unwrap_or(single(code, index))).collect()
}

fn fused(code: &Code, index: usize) -> Option<Instruction> {
    use Instruction::{CellFromCell, Guard, Move, Slide};
    match (single(code, index), code.ops.get(index + 1)?) {
        (CellFromCell { to, from, linear }, &Op::Set { to: Place::Cell(cleared), value: 0 }) => {
            (cleared == from && to != from).then_some(Move { to, from, linear })
        }
        (Instruction::Shift(stride), &Op::Repeat { test: Place::Cell(test), target }) => {
            let Guard(reach) = single(code, target as usize) else { return None };
            Some(Slide { stride, test, guard: target, reach })
        }
        _ => None,
    }
}

fn single(code: &Code, index: usize) -> Instruction {
    use Place::{Cell, Register};
    match code.ops[index] {
        Op::Set { to: Cell(to), value } => Instruction::SetCell { to, value },
        Op::Set { to: Register(to), value } => Instruction::SetRegister { to, value },
        Op::Add { to: Cell(to), amount } => Instruction::AddToCell { to, amount },
        Op::Add { to: Register(to), amount } => Instruction::AddToRegister { to, amount },
        Op::SetScaled { to, from, factor } => linear(to, from, Linear { kept: 0, factor }),
        Op::AddScaled { to, from, factor } => linear(to, from, Linear { kept: u32::MAX, factor }),
        Op::Combine { operator, register, with } => {
            Instruction::Combine { operator, register, with }
        }
        Op::Shift(distance) => Instruction::Shift(distance),
        Op::Scan(scan) => Instruction::Scan(scan),
        Op::Mark => Instruction::Mark,
        Op::Return => Instruction::Return,
        Op::Skip { test, target } => Instruction::Skip { test, target },
        Op::Repeat { test, target } => Instruction::Repeat { test, target },
        Op::Guard(index) => match code.checkpoints[index as usize] {
            checkpoint if checkpoint.steps == 0 => Instruction::Guard(checkpoint.reach),
            _ => Instruction::Meter(index),
        },
        Op::Transfer(_) | Op::Halt => Instruction::Pause,
    }
}

fn linear(to: Place, from: Place, linear: Linear) -> Instruction {
    use Place::{Cell, Register};
    match (to, from) {
        (Cell(to), Cell(from)) => Instruction::CellFromCell { to, from, linear },
        (Cell(to), Register(from)) => Instruction::CellFromRegister { to, from, linear },
        (Register(to), Cell(from)) => Instruction::RegisterFromCell { to, from, linear },
        (Register(to), Register(from)) => Instruction::RegisterFromRegister { to, from, linear },
    }
}
