//! The ops that jump, move the base or pause.

use dynasmrt::x64::Rq;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::operand::Location;
use super::{Emitter, frame, word};
use crate::optimiser::Guard;

/// The lengths of conditional jumps.
const SHORT_JUMP: usize = 2;
pub(super) const NEAR_JUMP: usize = 6;

/// The size in bytes of the aligned blocks of code that the micro-op cache works on.
const LINE: usize = 32;

/// The instructions of each length that do nothing.
const NOPS: [&[u8]; 8] = [
    &[0x90],
    &[0x66, 0x90],
    &[0x0F, 0x1F, 0x00],
    &[0x0F, 0x1F, 0x40, 0x00],
    &[0x0F, 0x1F, 0x44, 0x00, 0x00],
    &[0x66, 0x0F, 0x1F, 0x44, 0x00, 0x00],
    &[0x0F, 0x1F, 0x80, 0x00, 0x00, 0x00, 0x00],
    &[0x0F, 0x1F, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
];

/// What an op that has failed does before it pauses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Plain,
    /// Gives back the steps in `rdx`.
    Refund,
}

impl Emitter {
    pub(super) fn shift(&mut self, distance: i32) {
        let bytes = self.bytes(distance);
        match i8::try_from(bytes) {
            Ok(bytes) => asm!(self; add rbx, BYTE bytes),
            Err(_) => asm!(self; add rbx, bytes),
        }
    }

    pub(super) fn jump_forward_if_zero(&mut self, test: Location, target: u32) {
        let label = self.assembler.new_dynamic_label();
        self.targets.push((target, label));
        self.jump_if_zero(test, label);
    }

    pub(super) fn jump_if_zero(&mut self, test: Location, label: DynamicLabel) {
        self.align_jump(self.test_length(test) + NEAR_JUMP);
        self.test(test);
        asm!(self; jz =>label);
    }

    /// Jumps back to the byte at `start` unless `test` is zero.
    pub(super) fn jump_back_unless_zero(&mut self, test: Location, start: usize) {
        let is_short = self.position() - start < 100;
        self.align_jump(self.test_length(test) + if is_short { SHORT_JUMP } else { NEAR_JUMP });
        self.test(test);
        let distance = self.distance(start, if is_short { SHORT_JUMP } else { NEAR_JUMP });
        if is_short {
            asm!(self; jnz BYTE distance as i8);
        } else {
            asm!(self; jnz DWORD distance);
        }
    }

    /// Pads so that the next `length` bytes, which end in a jump, stay clear of a 32-byte boundary.
    /// Intel's cores from Skylake to Comet Lake decode a jump that touches one anew each time (the
    /// JCC erratum).
    pub(super) fn align_jump(&mut self, length: usize) {
        let mut room = LINE - self.position() % LINE;
        if room <= length {
            while room > 0 {
                let nop = NOPS[room.min(NOPS.len()) - 1];
                self.assembler.extend(nop);
                room -= nop.len();
            }
        }
    }

    pub(super) fn guard(&mut self, index: u32, guard: Guard) {
        let failed = self.exit(index, Exit::Plain);
        // The comparisons are signed, as an offset may be larger than the base's address.
        if guard.tests_low {
            self.compare_base(guard.reach.low + Guard::LOOKAHEAD, frame::LOWEST);
            asm!(self; jl =>failed);
        }
        if guard.tests_high {
            self.compare_base(guard.reach.high - Guard::LOOKAHEAD, frame::HIGHEST);
            asm!(self; jg =>failed);
        }
    }

    pub(super) fn poll(&mut self, index: u32) {
        let late = self.exit(index, Exit::Plain);
        self.align_jump(3 + NEAR_JUMP);
        asm!(self; cmp [r14], cl; jne =>late);
    }

    fn compare_base(&mut self, offset: i32, bound: usize) {
        let bytes = self.bytes(offset);
        if bytes != 0 {
            asm!(self; lea rax, [rbx + bytes]);
        }
        self.align_jump(4 + NEAR_JUMP);
        let base = if bytes == 0 { Rq::RBX } else { Rq::RAX };
        asm!(self; cmp Rq(base), [BYTE rbp + word(bound)]);
    }

    /// A label at which the op with this index pauses.
    pub(super) fn exit(&mut self, index: u32, exit: Exit) -> DynamicLabel {
        let label = self.assembler.new_dynamic_label();
        self.exits.push((index, label, exit));
        label
    }

    /// The exits go last, out of the way of the code that runs.
    pub(super) fn place_exits(&mut self) {
        for (index, label, exit) in std::mem::take(&mut self.exits) {
            asm!(self; =>label);
            if exit == Exit::Refund {
                asm!(self; add r15, rdx);
            }
            self.pause(index);
        }
    }

    pub(super) fn pause(&mut self, index: u32) {
        asm!(self; mov eax, index as i32);
        let distance = self.distance(self.epilogue, 5);
        asm!(self; jmp DWORD distance);
    }

    /// The operand of a jump to `target` that comes next and is `length` bytes long.
    fn distance(&self, target: usize, length: usize) -> i32 {
        (target as isize - (self.position() + length) as isize) as i32
    }
}
