//! The ops that jump, move the base or pause.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::operand::Location;
use super::{Emitter, frame, word};
use crate::engine::checkpoint::{Checkpoint, LOOKAHEAD};

impl Emitter {
    pub(super) fn shift(&mut self, distance: i32) {
        let bytes = self.bytes(distance);
        match i8::try_from(bytes) {
            Ok(bytes) => asm!(self; add rbx, BYTE bytes),
            Err(_) => asm!(self; add rbx, bytes),
        }
    }

    pub(super) fn skip(&mut self, test: Location, target: u32) {
        let label = self.assembler.new_dynamic_label();
        self.targets.push((target, label));
        self.jump_if_zero(test, label);
    }

    pub(super) fn jump_if_zero(&mut self, test: Location, label: DynamicLabel) {
        self.test(test);
        asm!(self; jz =>label);
    }

    /// Jumps back to the byte at `start` unless `test` is zero.
    pub(super) fn repeat(&mut self, test: Location, start: usize) {
        self.test(test);
        match i8::try_from(self.distance(start, 2)) {
            Ok(distance) => asm!(self; jnz BYTE distance),
            Err(_) => {
                let distance = self.distance(start, 6);
                asm!(self; jnz DWORD distance);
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
            asm!(self
                ; mov rax, [BYTE rbp + word(frame::STEPS)]
                ; sub rax, checkpoint.steps as i32
                ; jb =>failed
                ; mov [BYTE rbp + word(frame::STEPS)], rax
            );
        }
    }

    fn compare_base(&mut self, offset: i32, bound: usize) {
        match self.bytes(offset) {
            0 => asm!(self; cmp rbx, [BYTE rbp + word(bound)]),
            bytes => asm!(self; lea rax, [rbx + bytes]; cmp rax, [BYTE rbp + word(bound)]),
        }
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
