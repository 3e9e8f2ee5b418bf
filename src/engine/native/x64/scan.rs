//! The search for a zero cell.
//!
//! Most scans are short, and a vector that reads cells which were only just written has to wait
//! for them. So a scan tests its first cells one by one, and only then takes a vector at a time.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::Emitter;
use crate::engine::bytecode::Place;
use crate::ir::CellBits;
use crate::optimiser::Scan;

/// How many cells are tested one by one before any loop, and in each iteration of a plain loop.
const UNROLLED: usize = 4;

/// The bytes that an iteration of the vector loop tests, in two SSE2 vectors.
const SPAN: i32 = 32;

/// Vectors pay if an iteration tests at least this many cells.
const FEWEST_LANES: i32 = 8;

impl Emitter {
    pub(super) fn scan(&mut self, Scan { cell, stride, adding }: Scan) {
        let (test, done) = (self.locate(Place::Cell(cell)), self.assembler.new_dynamic_label());
        let advance = |this: &mut Self| {
            if adding != 0 {
                this.add_constant(test, adding);
            }
            this.shift(stride);
        };
        self.jump_if_zero(test, done);
        let start = self.position();
        for _ in 1..UNROLLED {
            advance(self);
            self.jump_if_zero(test, done);
        }
        advance(self);
        match Lanes::new(self.bytes(1), self.bytes(cell), self.bytes(stride)) {
            Some(lanes) if adding == 0 => self.search(lanes),
            Some(lanes) if lanes.step.count_ones() == 1 => {
                self.jump_if_zero(test, done);
                self.add_to_whole_spans(lanes, adding);
                let rest = self.position();
                self.jump_if_zero(test, done);
                advance(self);
                self.jump_back_unless_zero(test, rest);
            }
            _ => self.jump_back_unless_zero(test, start),
        }
        asm!(self; =>done);
    }

    /// Moves the base to the first lane that is zero.
    fn search(&mut self, lanes: Lanes) {
        let again = self.assembler.new_dynamic_label();
        asm!(self; sub rbx, BYTE lanes.advance; =>again; add rbx, BYTE lanes.advance);
        self.find_zeros(lanes);
        asm!(self; jz BYTE =>again);
        if lanes.advance > 0 {
            asm!(self; bsf eax, eax; add rbx, rax);
        } else {
            asm!(self; bsr eax, eax; lea rbx, [rbx + rax - lanes.first]);
        }
    }

    /// Adds to every lane, and moves on, until it comes to a span in which one is zero.
    fn add_to_whole_spans(&mut self, lanes: Lanes, amount: u32) {
        let [again, done] = [(); 2].map(|()| self.assembler.new_dynamic_label());
        // The lanes repeat every four bytes.
        let lane_starts = (0..4).filter(|byte| lanes.mask >> byte & 1 == 1);
        let amounts = lane_starts.fold(0, |amounts, byte| amounts | amount << (8 * byte));
        asm!(self; mov eax, amounts as i32; movd xmm4, eax; pshufd xmm4, xmm4, 0; =>again);
        self.find_zeros(lanes);
        asm!(self; jnz =>done);
        match self.bits {
            CellBits::Eight => asm!(self; paddb xmm0, xmm4; paddb xmm1, xmm4),
            CellBits::Sixteen => asm!(self; paddw xmm0, xmm4; paddw xmm1, xmm4),
            CellBits::ThirtyTwo => asm!(self; paddd xmm0, xmm4; paddd xmm1, xmm4),
        }
        asm!(self; movdqu [rbx + lanes.span], xmm0; movdqu [rbx + lanes.span + SPAN / 2], xmm1);
        self.align_jump(6);
        asm!(self; add rbx, BYTE lanes.advance; jmp BYTE =>again; =>done);
    }

    /// Loads the span into `xmm0` and `xmm1`, and sets a bit of `eax` for each lane that is zero.
    /// A jump on the zero flag can follow.
    fn find_zeros(&mut self, lanes: Lanes) {
        asm!(self; movdqu xmm0, [rbx + lanes.span]; movdqu xmm1, [rbx + lanes.span + SPAN / 2]);
        asm!(self; pxor xmm2, xmm2; pxor xmm3, xmm3);
        match self.bits {
            CellBits::Eight => asm!(self; pcmpeqb xmm2, xmm0; pcmpeqb xmm3, xmm1),
            CellBits::Sixteen => asm!(self; pcmpeqw xmm2, xmm0; pcmpeqw xmm3, xmm1),
            CellBits::ThirtyTwo => asm!(self; pcmpeqd xmm2, xmm0; pcmpeqd xmm3, xmm1),
        }
        asm!(self; pmovmskb eax, xmm2; pmovmskb edx, xmm3; shl edx, 16; or eax, edx);
        self.align_jump(12);
        asm!(self; and eax, lanes.mask as i32);
    }
}

/// The cells of a span that a scan tests. All distances are in bytes.
#[derive(Clone, Copy)]
struct Lanes {
    /// Where the span starts, from the base.
    span: i32,
    /// Where the first lane is in the span: at its start, or going left, at its end.
    first: i32,
    /// The distance between lanes.
    step: u32,
    /// A bit for the byte at which each lane starts.
    mask: u32,
    /// How far the base moves to the next span.
    advance: i8,
}

impl Lanes {
    fn new(width: i32, cell: i32, stride: i32) -> Option<Self> {
        let count = (SPAN - width) / stride.abs() + 1;
        let first = if stride > 0 { 0 } else { SPAN - width };
        (count >= FEWEST_LANES).then(|| Self {
            span: cell - first,
            first,
            step: stride.unsigned_abs(),
            mask: (0..count).fold(0, |mask, lane| mask | 1 << (first + lane * stride)),
            advance: (count * stride) as i8,
        })
    }
}
