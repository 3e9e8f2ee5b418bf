//! The emitter for AArch64.
//!
//! | Register | Holds |
//! |---|---|
//! | `x0`, `x1` | Scratch values within one op |
//! | `x2` | A scratch offset or constant, for one instruction |
//! | `x3` | The [frame] |
//! | `x4` | The base |
//! | `x5`, `x6` | The lowest and the highest base |
//! | `x7` | The sum of a charge |
//! | `x16` | The address of the stop flag, if the code polls it |
//! | `x17` | The steps that are left, if they are counted |
//! | the rest up to `x17` | The lowest bytecode registers. Bits above the width of a cell mean nothing |
//! | `v0` to `v5` | Scratch values within a scan |
//!
//! Under the procedure call standard (AAPCS64), a function may overwrite all these registers. So
//! the code is a leaf with no stack frame, and leaves alone `x18`, which macOS and Windows reserve.

macro_rules! asm {
    ($emitter:expr; $($code:tt)*) => {
        dynasmrt::dynasm!($emitter.assembler; .arch aarch64; $($code)*)
    };
}

mod arithmetic;
mod operand;
mod vector;

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::aarch64::RX::{self, X0, X1, X2, X4, X7};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::emitter::{Emitter, reciprocal};
use super::frame;
use super::lanes::Lanes;
use crate::engine::bytecode::{Bytecode, Charge, Operand, Place};
use crate::ir::CellBits;
use crate::optimiser::Operator;

/// Takes the frame and the address to start at, and returns the index of the op that paused.
pub(super) type Entry = unsafe extern "C" fn(*mut u64, *const u8) -> u32;

pub(super) struct Aarch64 {
    assembler: VecAssembler<Aarch64Relocation>,
    bits: CellBits,
    /// The machine registers that are free to hold the bytecode's registers.
    registers: Vec<RX>,
    epilogue: DynamicLabel,
}

impl Emitter for Aarch64 {
    type Relocation = Aarch64Relocation;

    const BRANCH_RANGE: usize = 1 << 20;
    const JUMP_RANGE: usize = 1 << 27;

    fn new(code: &Bytecode, bits: CellBits) -> Self {
        let mut registers =
            vec![RX::X8, RX::X9, RX::X10, RX::X11, RX::X12, RX::X13, RX::X14, RX::X15];
        registers.extend(code.polls.is_empty().then_some(RX::X16));
        registers.extend((!code.counts_steps).then_some(RX::X17));
        let mut assembler = VecAssembler::new(0);
        let mut this = Self { epilogue: assembler.new_dynamic_label(), assembler, bits, registers };
        asm!(this
            ; mov x3, x0
            ; ldr x4, [x3, word(frame::BASE)]
            ; ldr x5, [x3, word(frame::LOWEST)]
            ; ldr x6, [x3, word(frame::HIGHEST)]
            ; ldr x16, [x3, word(frame::MUST_STOP)]
            ; ldr x17, [x3, word(frame::STEPS)]
            ; br x1
            ; =>this.epilogue
        );
        if code.counts_steps {
            asm!(this; str x17, [x3, word(frame::STEPS)]);
        }
        asm!(this; str x4, [x3, word(frame::BASE)]; ret);
        this
    }

    fn assembler(&mut self) -> &mut VecAssembler<Aarch64Relocation> {
        &mut self.assembler
    }

    fn finish(self) -> Option<Vec<u8>> {
        self.assembler.finalize().ok()
    }

    fn set(&mut self, to: Place, value: u32) {
        if value == 0 {
            return self.write(to, RX::XZR);
        }
        let result = self.register(to).unwrap_or(X0);
        self.constant(result, value.into());
        self.write(to, result);
    }

    fn add(&mut self, to: Place, amount: u32) {
        let sum = self.read(to, X0);
        self.add_constant(sum, sum, self.bits.signed(amount));
        self.write(to, sum);
    }

    fn set_scaled(&mut self, to: Place, from: Place, factor: u32) {
        let result = self.register(to).unwrap_or(X0);
        let from = self.read(from, result);
        if factor == 1 {
            return self.write(to, from);
        }
        self.multiply_add(result, RX::XZR, from, self.bits.signed(factor));
        self.write(to, result);
    }

    fn add_scaled(&mut self, to: Place, from: Place, factor: u32) {
        let (sum, from) = (self.read(to, X0), self.read(from, X1));
        self.multiply_add(sum, sum, from, self.bits.signed(factor));
        self.write(to, sum);
    }

    fn combine(&mut self, operator: Operator, register: u32, with: Operand) {
        let to = Place::Register(register);
        let left = self.read(to, X0);
        match (operator, with) {
            (Operator::Quotient, Operand::Constant(divisor)) if divisor.is_power_of_two() => {
                self.zero_extend(left, left);
                asm!(self; lsr W(left), W(left), divisor.ilog2());
            }
            (Operator::Quotient, Operand::Constant(divisor @ 3..))
                if self.bits != CellBits::ThirtyTwo =>
            {
                self.zero_extend(left, left);
                self.constant(X1, reciprocal(divisor).into());
                asm!(self; umull X(left), W(left), w1; lsr X(left), X(left), 32);
            }
            (_, Operand::Place(place)) => {
                let right = self.read_exactly(place, X1);
                self.operate(operator, left, right);
            }
            (_, Operand::Constant(value)) => {
                self.constant(X1, value.into());
                self.operate(operator, left, X1);
            }
        }
        self.write(to, left);
    }

    fn shift(&mut self, distance: i32) {
        self.add_constant(X4, X4, distance);
    }

    fn save_address(&mut self, offset: i32, index: usize) {
        let address = self.address(offset);
        asm!(self; str X(address), [x3, word(index)]);
    }

    fn forget_row(&mut self) {
        asm!(self; str xzr, [x3, word(frame::ORIGIN)]);
    }

    fn retrace(&mut self, offset: i32, is_leftward: bool) {
        asm!(self; ldr x0, [x3, word(frame::ORIGIN)]);
        self.add_constant(X1, X0, -offset);
        let start = self.address(offset);
        asm!(self; str X(start), [x3, word(frame::ORIGIN)]);
        if is_leftward {
            // One less than no origin is the highest address.
            asm!(self; sub x0, x0, 1; cmp x0, X(start); csel x4, x1, x4, lo);
        } else {
            asm!(self; cmp x0, X(start); csel x4, x1, x4, hi);
        }
    }

    fn jump(&mut self, label: DynamicLabel) {
        asm!(self; b =>label);
    }

    fn jump_if_zero(&mut self, test: Place, label: DynamicLabel) {
        let test = self.read_exactly(test, X0);
        asm!(self; cbz W(test), =>label);
    }

    fn jump_back_unless_zero(&mut self, test: Place, start: usize) {
        let test = self.read_exactly(test, X0);
        let distance = (self.position() - start) as i32;
        if distance as usize <= Self::BRANCH_RANGE {
            asm!(self; cbnz W(test), -distance);
        } else {
            asm!(self; cbz W(test), 8; b -distance - 4);
        }
    }

    fn jump_if_below(&mut self, offset: i32, label: DynamicLabel) {
        let address = self.address(offset);
        asm!(self; cmp X(address), x5; b.lt =>label);
    }

    fn jump_if_above(&mut self, offset: i32, label: DynamicLabel) {
        let address = self.address(offset);
        asm!(self; cmp X(address), x6; b.gt =>label);
    }

    fn jump_if_stopped(&mut self, label: DynamicLabel) {
        asm!(self; ldrb w0, [x16]; cbnz w0, =>label);
    }

    fn pause(&mut self, index: u32) {
        self.constant(X0, index.into());
        self.jump(self.epilogue);
    }

    fn charge(&mut self, charge: &Charge, may_overflow: bool, failed: DynamicLabel) {
        for (position, (weight, factors)) in charge.terms.iter().enumerate() {
            let product = if position == 0 { X7 } else { X0 };
            self.constant(product, *weight as i64);
            for &factor in factors {
                let factor = self.read_exactly(factor, X1);
                if may_overflow {
                    asm!(self; umulh x2, X(product), X(factor));
                }
                asm!(self; mul X(product), X(product), X(factor));
                if may_overflow {
                    asm!(self; orr x2, x2, X(product), lsr 63; cbnz x2, =>failed);
                }
            }
            if position > 0 {
                asm!(self; adds x7, x7, x0);
                if may_overflow {
                    asm!(self; b.vs =>failed);
                }
            }
        }
        asm!(self; cmp x17, x7; b.lo =>failed; sub x17, x17, x7);
    }

    fn charge_scan(&mut self, zeros: u32, factor: i64, failed: DynamicLabel) {
        self.constant(X2, factor);
        asm!(self
            ; ldr x0, [x3, word(frame::SCAN_START)]
            ; sub x0, x4, x0
            ; asr x0, x0, zeros
            ; mul x0, x0, x2
            ; subs x17, x17, x0
            ; b.lo =>failed
        );
    }

    fn search(&mut self, lanes: Lanes) {
        let again = self.new_label();
        self.prepare(lanes);
        self.shift((-lanes.advance).into());
        self.bind(again);
        self.shift(lanes.advance.into());
        self.find_zeros(lanes);
        asm!(self; cbz w0, =>again);
        if lanes.advance > 0 {
            asm!(self; rbit w0, w0; clz w0, w0; add x4, x4, x0);
        } else {
            asm!(self; clz w0, w0; sub x4, x4, x0);
            self.shift(31 - lanes.first);
        }
    }

    fn add_to_whole_spans(&mut self, lanes: Lanes, amounts: u32) {
        let [again, done] = [(); 2].map(|()| self.new_label());
        self.prepare(lanes);
        self.constant(X0, amounts.into());
        asm!(self; dup v4.s4, w0; =>again);
        let span = self.find_zeros(lanes);
        asm!(self; cbnz w0, =>done);
        self.add_to_span(span);
        self.shift(lanes.advance.into());
        asm!(self; b =>again; =>done);
    }
}

/// The offset of a word of the frame.
const fn word(index: usize) -> u32 {
    8 * index as u32
}
