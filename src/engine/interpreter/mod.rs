//! The portable bytecode interpreter.

mod decode;

use std::hint::cold_path;
use std::sync::atomic::Ordering;

use super::bytecode::{self, Bytecode, Operand, Place};
use super::cell::Cell;
use super::state::State;
use super::tape::MARGIN;
use crate::ir::CellRange;
use crate::optimiser::Scan;
use decode::Decoded;

pub(super) struct Interpreter<C> {
    instructions: Vec<Decoded>,
    registers: Vec<C>,
}

impl<C: Cell> Interpreter<C> {
    pub(super) fn new(code: &Bytecode) -> Self {
        Self { instructions: decode::decode(code), registers: vec![C::default(); code.registers] }
    }

    #[inline(never)]
    pub(super) fn resume(
        &mut self,
        code: &Bytecode,
        mut next: usize,
        state: &mut State<'_, C>,
    ) -> usize {
        use Decoded::*;
        let State { tape, steps, is_late } = state;
        let (base, length) = (tape.head, tape.len());
        // Leave out the margins, so that an access that no guard covers panics in the tests.
        let mut cells = TapeView { all: &mut tape.with_margins()[MARGIN..][..length], base };
        let (instructions, registers) = (&self.instructions[..], &mut self.registers[..]);
        let (mut saved_base, mut scan_start) = (None, 0);
        loop {
            let instruction = &instructions[next];
            next += 1;
            match *instruction {
                SetCell { to, value } => *cells.at(to) = C::wrap(value),
                SetRegister { to, value } => registers[to as usize] = C::wrap(value),
                AddToCell { to, amount } => cells.at(to).add(amount),
                AddToRegister { to, amount } => registers[to as usize].add(amount),
                CellFromCell { to, from, linear } => linear.apply(*cells.at(from), cells.at(to)),
                CellFromRegister { to, from, linear } => {
                    linear.apply(registers[from as usize], cells.at(to));
                }
                RegisterFromCell { to, from, linear } => {
                    linear.apply(*cells.at(from), &mut registers[to as usize]);
                }
                RegisterFromRegister { to, from, linear } => {
                    linear.apply(registers[from as usize], &mut registers[to as usize]);
                }
                Move { to, from, linear } => {
                    linear.apply(std::mem::take(cells.at(from)), cells.at(to));
                    next += 1;
                }
                Combine { operator, register, with } => {
                    let right = match with {
                        Operand::Place(place) => cells.read(place, registers).into(),
                        Operand::Constant(value) => value,
                    };
                    let left = &mut registers[register as usize];
                    *left = C::wrap(operator.apply((*left).into(), right));
                }
                Shift(distance) => cells.base += distance as isize,
                Scan(scan) => cells.scan(scan),
                SaveBase => saved_base = Some(cells.base),
                RestoreBase => cells.base = saved_base.unwrap_or(cells.base),
                JumpIfZero { test, target } if cells.read(test, registers).is_zero() => {
                    // This path is not rare, but marking it cold keeps it a branch that the
                    // processor can predict. With a conditional move, the next instruction would
                    // wait for the cell.
                    cold_path();
                    next = target as usize;
                }
                JumpIfZero { .. } => {}
                JumpUnlessZero { test, .. } if cells.read(test, registers).is_zero() => cold_path(),
                JumpUnlessZero { target, .. } => next = target as usize,
                ShiftAndRepeat { stride, test, guard, reach } => {
                    cells.base += stride as isize;
                    if cells.at(test).is_zero() {
                        cold_path();
                        next += 1;
                    } else {
                        next = guard as usize + 1;
                        if !cells.covers(reach) {
                            break;
                        }
                    }
                }
                Guard(reach) if cells.covers(reach) => {}
                ChargeConstant(cost) if take_steps(steps, Some(cost.into())) => {}
                Charge(index)
                    if take_steps(steps, cells.cost(&code.charges[index as usize], registers)) => {}
                MarkScan => scan_start = cells.base,
                ChargeScan { stride, steps: each } => {
                    let iterations = ((cells.base - scan_start) / stride as isize) as u64;
                    let steps = steps.get_or_insert_default();
                    let is_overdrawn;
                    (*steps, is_overdrawn) = steps.overflowing_sub(iterations * u64::from(each));
                    if is_overdrawn {
                        break;
                    }
                }
                Poll if !is_late.load(Ordering::Relaxed) => {}
                Guard(_) | ChargeConstant(_) | Charge(_) | Poll | Pause => break,
            }
        }
        tape.head = cells.base;
        next - 1
    }
}

/// Whether enough steps are left for `cost`. If so, they are taken.
#[inline(always)]
fn take_steps(steps: &mut Option<u64>, cost: Option<u64>) -> bool {
    let rest = steps.zip(cost).and_then(|(steps, cost)| steps.checked_sub(cost));
    *steps = rest.or(*steps);
    rest.is_some()
}

/// The tape, seen from the base.
struct TapeView<'a, C> {
    all: &'a mut [C],
    base: isize,
}

impl<C: Cell> TapeView<'_, C> {
    #[inline(always)]
    fn index(&self, cell: i32) -> usize {
        (self.base + cell as isize) as usize
    }

    #[inline(always)]
    fn at(&mut self, cell: i32) -> &mut C {
        &mut self.all[self.index(cell)]
    }

    #[inline(always)]
    fn read(&mut self, place: Place, registers: &[C]) -> C {
        match place {
            Place::Cell(cell) => *self.at(cell),
            Place::Register(register) => registers[register as usize],
        }
    }

    #[inline(always)]
    fn covers(&self, CellRange { low, high }: CellRange) -> bool {
        self.index(low) < self.all.len() && self.index(high) < self.all.len()
    }

    /// There is none if it does not fit an `i64`.
    #[inline(never)]
    fn cost(&mut self, charge: &bytecode::Charge, registers: &[C]) -> Option<u64> {
        let sum = charge.terms.iter().try_fold(0i64, |sum, (weight, factors)| {
            let mut factors = factors.iter().map(|&place| self.read(place, registers).into());
            let times = |product: i64, factor: u32| product.checked_mul(factor.into());
            sum.checked_add(factors.try_fold(i64::try_from(*weight).ok()?, times)?)
        });
        sum.map(|sum| sum as u64)
    }

    #[inline(always)]
    fn scan(&mut self, Scan { cell, stride, adding }: Scan) {
        while let Some(cell) = self.all.get_mut(self.index(cell)).filter(|cell| !cell.is_zero()) {
            cell.add(adding);
            self.base += stride as isize;
        }
    }
}
