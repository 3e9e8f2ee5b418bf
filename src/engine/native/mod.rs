//! Runs [`Bytecode`] as machine code.
//!
//! An emitter turns the ops into an [`Assembly`], and all else here is the same for any
//! processor. The code is written while its memory is not executable, and run once that memory is
//! no longer writable. It makes no calls, and touches only the tape, its frame and its own stack.

#![expect(unsafe_code, reason = "generated code has to be called")]

mod x64;

use std::marker::PhantomData;
use std::mem;

use dynasmrt::mmap::MutableBuffer;
use dynasmrt::{AssemblyOffset, ExecutableBuffer};

use super::bytecode::Bytecode;
use super::cell::Cell;
use super::checkpoint::LOOKAHEAD;
use super::machine::{Machine, State};
use super::tape::MARGIN;
use x64 as emitter;

pub(super) const IS_AVAILABLE: bool = true;

/// Machine code that starts with an [`emitter::Entry`].
struct Assembly {
    bytes: Vec<u8>,
    /// Where the code of each op starts.
    starts: Vec<u32>,
}

/// The words that native code shares with its caller.
mod frame {
    /// The address of the base.
    pub(super) const BASE: usize = 0;
    /// The lowest base address that has `LOOKAHEAD` cells of the tape to its left.
    pub(super) const LOWEST: usize = 1;
    /// The highest base address that has `LOOKAHEAD` cells of the tape to its right.
    pub(super) const HIGHEST: usize = 2;
    /// The steps that are left.
    pub(super) const STEPS: usize = 3;
    /// The address of the base when it was last saved, or 0.
    pub(super) const SAVED_BASE: usize = 4;
    /// From here on there is a word for each register, in case the processor has too few.
    pub(super) const REGISTERS: usize = 5;
}

pub(super) struct Native<C> {
    memory: ExecutableBuffer,
    starts: Vec<u32>,
    frame: Vec<u64>,
    cell: PhantomData<C>,
}

/// Fails if the system refuses executable memory, or the code is too long for its jumps.
pub(super) fn compile<C: Cell>(code: &Bytecode) -> Option<Native<C>> {
    let Assembly { bytes, starts } = emitter::assemble(code, C::BITS)?;
    let mut memory = MutableBuffer::new(bytes.len()).ok()?;
    memory.set_len(bytes.len());
    memory.copy_from_slice(&bytes);
    let frame = vec![0; frame::REGISTERS + code.registers];
    Some(Native { memory: memory.make_exec().ok()?, starts, frame, cell: PhantomData })
}

impl<C: Cell> Machine<C> for Native<C> {
    #[inline]
    fn resume(&mut self, at: usize, State { tape, steps }: &mut State<C>) -> usize {
        let width = size_of::<C>() as i64;
        let first =
            tape.with_margins().as_mut_ptr().wrapping_add(MARGIN).expose_provenance() as i64;
        let address = |index: isize| (first + index as i64 * width) as u64;
        self.frame[frame::BASE] = address(tape.head);
        self.frame[frame::LOWEST] = address(LOOKAHEAD as isize);
        self.frame[frame::HIGHEST] = address(tape.len() as isize - 1 - LOOKAHEAD as isize);
        self.frame[frame::STEPS] = steps.unwrap_or(u64::MAX);
        self.frame[frame::SAVED_BASE] = 0;

        let start = self.memory.ptr(AssemblyOffset(self.starts[at] as usize));
        // SAFETY: An assembly starts with a function of this type, and `memory` outlives the call.
        let entry = unsafe { mem::transmute::<*const u8, emitter::Entry>(self.memory.as_ptr()) };
        // SAFETY: The code was made for cells of this width, and the frame has a word for each of
        // its registers. The runtime resumes only where the cells that the code assumes to exist
        // do, and guards keep that so from there on. Only a scan goes further, to read the margin,
        // whose zeros stop it. The tape is borrowed, and cannot move, until the code returns.
        let paused = unsafe { entry(self.frame.as_mut_ptr(), start) };

        tape.head = ((self.frame[frame::BASE] as i64 - first) / width) as isize;
        *steps = steps.and(Some(self.frame[frame::STEPS]));
        paused as usize
    }
}
