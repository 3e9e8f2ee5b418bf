//! Runs [`Bytecode`] as machine code.
//!
//! An [emitter] has the instructions of one processor, and all else here is the same for any.
//! The code is written while its memory is not executable, and run once that memory is
//! no longer writable. It makes no calls, and touches only the tape, its frame, the stop flag and
//! its own stack.

#![expect(unsafe_code, reason = "generated code has to be called")]

#[cfg(target_arch = "aarch64")]
mod aarch64;
mod codegen;
mod emitter;
mod lanes;
#[cfg(target_arch = "x86_64")]
mod x64;

use std::marker::PhantomData;
use std::mem;

use dynasmrt::mmap::MutableBuffer;
use dynasmrt::{AssemblyOffset, ExecutableBuffer, cache_control};

use super::bytecode::Bytecode;
use super::cell::Cell;
use super::state::State;
use super::tape::MARGIN;
use crate::ir::CellBits;
use crate::optimiser::Guard;
#[cfg(target_arch = "aarch64")]
use aarch64::{Aarch64 as Host, Entry};
#[cfg(target_arch = "x86_64")]
use x64::{Entry, X64 as Host};

pub(super) const IS_AVAILABLE: bool = true;

/// The words that native code shares with its caller.
mod frame {
    pub(super) const BASE: usize = 0;
    /// The lowest base address that has `LOOKAHEAD` cells of the tape to its left.
    pub(super) const LOWEST: usize = 1;
    /// The highest base address that has `LOOKAHEAD` cells of the tape to its right.
    pub(super) const HIGHEST: usize = 2;
    pub(super) const STEPS: usize = 3;
    /// The address of the row's origin, or 0.
    pub(super) const ORIGIN: usize = 4;
    /// The address of the base at the start of the last scan, if steps are counted.
    pub(super) const SCAN_START: usize = 5;
    pub(super) const MUST_STOP: usize = 6;
    /// From here on there is a word for each register, in case the processor has too few.
    pub(super) const REGISTERS: usize = 7;
}

pub(super) struct Native<C> {
    memory: ExecutableBuffer,
    starts: Vec<u32>,
    frame: Vec<u64>,
    cell: PhantomData<C>,
}

pub(super) fn assemble(code: &Bytecode, bits: CellBits) -> Option<(Vec<u8>, Vec<u32>)> {
    codegen::assemble::<Host>(code, bits)
}

/// Fails if the system refuses executable memory, or the code is too long for its jumps.
pub(super) fn compile<C: Cell>(code: &Bytecode) -> Option<Native<C>> {
    let (bytes, starts) = assemble(code, C::BITS)?;
    let mut memory = MutableBuffer::new(bytes.len()).ok()?;
    memory.set_len(bytes.len());
    memory.copy_from_slice(&bytes);
    let memory = memory.make_exec().ok()?;
    // On AArch64, instruction fetches see what was written only after these two calls. The second
    // holds for this thread, which is the thread that runs the code.
    cache_control::synchronize_icache(&memory);
    cache_control::prepare_for_execution(&memory);
    let frame = vec![0; frame::REGISTERS + code.registers];
    Some(Native { memory, starts, frame, cell: PhantomData })
}

impl<C: Cell> Native<C> {
    #[inline]
    pub(super) fn resume(&mut self, at: usize, state: &mut State<'_, C>) -> usize {
        let State { tape, steps, must_stop } = state;
        let width = size_of::<C>() as i64;
        let first =
            tape.with_margins().as_mut_ptr().wrapping_add(MARGIN).expose_provenance() as i64;
        let address = |index: isize| (first + index as i64 * width) as u64;
        self.frame[frame::BASE] = address(tape.head);
        self.frame[frame::LOWEST] = address(Guard::LOOKAHEAD as isize);
        self.frame[frame::HIGHEST] = address(tape.len() as isize - 1 - Guard::LOOKAHEAD as isize);
        self.frame[frame::STEPS] = steps.unwrap_or(u64::MAX);
        self.frame[frame::ORIGIN] = 0;
        self.frame[frame::MUST_STOP] = must_stop.as_ptr().expose_provenance() as u64;

        let start = self.memory.ptr(AssemblyOffset(self.starts[at] as usize));
        // SAFETY: The code starts with a function of this type, and `memory` outlives the call.
        let entry = unsafe { mem::transmute::<*const u8, Entry>(self.memory.as_ptr()) };
        // SAFETY: The code was made for cells of this width, and the frame has a word for each of
        // its registers. The runtime resumes only where the cells that the code assumes to exist
        // do, and guards keep that so from there on. Only a scan goes further, to read the margin,
        // whose zeros stop it. The tape is borrowed, and cannot move, until the code returns. So
        // is the stop flag, and a load of one byte is atomic.
        let paused = unsafe { entry(self.frame.as_mut_ptr(), start) };

        tape.head = ((self.frame[frame::BASE] as i64 - first) / width) as isize;
        *steps = steps.and(Some(self.frame[frame::STEPS]));
        paused as usize
    }
}
