//! The emitter for x86-64.
//!
//! | Register | Holds |
//! |---|---|
//! | `rbx` | The base |
//! | `rbp` | The [frame] |
//! | `rcx` | Zero: a memory operand compared with `rcx` fuses with a jump, unlike with a constant |
//! | `rax`, `rdx` | Scratch values within one op |
//! | `r15` | The steps that are left, if they are counted |
//! | `r14` | The address of the stop flag, if the code polls it |
//! | the rest | The lowest bytecode registers. Bits above the width of a cell mean nothing |

macro_rules! asm {
    ($emitter:expr; $($code:tt)*) => {
        dynasmrt::dynasm!($emitter.assembler; .arch x64; $($code)*)
    };
}

mod arithmetic;
mod jumps;
mod operand;
mod vector;

use dynasmrt::x64::Rq::{self, RAX, RCX, RDX};
use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::emitter::{Emitter, reciprocal};
use super::frame;
use super::lanes::Lanes;
use crate::engine::bytecode::{Bytecode, Charge, Operand, Place};
use crate::ir::CellBits;
use crate::optimiser::Operator;
use jumps::{NEAR_JUMP, SHORT_JUMP};
use operand::Location;

/// Takes the frame and the address to start at, and returns the index of the op that paused.
pub(super) type Entry = unsafe extern "sysv64" fn(*mut u64, *const u8) -> u32;

pub(super) struct X64 {
    assembler: VecAssembler<X64Relocation>,
    bits: CellBits,
    /// The machine registers that are free to hold the bytecode's registers.
    registers: Vec<Rq>,
    /// The offset of the epilogue.
    epilogue: usize,
}

impl Emitter for X64 {
    type Relocation = X64Relocation;

    const BRANCH_RANGE: usize = 1 << 31;
    const JUMP_RANGE: usize = 1 << 31;

    fn new(code: &Bytecode, bits: CellBits) -> Self {
        let mut registers =
            vec![Rq::RSI, Rq::RDI, Rq::R8, Rq::R9, Rq::R10, Rq::R11, Rq::R12, Rq::R13];
        registers.extend(code.polls.is_empty().then_some(Rq::R14));
        registers.extend((!code.counts_steps).then_some(Rq::R15));
        let mut this = Self { assembler: VecAssembler::new(0), bits, registers, epilogue: 0 };
        asm!(this
            ; push rbx; push rbp; push r12; push r13; push r14; push r15
            ; mov rbp, rdi
            ; mov rbx, [BYTE rbp + word(frame::BASE)]
            ; xor ecx, ecx
        );
        if !code.polls.is_empty() {
            asm!(this; mov r14, [BYTE rbp + word(frame::MUST_STOP)]);
        }
        if code.counts_steps {
            asm!(this; mov r15, [BYTE rbp + word(frame::STEPS)]);
        }
        asm!(this; jmp rsi);
        this.epilogue = this.position();
        if code.counts_steps {
            asm!(this; mov [BYTE rbp + word(frame::STEPS)], r15);
        }
        asm!(this
            ; mov [BYTE rbp + word(frame::BASE)], rbx
            ; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );
        this
    }

    fn assembler(&mut self) -> &mut VecAssembler<X64Relocation> {
        &mut self.assembler
    }

    fn finish(self) -> Option<Vec<u8>> {
        self.assembler.finalize().ok()
    }

    fn set(&mut self, to: Place, value: u32) {
        self.store_constant(self.locate(to), value);
    }

    fn add(&mut self, to: Place, amount: u32) {
        self.add_constant(self.locate(to), amount);
    }

    fn set_scaled(&mut self, to: Place, from: Place, factor: u32) {
        let to = self.locate(to);
        let scratch = if let Location::Register(register) = to { register } else { RAX };
        let product = self.scaled(self.locate(from), self.bits.signed(factor), scratch);
        if to != Location::Register(product) {
            self.store(to, product);
        }
    }

    fn add_scaled(&mut self, to: Place, from: Place, factor: u32) {
        let (to, factor) = (self.locate(to), self.bits.signed(factor));
        let product = self.scaled(self.locate(from), factor.wrapping_abs(), RAX);
        if factor < 0 {
            self.subtract_register(to, product)
        } else {
            self.add_register(to, product)
        }
    }

    fn combine(&mut self, operator: Operator, register: u32, with: Operand) {
        let location = self.locate(Place::Register(register));
        let left = self.in_register(location, RAX);
        match (operator, with) {
            (Operator::Quotient, Operand::Constant(divisor)) if divisor.is_power_of_two() => {
                self.load(left, Location::Register(left));
                asm!(self; shr Rd(left), divisor.ilog2() as i8);
            }
            (Operator::Quotient, Operand::Constant(divisor @ 3..))
                if self.bits != CellBits::ThirtyTwo =>
            {
                self.load(left, Location::Register(left));
                asm!(self; imul Rq(left), Rq(left), reciprocal(divisor) as i32; shr Rq(left), 32);
            }
            (_, Operand::Place(place)) => self.operate(operator, left, self.locate(place)),
            (_, Operand::Constant(value)) => {
                self.store_constant(Location::Register(RDX), value);
                self.operate(operator, left, Location::Register(RDX));
            }
        }
        if location != Location::Register(left) {
            self.store(location, left);
        }
    }

    fn shift(&mut self, distance: i32) {
        match i8::try_from(distance) {
            Ok(distance) => asm!(self; add rbx, BYTE distance),
            Err(_) => asm!(self; add rbx, distance),
        }
    }

    fn save_address(&mut self, offset: i32, index: usize) {
        let address = self.address(offset);
        asm!(self; mov [BYTE rbp + word(index)], Rq(address));
    }

    fn forget_row(&mut self) {
        asm!(self; mov [BYTE rbp + word(frame::ORIGIN)], rcx);
    }

    fn retrace(&mut self, offset: i32, is_leftward: bool) {
        asm!(self; mov rdx, [BYTE rbp + word(frame::ORIGIN)]);
        let start = self.address(offset);
        asm!(self; mov [BYTE rbp + word(frame::ORIGIN)], Rq(start));
        if is_leftward {
            // One less than no origin is the highest address.
            asm!(self; dec rdx; cmp rdx, Rq(start); lea rdx, [rdx + 1 - offset]; cmovb rbx, rdx);
        } else {
            asm!(self; cmp rdx, Rq(start); lea rdx, [rdx - offset]; cmova rbx, rdx);
        }
    }

    fn jump(&mut self, label: DynamicLabel) {
        asm!(self; jmp =>label);
    }

    fn jump_if_zero(&mut self, test: Place, label: DynamicLabel) {
        self.test_for_jump(self.locate(test), NEAR_JUMP);
        asm!(self; jz =>label);
    }

    fn jump_back_unless_zero(&mut self, test: Place, start: usize) {
        let length = if self.position() - start < 100 { SHORT_JUMP } else { NEAR_JUMP };
        self.test_for_jump(self.locate(test), length);
        let distance = self.distance(start, length);
        if length == SHORT_JUMP {
            asm!(self; jnz BYTE distance as i8);
        } else {
            asm!(self; jnz DWORD distance);
        }
    }

    fn jump_if_below(&mut self, offset: i32, label: DynamicLabel) {
        self.compare_base(offset, frame::LOWEST);
        asm!(self; jl =>label);
    }

    fn jump_if_above(&mut self, offset: i32, label: DynamicLabel) {
        self.compare_base(offset, frame::HIGHEST);
        asm!(self; jg =>label);
    }

    fn jump_if_stopped(&mut self, label: DynamicLabel) {
        self.align_jump(3 + NEAR_JUMP);
        asm!(self; cmp [r14], cl; jne =>label);
    }

    fn pause(&mut self, index: u32) {
        asm!(self; mov eax, index as i32);
        let distance = self.distance(self.epilogue, 5);
        asm!(self; jmp DWORD distance);
    }

    fn charge(&mut self, charge: &Charge, may_overflow: bool, failed: DynamicLabel) {
        let check = |this: &mut Self| {
            if may_overflow {
                asm!(this; jo =>failed);
            }
        };
        for (position, (weight, factors)) in charge.terms.iter().enumerate() {
            let rest = match (i32::try_from(*weight), &factors[..]) {
                (Ok(weight), []) => {
                    asm!(self; mov eax, weight);
                    &[]
                }
                (Ok(weight), [first, rest @ ..]) => {
                    self.load(RAX, self.locate(*first));
                    asm!(self; imul rax, rax, weight);
                    rest
                }
                (Err(_), factors) => {
                    asm!(self; mov rax, QWORD *weight as i64);
                    factors
                }
            };
            for &factor in rest {
                self.load(RCX, self.locate(factor));
                asm!(self; imul rax, rcx);
                check(self);
            }
            if !rest.is_empty() {
                asm!(self; xor ecx, ecx);
            }
            if position == 0 {
                asm!(self; mov rdx, rax);
            } else {
                asm!(self; add rdx, rax);
                check(self);
            }
        }
        self.align_jump(3 + NEAR_JUMP);
        asm!(self; cmp r15, rdx; jb =>failed; sub r15, rdx);
    }

    fn charge_scan(&mut self, zeros: u32, factor: i64, failed: DynamicLabel) {
        asm!(self; mov rax, rbx; sub rax, [BYTE rbp + word(frame::SCAN_START)]);
        if zeros > 0 {
            asm!(self; sar rax, zeros as i8);
        }
        asm!(self; mov rdx, QWORD factor; imul rax, rdx; sub r15, rax; jb =>failed);
    }

    fn search(&mut self, lanes: Lanes) {
        let again = self.new_label();
        asm!(self; sub rbx, BYTE lanes.advance; =>again; add rbx, BYTE lanes.advance);
        self.find_zeros(lanes);
        asm!(self; jz BYTE =>again);
        if lanes.advance > 0 {
            asm!(self; bsf eax, eax; add rbx, rax);
        } else {
            asm!(self; bsr eax, eax; lea rbx, [rbx + rax - lanes.first]);
        }
    }

    fn add_to_whole_spans(&mut self, lanes: Lanes, amounts: u32) {
        let [again, done] = [(); 2].map(|()| self.new_label());
        asm!(self; mov eax, amounts as i32; movd xmm4, eax; pshufd xmm4, xmm4, 0; =>again);
        self.find_zeros(lanes);
        asm!(self; jnz =>done);
        self.add_to_span(lanes);
        self.align_jump(6);
        asm!(self; add rbx, BYTE lanes.advance; jmp BYTE =>again; =>done);
    }
}

/// The offset of one of the frame's first words.
const fn word(index: usize) -> i8 {
    8 * index as i8
}
