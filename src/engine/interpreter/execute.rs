//! What each op does. An op is a type here, so that ops can be joined into superinstructions.

use std::marker::PhantomData;

use super::{Cpu, Instruction, Operands};
use crate::engine::bytecode::Place;
use crate::engine::cell::Cell;
use crate::hint::cold_path;
use crate::optimiser::Operator;

/// Some ops in a row.
pub(super) trait Execute {
    /// How many ops there are.
    const LENGTH: usize = 1;

    /// `chain` starts with the instructions of these ops.
    fn execute<C: Cell>(cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow;
}

pub(super) enum Flow {
    Next,
    Jump(usize),
    /// Pauses at the op that is this far along the chain.
    Pause(usize),
    /// The op that is this far along is a scan that has not ended yet.
    LongScan(usize),
}

impl Flow {
    #[inline(always)]
    fn pause_unless(passes: bool) -> Self {
        if passes { Self::Next } else { Self::Pause(0) }
    }
}

/// No ops.
impl Execute for () {
    const LENGTH: usize = 0;

    #[inline(always)]
    fn execute<C: Cell>(_: &mut Cpu<'_, '_, C>, _: &[Instruction<C>]) -> Flow {
        Flow::Next
    }
}

/// The ops of `A`, and then the ops of `B`.
impl<A: Execute, B: Execute> Execute for (A, B) {
    const LENGTH: usize = A::LENGTH + B::LENGTH;

    #[inline(always)]
    fn execute<C: Cell>(cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow {
        match A::execute(cpu, chain) {
            Flow::Next => match B::execute(cpu, &chain[A::LENGTH..]) {
                Flow::Pause(offset) => Flow::Pause(A::LENGTH + offset),
                Flow::LongScan(offset) => Flow::LongScan(A::LENGTH + offset),
                flow => flow,
            },
            flow => flow,
        }
    }
}

/// Ops whose only jump is back to the first op. The loop runs with no dispatch at all.
pub(super) struct Loop<Body>(PhantomData<Body>);

impl<Body: Execute> Execute for Loop<Body> {
    const LENGTH: usize = Body::LENGTH;

    #[inline(always)]
    fn execute<C: Cell>(cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow {
        loop {
            match Body::execute(cpu, chain) {
                Flow::Jump(_) => {}
                flow => return flow,
            }
        }
    }
}

/// An addressing mode: what kind of thing an operand is.
pub(super) trait Mode {
    fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, operand: i32) -> u32;
}

/// An addressing mode that names a place.
pub(super) trait PlaceMode {
    fn at<'a, C: Cell>(cpu: &'a mut Cpu<'_, '_, C>, operand: i32) -> &'a mut C;
}

pub(super) struct Immediate;
pub(super) struct OnTape;
/// One of the registers that are passed from handler to handler.
pub(super) struct Passed<const REGISTER: usize>;
/// A register that is not passed from handler to handler, and so lives in memory.
pub(super) struct Spilled;

impl Mode for Immediate {
    #[inline(always)]
    fn read<C: Cell>(_: &mut Cpu<'_, '_, C>, operand: i32) -> u32 {
        operand as u32
    }
}

impl<P: PlaceMode> Mode for P {
    #[inline(always)]
    fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, operand: i32) -> u32 {
        (*P::at(cpu, operand)).into()
    }
}

impl PlaceMode for OnTape {
    #[inline(always)]
    fn at<'a, C: Cell>(cpu: &'a mut Cpu<'_, '_, C>, cell: i32) -> &'a mut C {
        let index = cpu.index(cell);
        &mut cpu.context.cells[index]
    }
}

impl<const REGISTER: usize> PlaceMode for Passed<REGISTER> {
    #[inline(always)]
    fn at<'a, C: Cell>(cpu: &'a mut Cpu<'_, '_, C>, _: i32) -> &'a mut C {
        &mut cpu.registers[REGISTER]
    }
}

impl PlaceMode for Spilled {
    #[inline(always)]
    fn at<'a, C: Cell>(cpu: &'a mut Cpu<'_, '_, C>, register: i32) -> &'a mut C {
        &mut cpu.context.registers[register as usize]
    }
}

/// Defines ops. Each op has a type, the modes of its operands, and a body.
macro_rules! ops {
    ($($(#[$doc:meta])* $name:ident $(<$($mode:ident: $bound:ident),*>)?
        ($cpu:pat, $operands:pat) $body:block)*) => {$(
        $(#[$doc])*
        pub(super) struct $name $(<$($mode),*>(PhantomData<($($mode,)*)>))?;

        impl $(<$($mode: $bound),*>)? Execute for $name $(<$($mode),*>)? {
            #[inline(always)]
            fn execute<C: Cell>($cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow {
                let $operands = chain[0].operands;
                $body
            }
        }
    )*};
}

ops! {
    Set<To: PlaceMode>(cpu, Operands { to, number, .. }) {
        *To::at(cpu, to) = Cell::wrap(number);
        Flow::Next
    }

    Add<To: PlaceMode>(cpu, Operands { to, number, .. }) {
        To::at(cpu, to).add(number);
        Flow::Next
    }

    /// `SetScaled` with a factor of 1.
    Move<To: PlaceMode, From: Mode>(cpu, Operands { to, from, .. }) {
        *To::at(cpu, to) = Cell::wrap(From::read(cpu, from));
        Flow::Next
    }

    /// `SetScaled` or `AddScaled`.
    Scaled<To: PlaceMode, From: Mode>(cpu, Operands { to, from, number, kept }) {
        let product = From::read(cpu, from).wrapping_mul(number);
        let to = To::at(cpu, to);
        *to = Cell::wrap(product.wrapping_add(kept & (*to).into()));
        Flow::Next
    }

    Shift(cpu, Operands { from, .. }) {
        cpu.base = cpu.index(from);
        Flow::Next
    }

    SaveBase(cpu, _) {
        cpu.context.saved_base = Some(cpu.base);
        Flow::Next
    }

    RestoreBase(cpu, _) {
        cpu.base = cpu.context.saved_base.unwrap_or(cpu.base);
        Flow::Next
    }

    JumpIfZero<Test: Mode>(cpu, Operands { to, number, .. }) {
        if Test::read(cpu, to) != 0 {
            return Flow::Next;
        }
        // This path is not rare, but marking it cold keeps it a branch that the processor can
        // predict. With a conditional move, the next instruction would wait for the cell.
        cold_path();
        Flow::Jump(number as usize)
    }

    JumpUnlessZero<Test: Mode>(cpu, Operands { to, number, .. }) {
        if Test::read(cpu, to) != 0 {
            return Flow::Jump(number as usize);
        }
        cold_path();
        Flow::Next
    }

    Guard(cpu, Operands { to: low, from: high, .. }) {
        let length = cpu.context.cells.len();
        Flow::pause_unless(cpu.index(low) < length && cpu.index(high) < length)
    }

    /// A charge with no factors.
    ChargeConstant(cpu, Operands { number, .. }) {
        take_steps(cpu.context.steps, Some(number.into()))
    }

    Charge(cpu, Operands { number, .. }) {
        let terms = &cpu.context.code.charges[number as usize].terms;
        let cost = terms.iter().try_fold(0i64, |sum, (weight, factors)| {
            let mut factors = factors.iter().map(|&place| read(cpu, place));
            let times = |product: i64, factor: u32| product.checked_mul(factor.into());
            sum.checked_add(factors.try_fold(i64::try_from(*weight).ok()?, times)?)
        });
        take_steps(cpu.context.steps, cost.map(|cost| cost as u64))
    }

    MarkScan(cpu, _) {
        cpu.context.scan_start = cpu.base;
        Flow::Next
    }

    ChargeScan(cpu, Operands { from: stride, number: each, .. }) {
        let distance = cpu.base.wrapping_sub(cpu.context.scan_start) as isize;
        let cost = (distance / stride as isize) as u64 * u64::from(each);
        let steps = cpu.context.steps.get_or_insert_default();
        let is_overdrawn;
        (*steps, is_overdrawn) = steps.overflowing_sub(cost);
        Flow::pause_unless(!is_overdrawn)
    }

    Pause(_, _) {
        Flow::Pause(0)
    }
}

/// `OPERATOR` is an index into `Operator::ALL`.
pub(super) struct Combine<const OPERATOR: usize, To, With>(PhantomData<(To, With)>);

impl<const OPERATOR: usize, To: PlaceMode, With: Mode> Execute for Combine<OPERATOR, To, With> {
    #[inline(always)]
    fn execute<C: Cell>(cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow {
        let Operands { to, from, .. } = chain[0].operands;
        let (right, left) = (With::read(cpu, from), To::at(cpu, to));
        *left = C::wrap(Operator::ALL[OPERATOR].apply((*left).into(), right));
        Flow::Next
    }
}

/// Reads a place whose kind is not known ahead.
#[inline(always)]
fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, place: Place) -> u32 {
    match place {
        Place::Cell(cell) => OnTape::read(cpu, cell),
        Place::Register(0) => cpu.registers[0].into(),
        Place::Register(1) => cpu.registers[1].into(),
        Place::Register(register) => Spilled::read(cpu, register as i32),
    }
}

#[inline(always)]
fn take_steps(steps: &mut Option<u64>, cost: Option<u64>) -> Flow {
    let rest = steps.zip(cost).and_then(|(steps, cost)| steps.checked_sub(cost));
    *steps = rest.or(*steps);
    Flow::pause_unless(rest.is_some())
}
