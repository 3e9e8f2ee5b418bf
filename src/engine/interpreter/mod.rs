//! The portable bytecode interpreter.

mod decode;

use std::hint::cold_path;

use super::bytecode::{Bytecode, Operand, Place, Scan};
use super::cell::Cell;
use super::checkpoint::Checkpoint;
use super::machine::{Machine, State};
use super::tape::MARGIN;
use crate::ir::CellRange;
use decode::Decoded;

pub(super) struct Interpreter<'a, C> {
    instructions: Vec<Decoded>,
    checkpoints: &'a [Checkpoint],
    registers: Vec<C>,
}

impl<'a, C: Cell> Interpreter<'a, C> {
    pub(super) fn new(code: &'a Bytecode) -> Self {
        let registers = vec![C::default(); code.registers];
        Self { instructions: decode::decode(code), checkpoints: &code.checkpoints, registers }
    }
}

impl<C: Cell> Machine<C> for Interpreter<'_, C> {
    #[inline(never)]
    fn resume(&mut self, mut next: usize, State { tape, steps }: &mut State<C>) -> usize {
        use Decoded::*;
        let (base, length) = (tape.head, tape.len());
        // Leave out the margins, so that an access that no guard covers panics in the tests.
        let mut cells = TapeView { all: &mut tape.with_margins()[MARGIN..][..length], base };
        let (instructions, registers) = (&self.instructions[..], &mut self.registers[..]);
        let mut saved_base = None;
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
                CountingGuard(index)
                    if cells.take_steps(&self.checkpoints[index as usize], steps) => {}
                Guard(_) | CountingGuard(_) | Pause => break,
            }
        }
        tape.head = cells.base;
        next - 1
    }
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

    /// Whether a guard that counts steps passes. If so, the steps are deducted.
    #[inline(always)]
    fn take_steps(&mut self, checkpoint: &Checkpoint, steps: &mut Option<u64>) -> bool {
        let rest = steps.filter(|_| self.covers(checkpoint.reach));
        let rest =
            rest.and_then(|steps| steps.checked_sub(checkpoint.cost(*self.at(checkpoint.head))));
        *steps = rest.or(*steps);
        rest.is_some()
    }

    #[inline(always)]
    fn scan(&mut self, Scan { cell, stride, adding }: Scan) {
        while let Some(cell) = self.all.get_mut(self.index(cell)).filter(|cell| !cell.is_zero()) {
            cell.add(adding);
            self.base += stride as isize;
        }
    }
}
