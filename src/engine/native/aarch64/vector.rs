//! NEON instructions on a span of the tape.

use dynasmrt::DynasmApi;
use dynasmrt::aarch64::RX::{self, X0, X1};

use super::Aarch64;
use crate::engine::native::lanes::Lanes;
use crate::ir::CellBits;

impl Aarch64 {
    /// Sets up the constants of [`Self::find_zeros`]: in `v5` a bit for each of eight bytes, and in
    /// `w1` the mask.
    pub(super) fn prepare(&mut self, lanes: Lanes) {
        self.constant(X0, i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        self.constant(X1, lanes.mask.into());
        asm!(self; dup v5.d2, x0);
    }

    /// Loads the span into `v0` and `v1`, and sets a bit of `w0` for each lane that is zero.
    /// Returns the register that has the span's address.
    pub(super) fn find_zeros(&mut self, lanes: Lanes) -> RX {
        let span = self.address(lanes.span);
        asm!(self; ldp q0, q1, [XSP(span)]);
        match self.bits {
            CellBits::Eight => asm!(self; cmeq v2.b16, v0.b16, 0; cmeq v3.b16, v1.b16, 0),
            CellBits::Sixteen => asm!(self; cmeq v2.h8, v0.h8, 0; cmeq v3.h8, v1.h8, 0),
            CellBits::ThirtyTwo => asm!(self; cmeq v2.s4, v0.s4, 0; cmeq v3.s4, v1.s4, 0),
        }
        // NEON cannot collect a bit from each byte, but has pairwise addition.
        asm!(self
            ; and v2.b16, v2.b16, v5.b16
            ; and v3.b16, v3.b16, v5.b16
            ; addp v2.b16, v2.b16, v3.b16
            ; addp v2.b16, v2.b16, v2.b16
            ; addp v2.b16, v2.b16, v2.b16
            ; fmov w0, s2
            ; and w0, w0, w1
        );
        span
    }

    /// Adds `v4` to both halves of the span that was loaded, and stores them.
    pub(super) fn add_to_span(&mut self, span: RX) {
        match self.bits {
            CellBits::Eight => asm!(self; add v0.b16, v0.b16, v4.b16; add v1.b16, v1.b16, v4.b16),
            CellBits::Sixteen => asm!(self; add v0.h8, v0.h8, v4.h8; add v1.h8, v1.h8, v4.h8),
            CellBits::ThirtyTwo => asm!(self; add v0.s4, v0.s4, v4.s4; add v1.s4, v1.s4, v4.s4),
        }
        asm!(self; stp q0, q1, [XSP(span)]);
    }
}
