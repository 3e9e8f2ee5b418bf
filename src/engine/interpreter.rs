//! The portable machine.

use std::hint::cold_path;

use super::cell::Cell;
use super::code::{Code, Op, Operand, Place};
use super::runtime::{Machine, State};
use super::tape::MARGIN;

pub(super) struct Interpreter<'a, C> {
    code: &'a Code,
    registers: Vec<C>,
}

impl<'a, C: Cell> Interpreter<'a, C> {
    pub(super) fn new(code: &'a Code) -> Self {
        Self { code, registers: vec![C::default(); code.registers] }
    }
}

impl<C: Cell> Machine<C> for Interpreter<'_, C> {
    fn resume(&mut self, mut at: usize, State { tape, steps }: &mut State<C>) -> usize {
        let (base, length) = (tape.head, tape.len());
        // Without the margins, so that the tests notice any access that a guard does not cover.
        let cells = &mut tape.with_margins()[MARGIN..][..length];
        let mut memory = Memory { cells, base, registers: &mut self.registers };
        let ops = self.code.ops.as_slice();
        let mut mark = None;
        loop {
            match ops[at] {
                Op::Set { to, value } => *memory.at(to) = C::wrap(value),
                Op::Add { to, amount } => memory.at(to).add(amount),
                Op::SetScaled { to, from, factor } => {
                    *memory.at(to) = C::wrap(memory.get(from).wrapping_mul(factor));
                }
                Op::AddScaled { to, from, factor } => {
                    let amount = memory.get(from).wrapping_mul(factor);
                    memory.at(to).add(amount);
                }
                Op::Combine { operator, register, with } => {
                    let right = match with {
                        Operand::Place(place) => memory.get(place),
                        Operand::Constant(value) => value,
                    };
                    let left = memory.at(Place::Register(register));
                    *left = C::wrap(operator.apply((*left).into(), right));
                }
                Op::Shift(distance) => memory.base += distance as isize,
                Op::Scan { cell, stride, adding } => memory.scan(cell, stride, adding),
                Op::Mark => mark = Some(memory.base),
                Op::Return => memory.base = mark.unwrap_or(memory.base),
                Op::Skip { test, target } if memory.get(test) == 0 => {
                    // Not rare, but this keeps it a jump that the processor can predict. As a
                    // conditional move, the next op would wait for the cell.
                    cold_path();
                    at = target as usize;
                    continue;
                }
                Op::Repeat { test, target } if memory.get(test) != 0 => {
                    at = target as usize;
                    continue;
                }
                Op::Skip { .. } => {}
                Op::Repeat { .. } => cold_path(),
                Op::Guard(index) => {
                    let checkpoint = &self.code.checkpoints[index as usize];
                    if !memory.has(checkpoint.reach.low) || !memory.has(checkpoint.reach.high) {
                        break;
                    }
                    if let Some(steps) = steps {
                        let Some(rest) = steps.checked_sub(checkpoint.steps.into()) else { break };
                        *steps = rest;
                    }
                }
                Op::Transfer(_) | Op::Halt => break,
            }
            at += 1;
        }
        tape.head = memory.base;
        at
    }
}

struct Memory<'a, C> {
    cells: &'a mut [C],
    base: isize,
    registers: &'a mut [C],
}

impl<C: Cell> Memory<'_, C> {
    #[inline(always)]
    fn index(&self, cell: i32) -> usize {
        (self.base + cell as isize) as usize
    }

    #[inline(always)]
    fn has(&self, cell: i32) -> bool {
        self.index(cell) < self.cells.len()
    }

    #[inline(always)]
    fn at(&mut self, place: Place) -> &mut C {
        match place {
            Place::Cell(cell) => &mut self.cells[self.index(cell)],
            Place::Register(register) => &mut self.registers[register as usize],
        }
    }

    #[inline(always)]
    fn get(&mut self, place: Place) -> u32 {
        (*self.at(place)).into()
    }

    #[inline(always)]
    fn scan(&mut self, cell: i32, stride: i32, adding: u32) {
        while let Some(cell) = self.cells.get_mut(self.index(cell)).filter(|cell| !cell.is_zero()) {
            cell.add(adding);
            self.base += stride as isize;
        }
    }
}
