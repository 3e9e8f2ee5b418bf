//! The ops that compute.

use dynasmrt::DynasmApi;
use dynasmrt::x64::Rq::{self, RAX, RCX, RDX};

use super::Emitter;
use super::operand::Location;
use crate::engine::bytecode::{Operand, Place};
use crate::ir::CellBits;
use crate::optimiser::Operator;

impl Emitter {
    pub(super) fn set_scaled(&mut self, to: Location, from: Location, factor: u32) {
        let scratch = if let Location::Register(register) = to { register } else { RAX };
        let product = self.scaled(from, self.bits.signed(factor), scratch);
        if to != Location::Register(product) {
            self.store(to, product);
        }
    }

    pub(super) fn add_scaled(&mut self, to: Location, from: Location, factor: u32) {
        let factor = self.bits.signed(factor);
        let product = self.scaled(from, factor.wrapping_abs(), RAX);
        if factor < 0 { self.subtract(to, product) } else { self.add(to, product) }
    }

    /// A register that holds `from × factor`: its own, or `scratch`.
    fn scaled(&mut self, from: Location, factor: i32, scratch: Rq) -> Rq {
        let from = self.in_register(from, scratch);
        match factor {
            1 => return from,
            -1 if from == scratch => asm!(self; neg Rd(scratch)),
            -1 => asm!(self; mov Rd(scratch), Rd(from); neg Rd(scratch)),
            2 => asm!(self; lea Rd(scratch), [Rq(from) + Rq(from)]),
            3 => asm!(self; lea Rd(scratch), [Rq(from) + Rq(from) * 2]),
            5 => asm!(self; lea Rd(scratch), [Rq(from) + Rq(from) * 4]),
            9 => asm!(self; lea Rd(scratch), [Rq(from) + Rq(from) * 8]),
            _ => asm!(self; imul Rd(scratch), Rd(from), factor),
        }
        scratch
    }

    fn in_register(&mut self, location: Location, scratch: Rq) -> Rq {
        match location {
            Location::Register(register) => register,
            Location::Memory(_) => {
                self.load(scratch, location);
                scratch
            }
        }
    }

    pub(super) fn combine(&mut self, operator: Operator, register: u32, with: Operand) {
        let location = self.locate(Place::Register(register));
        let left = self.in_register(location, RAX);
        match (operator, with) {
            (Operator::Quotient, Operand::Constant(divisor))
                if divisor.is_power_of_two() || self.bits != CellBits::ThirtyTwo =>
            {
                self.divide_by_constant(left, divisor.max(1));
            }
            (_, Operand::Place(place)) => self.operate(operator, left, self.locate(place)),
            (_, Operand::Constant(value)) => {
                self.set(Location::Register(RDX), value);
                self.operate(operator, left, Location::Register(RDX));
            }
        }
        if location != Location::Register(left) {
            self.store(location, left);
        }
    }

    fn operate(&mut self, operator: Operator, left: Rq, right: Location) {
        match operator {
            Operator::Product => {
                let right = self.in_register(right, RDX);
                asm!(self; imul Rd(left), Rd(right));
            }
            Operator::Select => {
                self.test(right);
                asm!(self; cmovz Rd(left), ecx);
            }
            Operator::SelectZero => {
                self.test(right);
                asm!(self; cmovnz Rd(left), ecx);
            }
            Operator::Min => {
                let right = self.in_register(right, RDX);
                match self.bits {
                    CellBits::Eight => asm!(self; cmp Rb(right), Rb(left)),
                    CellBits::Sixteen => asm!(self; cmp Rw(right), Rw(left)),
                    CellBits::ThirtyTwo => asm!(self; cmp Rd(right), Rd(left)),
                }
                asm!(self; cmovb Rd(left), Rd(right));
            }
            Operator::Quotient => {
                self.load(RCX, right);
                self.load(RAX, Location::Register(left));
                asm!(self
                    // This turns a divisor of 0 into 1.
                    ; cmp ecx, 1
                    ; adc ecx, 0
                    ; xor edx, edx
                    ; div ecx
                    ; mov Rd(left), eax
                    ; xor ecx, ecx
                );
            }
        }
    }

    /// The divisor is a power of two, or a cell has at most 16 bits.
    fn divide_by_constant(&mut self, register: Rq, divisor: u32) {
        self.load(register, Location::Register(register));
        if divisor.is_power_of_two() {
            asm!(self; shr Rd(register), divisor.ilog2() as i8);
        } else {
            // Multiply by a reciprocal with 32 fractional bits, which is exact for 16-bit operands.
            let reciprocal = u32::MAX / divisor + 1;
            asm!(self; imul Rq(register), Rq(register), reciprocal as i32; shr Rq(register), 32);
        }
    }
}
