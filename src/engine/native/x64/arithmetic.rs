//! Products and the binary operators.

use dynasmrt::DynasmApi;
use dynasmrt::x64::Rq::{self, RAX, RCX, RDX};

use super::X64;
use super::operand::Location;
use crate::ir::CellBits;
use crate::optimiser::Operator;

impl X64 {
    /// A register that holds `from × factor`: `from` itself, or `scratch`.
    pub(super) fn scaled(&mut self, from: Location, factor: i32, scratch: Rq) -> Rq {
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

    pub(super) fn in_register(&mut self, location: Location, scratch: Rq) -> Rq {
        match location {
            Location::Register(register) => register,
            Location::Memory(_) => {
                self.load(scratch, location);
                scratch
            }
        }
    }

    pub(super) fn operate(&mut self, operator: Operator, left: Rq, right: Location) {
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
}
