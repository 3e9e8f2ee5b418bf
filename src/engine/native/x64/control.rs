//! The ops that jump, move the base or pause.

use dynasmrt::x64::Rq;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::operand::Location;
use super::{Emitter, frame, word};
use crate::engine::bytecode::Place;
use crate::engine::checkpoint::{Checkpoint, LOOKAHEAD};

/// The lengths of conditional jumps.
const SHORT_JUMP: usize = 2;
const NEAR_JUMP: usize = 6;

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

    pub(super) fn guard(&mut self, index: u32, checkpoint: &Checkpoint) {
        let failed = self.assembler.new_dynamic_label();
        self.guards.push((index, failed));
        // The comparisons are signed, as an offset may be larger than the base's address.
        if checkpoint.tests_low {
            self.compare_base(checkpoint.reach.low + LOOKAHEAD, frame::LOWEST);
            asm!(self; jl =>failed);
        }
        if checkpoint.tests_high {
            self.compare_base(checkpoint.reach.high - LOOKAHEAD, frame::HIGHEST);
            asm!(self; jg =>failed);
        }
        if checkpoint.steps > 0 {
            self.take_steps(checkpoint, failed);
        }
    }

    fn take_steps(&mut self, checkpoint: &Checkpoint, failed: DynamicLabel) {
        asm!(self; mov rax, [BYTE rbp + word(frame::STEPS)]);
        if let Some(factor) = checkpoint.trip_factor {
            let iterations = Location::Register(Rq::RDX);
            self.set_scaled(iterations, self.locate(Place::Cell(checkpoint.head)), factor.get());
            self.load(Rq::RDX, iterations);
            asm!(self; imul rdx, rdx, checkpoint.steps as i32);
        } else {
            asm!(self; mov edx, checkpoint.steps as i32);
        }
        self.align_jump(3 + NEAR_JUMP);
        asm!(self; sub rax, rdx; jb =>failed; mov [BYTE rbp + word(frame::STEPS)], rax);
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

    /// The code for guards that fail goes last, out of the way of the code that runs.
    pub(super) fn guard_exits(&mut self) {
        for (index, failed) in std::mem::take(&mut self.guards) {
            asm!(self; =>failed);
            self.pause(index);
        }
    }

    pub(super) fn pause(&mut self, index: u32) {
        asm!(self; mov eax, index as i32);
        let distance = self.distance(self.exit, 5);
        asm!(self; jmp DWORD distance);
    }

    /// The operand of a jump to `target` that comes next and is `length` bytes long.
    fn distance(&self, target: usize, length: usize) -> i32 {
        (target as isize - (self.position() + length) as isize) as i32
    }
}
