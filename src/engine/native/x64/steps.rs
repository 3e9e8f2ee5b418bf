//! The ops that count steps.

use dynasmrt::x64::Rq::{RAX, RCX};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::control::{Exit, NEAR_JUMP};
use super::{Emitter, frame, word};
use crate::engine::bytecode::{Charge, Place};

impl Emitter {
    /// Adds up the cost in `rdx`, and takes it from the steps.
    pub(super) fn charge(&mut self, index: u32, charge: &Charge) {
        let largest = charge.terms.iter().map(|(weight, factors)| {
            let product = u64::from(self.bits.max()).saturating_pow(factors.len() as u32);
            product.saturating_mul(*weight)
        });
        let bound = largest.fold(0, u64::saturating_add);
        let overflow = (bound > i64::MAX as u64).then(|| self.exit(index, Exit::Plain));
        if charge.terms.is_empty() {
            return;
        }
        for (position, (weight, factors)) in charge.terms.iter().enumerate() {
            self.product(*weight, factors, overflow);
            if position == 0 {
                asm!(self; mov rdx, rax);
            } else {
                asm!(self; add rdx, rax);
                self.jump_on_overflow(overflow);
            }
        }
        let failed = self.exit(index, Exit::Refund);
        self.align_jump(3 + NEAR_JUMP);
        asm!(self; sub r15, rdx; jb =>failed);
    }

    /// Puts the product in `rax`.
    fn product(&mut self, weight: u64, factors: &[Place], overflow: Option<DynamicLabel>) {
        let rest = match (i32::try_from(weight), factors, overflow) {
            (Ok(weight), [], _) => return asm!(self; mov eax, weight),
            (Ok(weight), [first, rest @ ..], _) => {
                self.load(RAX, self.locate(*first));
                asm!(self; imul rax, rax, weight);
                rest
            }
            (.., Some(overflow)) if weight > i64::MAX as u64 => return asm!(self; jmp =>overflow),
            _ => {
                asm!(self; mov rax, QWORD weight as i64);
                factors
            }
        };
        for &factor in rest {
            self.load(RCX, self.locate(factor));
            asm!(self; imul rax, rcx);
            self.jump_on_overflow(overflow);
        }
        if !rest.is_empty() {
            asm!(self; xor ecx, ecx);
        }
    }

    fn jump_on_overflow(&mut self, overflow: Option<DynamicLabel>) {
        if let Some(overflow) = overflow {
            asm!(self; jo =>overflow);
        }
    }

    pub(super) fn mark_scan(&mut self) {
        asm!(self; mov [BYTE rbp + word(frame::SCAN_START)], rbx);
    }

    /// The distance is a multiple of the stride, so a shift and a product with the modular inverse
    /// divide it exactly.
    pub(super) fn charge_scan(&mut self, index: u32, stride: i32, steps: u32) {
        let stride = i64::from(self.bytes(stride));
        let (zeros, odd) = (stride.trailing_zeros(), stride >> stride.trailing_zeros());
        let refine = |guess: i64, _| guess.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(guess)));
        let factor = (0..5).fold(odd, refine).wrapping_mul(steps.into());
        asm!(self; mov rax, rbx; sub rax, [BYTE rbp + word(frame::SCAN_START)]);
        if zeros > 0 {
            asm!(self; sar rax, zeros as i8);
        }
        let failed = self.exit(index, Exit::Plain);
        asm!(self; mov rdx, QWORD factor; imul rax, rdx; sub r15, rax; jb =>failed);
    }
}
