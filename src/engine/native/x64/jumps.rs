//! Where jumps lie, and the comparisons that fuse with them.

use dynasmrt::DynasmApi;

use super::operand::Location;
use super::{Emitter, X64, word};

/// The lengths of conditional jumps.
pub(super) const SHORT_JUMP: usize = 2;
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

impl X64 {
    /// Sets the zero flag for a jump of this length that comes next.
    pub(super) fn test_for_jump(&mut self, test: Location, length: usize) {
        self.align_jump(self.test_length(test) + length);
        self.test(test);
    }

    /// Compares the base plus `offset` with this word of the frame, for a jump that comes next.
    pub(super) fn compare_base(&mut self, offset: i32, bound: usize) {
        let address = self.address(offset);
        self.align_jump(4 + NEAR_JUMP);
        asm!(self; cmp Rq(address), [BYTE rbp + word(bound)]);
    }

    /// Pads so that the next `length` bytes, which end in a jump, stay clear of a 32-byte boundary.
    /// Intel's cores from Skylake to Comet Lake decode a jump that touches a boundary anew each
    /// time (the JCC erratum). On later cores and on AMD's, which have SHA, padding only costs.
    pub(super) fn align_jump(&mut self, length: usize) {
        let mut room = LINE - self.position() % LINE;
        if room <= length && !is_x86_feature_detected!("sha") {
            while room > 0 {
                let nop = NOPS[room.min(NOPS.len()) - 1];
                self.assembler.extend(nop);
                room -= nop.len();
            }
        }
    }

    /// The operand of a jump to `target` that comes next and is `length` bytes long.
    pub(super) fn distance(&mut self, target: usize, length: usize) -> i32 {
        (target as isize - (self.position() + length) as isize) as i32
    }
}
