//! The search for a zero cell.
//!
//! Most scans are short, and a vector that reads cells which were only just written has to wait
//! for them. So a scan tests its first cells one by one, and only then takes a vector at a time.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::Emitter;
use crate::engine::CellBits;
use crate::engine::code::Place;

/// How many cells are tested one by one before any loop, and in each round of a plain loop.
const UNROLLED: usize = 4;

/// The bytes that a round of the vector loop tests, in two SSE2 vectors.
const SPAN: i32 = 32;

/// Vectors pay if a round tests at least this many cells.
const FEWEST_LANES: i32 = 8;

impl Emitter {
    pub(super) fn scan(&mut self, cell: i32, stride: i32) {
        let (test, done) = (self.locate(Place::Cell(cell)), self.assembler.new_dynamic_label());
        self.jump_if_zero(test, done);
        let start = self.position();
        for _ in 1..UNROLLED {
            self.shift(stride);
            self.jump_if_zero(test, done);
        }
        if self.bytes(stride.abs()) * FEWEST_LANES <= SPAN {
            self.vector_scan(cell, stride);
        } else {
            self.shift(stride);
            self.repeat(test, start);
        }
        asm!(self; =>done);
    }

    /// Goes on from a cell that is not zero.
    fn vector_scan(&mut self, cell: i32, stride: i32) {
        let (width, step) = (self.bytes(1), self.bytes(stride.abs()));
        let lanes = (SPAN - width) / step + 1;
        // The first cell to test is at the start of the span, or going left at its end.
        let first = if stride > 0 { 0 } else { SPAN - width };
        let mask = (0..lanes).fold(0, |mask, lane| mask | 1 << (first + lane * self.bytes(stride)));
        let span = self.bytes(cell) - first;

        let again = self.assembler.new_dynamic_label();
        self.shift(stride - stride * lanes);
        asm!(self; pxor xmm2, xmm2; =>again);
        self.shift(stride * lanes);
        asm!(self; movdqu xmm0, [rbx + span]; movdqu xmm1, [rbx + span + SPAN / 2]);
        match self.bits {
            CellBits::Eight => asm!(self; pcmpeqb xmm0, xmm2; pcmpeqb xmm1, xmm2),
            CellBits::Sixteen => asm!(self; pcmpeqw xmm0, xmm2; pcmpeqw xmm1, xmm2),
            CellBits::ThirtyTwo => asm!(self; pcmpeqd xmm0, xmm2; pcmpeqd xmm1, xmm2),
        }
        asm!(self
            ; pmovmskb eax, xmm0
            ; pmovmskb edx, xmm1
            ; shl edx, 16
            ; or eax, edx
            ; and eax, mask
            ; jz BYTE =>again
        );
        if stride > 0 {
            asm!(self; bsf eax, eax; add rbx, rax);
        } else {
            asm!(self; bsr eax, eax; lea rbx, [rbx + rax - first]);
        }
    }
}
