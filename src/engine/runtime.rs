//! Runs the interpreter or native code, and handles its I/O and its failed guards.
//!
//! A machine never calls out. It pauses instead, so input, output, allocation and any panic
//! happen here, with no native frame on the stack.

use super::Stop;
use super::bytecode::{Bytecode, Io, Op};
use super::cell::Cell;
use super::checkpoint::Checkpoint;
use super::console::Console;
use super::machine::{Machine, State};
use super::piece::Piece;
use super::stepper;
use super::tape::Tape;

pub(super) fn run<C: Cell>(
    piece: Piece<'_>,
    code: &Bytecode,
    mut machine: impl Machine<C>,
    state: &mut State<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let deoptimiser = Deoptimiser::new(piece, code);
    let mut next = Some(0);
    while let Some(at) = next {
        let paused = machine.resume(at, state);
        next = match &code.ops[paused] {
            Op::Io(range) => {
                let io = &code.io[range.start as usize..range.end as usize];
                perform_io(io, &mut state.tape, console)?;
                Some(paused + 1)
            }
            Op::Guard(failed) => {
                deoptimiser.recover(code.checkpoints[*failed as usize], state, console)?
            }
            _ => None,
        };
    }
    Ok(())
}

#[inline]
fn perform_io<C: Cell>(
    io: &[Io],
    tape: &mut Tape<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    io.iter().try_for_each(|&io| match io {
        Io::Read { cell } => console.read(tape.cell(cell)),
        Io::Write { cell, plus } => {
            console.write((*tape.cell(cell)).into().wrapping_add(plus.into()))
        }
        Io::Print(byte) => console.write(byte),
    })
}

/// Takes over when a guard fails: it grows the tape or steps through the source, until it comes to
/// a guard that will pass.
struct Deoptimiser<'a> {
    piece: Piece<'a>,
    /// The index of each guard among the ops, and its checkpoint, in the order of the source.
    guards: Vec<(usize, &'a Checkpoint)>,
}

impl<'a> Deoptimiser<'a> {
    fn new(piece: Piece<'a>, code: &'a Bytecode) -> Self {
        let guards = code.ops.iter().enumerate().filter_map(|(index, op)| match op {
            Op::Guard(checkpoint) => Some((index, &code.checkpoints[*checkpoint as usize])),
            _ => None,
        });
        Self { piece, guards: guards.collect() }
    }

    /// Returns the index of the guard to resume at, or `None` if the piece ends first. Usually
    /// growing the tape is enough, and the run resumes at the guard that failed.
    #[cold]
    fn recover<C: Cell>(
        &self,
        failed: Checkpoint,
        state: &mut State<C>,
        console: &mut Console<'_>,
    ) -> Result<Option<usize>, Stop> {
        let mut command = failed.command as usize;
        state.tape.head += failed.head as isize;
        if !state.tape.holds_head() {
            // Take back the scan's last iteration, which is its moves and its `]`.
            state.tape.head -= isize::from(failed.stride);
            command -= usize::from(failed.stride.unsigned_abs()) + 1;
        }
        loop {
            if let Some((guard, checkpoint)) = self.guard_before(command)
                && state.steps.is_none_or(|steps| steps >= checkpoint.cost(*state.tape.cell(0)))
                && state.tape.make_room(checkpoint.reach.shifted(-checkpoint.head)).is_ok()
            {
                state.tape.head -= checkpoint.head as isize;
                return Ok(Some(guard));
            }
            match stepper::run_through_bracket(self.piece, command, state, console)? {
                Some(next) => command = next,
                None => return Ok(None),
            }
        }
    }

    /// The guard whose checkpoint is at `command`. A loop with promoted cells has a copy before its
    /// register loads and one after. This returns the first, so that the loads run again.
    fn guard_before(&self, command: usize) -> Option<(usize, &Checkpoint)> {
        let index = self.guards.partition_point(|(_, at)| (at.command as usize) < command);
        self.guards.get(index).copied().filter(|(_, at)| at.command as usize == command)
    }
}
