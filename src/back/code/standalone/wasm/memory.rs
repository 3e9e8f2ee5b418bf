//! The module's linear memory and its globals.
//!
//! The tape comes last, so that it grows with the memory.

use boustro::CellBits;
use boustro::optimiser::Ir;
use wasm_encoder::{InstructionSink, MemArg, MemArgTarget};

/// The address of WASI's `iovec`: a pointer and a length.
pub(super) const IOVEC: i32 = 0;
/// Where WASI puts a count of bytes, or an `fdstat`.
pub(super) const RESULT: i32 = 8;
pub(super) const OUTPUT: i32 = 64;
pub(super) const INPUT: i32 = OUTPUT + BUFFER;
pub(super) const STRINGS: i32 = INPUT + BUFFER;

/// The size of the output buffer and of the input buffer.
pub(super) const BUFFER: i32 = 16 << 10;

/// A pointer into the tape is this much less than the cell's address. The offset in a load is
/// unsigned, and the bias lets an offset name cells to the left too.
pub(super) const BIAS: i32 = 4096;

pub(super) const PAGE_BITS: i32 = 16;

pub(super) const BYTE: MemArg =
    MemArg { offset: 0, align: 0, target: MemArgTarget::Memory(0), ordering: None };
pub(super) const WORD: MemArg = MemArg { align: 2, ..BYTE };

/// The indices of the globals.
pub(super) mod global {
    /// Points to the first cell of the tape.
    pub(in super::super) const START: u32 = 0;
    /// Points past the last cell of the tape.
    pub(in super::super) const END: u32 = 1;
    /// Points to cell 0.
    pub(in super::super) const ORIGIN: u32 = 2;
    /// How many bytes the output buffer holds.
    pub(in super::super) const WRITTEN: u32 = 3;
    /// How many bytes of the input buffer have been used.
    pub(in super::super) const READ: u32 = 4;
    /// How many bytes the input buffer holds.
    pub(in super::super) const AVAILABLE: u32 = 5;
    /// Whether the output is a terminal, which gets each line at once.
    pub(in super::super) const IS_TERMINAL: u32 = 6;
}

pub(super) struct Memory {
    pub(super) bits: CellBits,
    /// What lies at [`STRINGS`].
    pub(super) strings: Vec<u8>,
}

impl Memory {
    pub(super) fn new(bits: CellBits) -> Self {
        Self { bits, strings: Vec::new() }
    }

    /// A distance on the tape, in bytes.
    pub(super) fn bytes(&self, cells: i32) -> i32 {
        cells * self.bits.bytes() as i32
    }

    pub(super) fn margin(&self) -> i32 {
        self.bytes(Ir::MARGIN as i32)
    }

    /// Stores a string, and pushes its address and its length.
    pub(super) fn push_string(&mut self, code: &mut InstructionSink<'_>, bytes: &[u8]) {
        code.i32_const(STRINGS + self.strings.len() as i32).i32_const(bytes.len() as i32);
        self.strings.extend(bytes);
    }

    /// The address of cell 0 at the start, once all strings are stored.
    fn origin(&self) -> i32 {
        STRINGS + self.strings.len().next_multiple_of(4) as i32 + self.margin()
    }

    /// How many pages the module starts with.
    pub(super) fn pages(&self) -> u64 {
        ((self.origin() + self.bytes(1) + self.margin()) as u64).div_ceil(1 << PAGE_BITS)
    }

    /// The initial value of each [global].
    pub(super) fn globals(&self) -> [i32; 7] {
        let origin = self.origin() - BIAS;
        [origin, origin + self.bytes(1), origin, 0, 0, 0, 0]
    }
}
