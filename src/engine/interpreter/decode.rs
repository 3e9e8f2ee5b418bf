//! Chooses the handler of each op.
//!
//! A *superinstruction* does several ops and steps over the instructions of the later ops, which
//! are still there as jump targets. A superinstruction has this shape, with any part left out:
//!
//! ```text
//! a guard; up to three ops on cells alone; a scan, or a shift; a jump on a cell
//! ```
//!
//! Most basic blocks of BF fit that shape, and so do most loops that walk along an array. An op on
//! the row may take the place of the first two parts, and a scan brings its guard. The only other
//! kind of superinstruction is an [`operation`] on a cell.

use super::execute::*;
use super::scan::Scan;
use super::{Handler, Instruction, Operands, handler};
use crate::engine::bytecode::{Bytecode, Op, Operand, Place};
use crate::engine::cell::Cell;
use crate::optimiser::{self, Operator};

/// `ops` are the ops of `code`, or a copy in which the polls are pauses.
pub(super) fn instruction<C: Cell>(code: &Bytecode, ops: &[Op], index: usize) -> Instruction<C> {
    let ops = &ops[index..];
    let handler = match ops[0] {
        Op::Guard { is_two_sided: false, .. } => first_of_three::<C, Guard>(ops, index),
        Op::Retrace(_) => Some(after_scan::<C, (Retrace, Scan<false>)>(ops)),
        Op::MarkRow(_) => scan::<C, MarkRow>(ops, index),
        Op::SetScaled { to: Place::Register(0), .. } => operation::<C, 0>(ops),
        Op::SetScaled { to: Place::Register(1), .. } => operation::<C, 1>(ops),
        _ => first_of_three::<C, ()>(ops, index),
    };
    Instruction {
        handler: handler.unwrap_or_else(|| single(code, &ops[0])),
        operands: operands(code, &ops[0]),
    }
}

/// Defines a function that extends a superinstruction by an op on cells, or else ends it. `ops`
/// starts with the superinstruction's ops so far, the first of which has the index `start`.
macro_rules! extend {
    ($name:ident, then $next:ident, or $end:ident) => {
        fn $name<C: Cell, SoFar: Execute>(ops: &[Op], start: usize) -> Option<Handler<C>> {
            match ops[SoFar::LENGTH] {
                Op::Set { to: Place::Cell(_), .. } => $next::<C, (SoFar, Set<OnTape>)>(ops, start),
                Op::Add { to: Place::Cell(_), .. } => $next::<C, (SoFar, Add<OnTape>)>(ops, start),
                Op::SetScaled { to: Place::Cell(_), from: Place::Cell(_), .. }
                | Op::AddScaled { to: Place::Cell(_), from: Place::Cell(_), .. } => {
                    $next::<C, (SoFar, Scaled<OnTape, OnTape>)>(ops, start)
                }
                _ => $end::<C, SoFar>(ops, start),
            }
        }
    };
}

// Longer superinstructions have fewer ways to end, since their number multiplies.
extend!(first_of_three, then second_of_three, or scan);
extend!(second_of_three, then third_of_three, or scan);
extend!(third_of_three, then whole_loop, or jump);

fn scan<C: Cell, SoFar: Execute>(ops: &[Op], start: usize) -> Option<Handler<C>> {
    match ops[SoFar::LENGTH] {
        Op::Scan(scan) if scan.adding == 0 => Some(after_scan::<C, (SoFar, Scan<false>)>(ops)),
        Op::Scan(_) => Some(after_scan::<C, (SoFar, Scan<true>)>(ops)),
        _ => jump::<C, SoFar>(ops, start),
    }
}

fn after_scan<C: Cell, SoFar: Execute>(ops: &[Op]) -> Handler<C> {
    match ops[SoFar::LENGTH..] {
        [
            Op::Guard { is_two_sided: false, .. },
            Op::JumpIfZero { test: Place::Cell(_), .. },
            ..,
        ] => handler::<C, (SoFar, (Guard, JumpIfZero<OnTape>))>,
        [
            Op::Guard { is_two_sided: false, .. },
            Op::JumpUnlessZero { test: Place::Cell(_), .. },
            ..,
        ] => handler::<C, (SoFar, (Guard, JumpUnlessZero<OnTape>))>,
        _ => handler::<C, SoFar>,
    }
}

type ShiftAndRepeat = (Shift, JumpUnlessZero<OnTape>);

fn jump<C: Cell, SoFar: Execute>(ops: &[Op], start: usize) -> Option<Handler<C>> {
    match ops[SoFar::LENGTH..] {
        [Op::Shift(_), Op::JumpUnlessZero { test: Place::Cell(_), target }, ..]
            if target as usize != start =>
        {
            Some(handler::<C, (SoFar, ShiftAndRepeat)>)
        }
        [Op::JumpIfZero { test: Place::Cell(_), .. }, ..] => {
            Some(handler::<C, (SoFar, JumpIfZero<OnTape>)>)
        }
        [Op::JumpUnlessZero { test: Place::Cell(_), .. }, ..] => {
            Some(handler::<C, (SoFar, JumpUnlessZero<OnTape>)>)
        }
        _ => whole_loop::<C, SoFar>(ops, start),
    }
}

/// Returns `None` if the superinstruction would be empty.
fn whole_loop<C: Cell, SoFar: Execute>(ops: &[Op], start: usize) -> Option<Handler<C>> {
    match ops[SoFar::LENGTH..] {
        [Op::Shift(_), Op::JumpUnlessZero { test: Place::Cell(_), target }, ..]
            if target as usize == start =>
        {
            Some(handler::<C, Loop<(SoFar, ShiftAndRepeat)>>)
        }
        _ => (SoFar::LENGTH > 0).then_some(handler::<C, SoFar>),
    }
}

/// Loads a cell into a register, applies an operator, and perhaps stores the result.
fn operation<C: Cell, const REGISTER: usize>(ops: &[Op]) -> Option<Handler<C>> {
    fn with_tail<C: Cell, To: PlaceMode, After: Execute>(op: &Op) -> Option<Handler<C>> {
        match *op {
            Op::Combine { operator, with: Operand::Constant(_), .. } => {
                Some(combine::<C, Move<To, OnTape>, To, Immediate, After>(operator))
            }
            Op::Combine { operator, with: Operand::Place(Place::Cell(_)), .. } => {
                Some(combine::<C, Move<To, OnTape>, To, OnTape, After>(operator))
            }
            _ => None,
        }
    }
    let [Op::SetScaled { to, from: Place::Cell(_), factor: 1 }, op, next, ..] = ops else {
        return None;
    };
    match (op, next) {
        (Op::Combine { register, .. }, _) if Place::Register(*register) != *to => None,
        (_, Op::SetScaled { to: Place::Cell(_), from, factor: 1 }) if from == to => {
            with_tail::<C, Passed<REGISTER>, Move<OnTape, Passed<REGISTER>>>(op)
        }
        _ => with_tail::<C, Passed<REGISTER>, ()>(op),
    }
}

/// Evaluates the expression with `$mode` standing for the addressing mode of a place.
macro_rules! with_mode {
    ($mode:ident of $place:expr, $expression:expr) => {
        match $place {
            Place::Cell(_) => {
                type $mode = OnTape;
                $expression
            }
            Place::Register(register) => with_mode!($mode of register register, $expression),
        }
    };
    ($mode:ident of register $register:expr, $expression:expr) => {
        match $register {
            0 => {
                type $mode = Passed<0>;
                $expression
            }
            1 => {
                type $mode = Passed<1>;
                $expression
            }
            _ => {
                type $mode = Spilled;
                $expression
            }
        }
    };
}

fn single<C: Cell>(code: &Bytecode, op: &Op) -> Handler<C> {
    match *op {
        Op::Set { to, .. } => with_mode!(To of to, handler::<C, Set<To>>),
        Op::Add { to, .. } => with_mode!(To of to, handler::<C, Add<To>>),
        Op::SetScaled { to, from, factor: 1 } => {
            with_mode!(To of to, with_mode!(From of from, handler::<C, Move<To, From>>))
        }
        Op::SetScaled { to, from, .. } | Op::AddScaled { to, from, .. } => {
            with_mode!(To of to, with_mode!(From of from, handler::<C, Scaled<To, From>>))
        }
        Op::Combine { operator, register, with } => {
            with_mode!(To of register register, match with {
                Operand::Constant(_) => combine::<C, (), To, Immediate, ()>(operator),
                Operand::Place(with) => with_mode!(With of with, combine::<C, (), To, With, ()>(operator)),
            })
        }
        Op::Shift(_) => handler::<C, Shift>,
        Op::ForgetRow => handler::<C, ForgetRow>,
        Op::JumpIfZero { test, .. } => with_mode!(Test of test, handler::<C, JumpIfZero<Test>>),
        Op::JumpUnlessZero { test, .. } => {
            with_mode!(Test of test, handler::<C, JumpUnlessZero<Test>>)
        }
        Op::Charge(index) if constant_cost(code, index).is_some() => handler::<C, ChargeConstant>,
        Op::Charge(_) => handler::<C, Charge>,
        Op::MarkScan => handler::<C, MarkScan>,
        Op::ChargeScan { .. } => handler::<C, ChargeScan>,
        Op::Io(_) | Op::Halt => handler::<C, Pause>,
        Op::Guard { .. } => handler::<C, TwoSidedGuard>,
        Op::Scan(_) | Op::MarkRow(_) | Op::Retrace(_) => {
            unreachable!("it starts a superinstruction")
        }
    }
}

fn combine<C: Cell, Before: Execute, To: PlaceMode, With: Mode, After: Execute>(
    operator: Operator,
) -> Handler<C> {
    use Operator::*;
    match operator {
        Product => handler::<C, ((Before, Combine<{ Product as usize }, To, With>), After)>,
        Select => handler::<C, ((Before, Combine<{ Select as usize }, To, With>), After)>,
        SelectZero => handler::<C, ((Before, Combine<{ SelectZero as usize }, To, With>), After)>,
        Min => handler::<C, ((Before, Combine<{ Min as usize }, To, With>), After)>,
        Quotient => handler::<C, ((Before, Combine<{ Quotient as usize }, To, With>), After)>,
    }
}

fn operands(code: &Bytecode, op: &Op) -> Operands {
    let field = |place| match place {
        Place::Cell(cell) => cell,
        Place::Register(register) => register as i32,
    };
    let (to, from, number) = match *op {
        Op::Set { to, value: number } | Op::Add { to, amount: number } => (field(to), 0, number),
        Op::SetScaled { to, from, factor } | Op::AddScaled { to, from, factor } => {
            (field(to), field(from), factor)
        }
        Op::Combine { register, with: Operand::Place(with), .. } => {
            (register as i32, field(with), 0)
        }
        Op::Combine { register, with: Operand::Constant(with), .. } => {
            (register as i32, with as i32, 0)
        }
        Op::Shift(distance) => (0, distance, 0),
        Op::MarkRow(cell) => (cell, 0, 0),
        Op::Scan(scan) | Op::Retrace(scan) => (scan.cell, scan.stride, scan.adding),
        Op::JumpIfZero { test, target } | Op::JumpUnlessZero { test, target } => {
            (field(test), 0, target)
        }
        Op::Guard { index, .. } => {
            let optimiser::Guard { reach, tests_low, .. } = code.guards[index as usize].0;
            (if tests_low { reach.low } else { reach.high }, reach.high, 0)
        }
        Op::Charge(index) => (0, 0, constant_cost(code, index).unwrap_or(index)),
        Op::ChargeScan { stride, steps, .. } => (0, stride, steps),
        Op::ForgetRow | Op::MarkScan | Op::Io(_) | Op::Halt => (0, 0, 0),
    };
    let kept = if matches!(op, Op::AddScaled { .. }) { u32::MAX } else { 0 };
    Operands { to, from, number, kept }
}

fn constant_cost(code: &Bytecode, charge: u32) -> Option<u32> {
    match &code.charges[charge as usize].terms[..] {
        [(weight, factors)] if factors.is_empty() => (*weight).try_into().ok(),
        _ => None,
    }
}
