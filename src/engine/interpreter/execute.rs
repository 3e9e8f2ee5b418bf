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
pub(super) trait PlaceMode: Mode {
    fn write<C: Cell>(cpu: &mut Cpu<'_, '_, C>, operand: i32, value: u32);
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

impl Mode for OnTape {
    #[inline(always)]
    fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, cell: i32) -> u32 {
        cpu.context.cells[cpu.index(cell)].into()
    }
}

impl PlaceMode for OnTape {
    #[inline(always)]
    fn write<C: Cell>(cpu: &mut Cpu<'_, '_, C>, cell: i32, value: u32) {
        cpu.context.cells[cpu.index(cell)] = C::wrap(value);
    }
}

impl<const REGISTER: usize> Mode for Passed<REGISTER> {
    #[inline(always)]
    fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, _: i32) -> u32 {
        C::wrap(cpu.registers[REGISTER]).into()
    }
}

impl<const REGISTER: usize> PlaceMode for Passed<REGISTER> {
    #[inline(always)]
    fn write<C: Cell>(cpu: &mut Cpu<'_, '_, C>, _: i32, value: u32) {
        cpu.registers[REGISTER] = value;
    }
}

impl Mode for Spilled {
    #[inline(always)]
    fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, register: i32) -> u32 {
        cpu.context.registers[register as usize].into()
    }
}

impl PlaceMode for Spilled {
    #[inline(always)]
    fn write<C: Cell>(cpu: &mut Cpu<'_, '_, C>, register: i32, value: u32) {
        cpu.context.registers[register as usize] = C::wrap(value);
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
        To::write(cpu, to, number);
        Flow::Next
    }

    Add<To: PlaceMode>(cpu, Operands { to, number, .. }) {
        let sum = To::read(cpu, to).wrapping_add(number);
        To::write(cpu, to, sum);
        Flow::Next
    }

    /// `SetScaled` with a factor of 1.
    Move<To: PlaceMode, From: Mode>(cpu, Operands { to, from, .. }) {
        let value = From::read(cpu, from);
        To::write(cpu, to, value);
        Flow::Next
    }

    /// `SetScaled` or `AddScaled`.
    Scaled<To: PlaceMode, From: Mode>(cpu, Operands { to, from, number, kept }) {
        let product = From::read(cpu, from).wrapping_mul(number);
        let sum = product.wrapping_add(kept & To::read(cpu, to));
        To::write(cpu, to, sum);
        Flow::Next
    }

    Shift(cpu, Operands { from, .. }) {
        cpu.base = cpu.index(from);
        Flow::Next
    }

    MarkRow(cpu, Operands { to: cell, .. }) {
        cpu.context.origin = Some(cpu.index(cell));
        Flow::Next
    }

    ForgetRow(cpu, _) {
        cpu.context.origin = None;
        Flow::Next
    }

    Retrace(cpu, Operands { to: cell, from: stride, .. }) {
        let start = cpu.index(cell);
        let origin = cpu.context.origin.replace(start).unwrap_or(start);
        let further = if stride < 0 { origin.min(start) } else { origin.max(start) };
        cpu.base = further.wrapping_sub_signed(cell as isize);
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

    /// A guard that tests one side.
    Guard(cpu, Operands { to: cell, .. }) {
        Flow::pause_unless(cpu.index(cell) < cpu.context.cells.len())
    }

    TwoSidedGuard(cpu, Operands { to: low, from: high, .. }) {
        Flow::pause_unless(cpu.index(low).max(cpu.index(high)) < cpu.context.cells.len())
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
        let result = Operator::ALL[OPERATOR].apply(To::read(cpu, to), With::read(cpu, from));
        To::write(cpu, to, result);
        Flow::Next
    }
}

/// Reads a place whose kind is not known ahead.
#[inline(always)]
fn read<C: Cell>(cpu: &mut Cpu<'_, '_, C>, place: Place) -> u32 {
    match place {
        Place::Cell(cell) => OnTape::read(cpu, cell),
        Place::Register(0) => Passed::<0>::read(cpu, 0),
        Place::Register(1) => Passed::<1>::read(cpu, 1),
        Place::Register(register) => Spilled::read(cpu, register as i32),
    }
}

#[inline(always)]
fn take_steps(steps: &mut Option<u64>, cost: Option<u64>) -> Flow {
    let rest = steps.zip(cost).and_then(|(steps, cost)| steps.checked_sub(cost));
    *steps = rest.or(*steps);
    Flow::pause_unless(rest.is_some())
}
