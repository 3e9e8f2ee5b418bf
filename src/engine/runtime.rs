//! Drives a machine, and does for it all that is not arithmetic.
//!
//! A machine never calls out. It pauses instead, so input, output, allocation and any panic
//! happen here, with no native frame on the stack.

use super::Stop;
use super::cell::Cell;
use super::checkpoint::Checkpoint;
use super::code::{Code, Op, Transfer};
use super::console::Console;
use super::piece::Piece;
use super::stepper::Stepper;
use super::tape::Tape;

pub(super) struct State<C> {
    pub(super) tape: Tape<C>,
    /// How many more commands may be executed, if they are counted.
    pub(super) steps: Option<u64>,
}

/// What executes [`Code`]: the interpreter, or native code.
pub(super) trait Machine<C> {
    /// Runs from op `at` until an op pauses, and returns its index.
    ///
    /// `at` is the first op with the base on a cell, the op after the transfer that paused last, or a guard
    /// whose whole reach exists.
    fn resume(&mut self, at: usize, state: &mut State<C>) -> usize;
}

pub(super) fn run<C: Cell>(
    piece: Piece<'_>,
    code: &Code,
    mut machine: impl Machine<C>,
    state: &mut State<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let detour = Detour::new(piece, code);
    let mut next = Some(0);
    while let Some(at) = next {
        let paused = machine.resume(at, state);
        next = match &code.ops[paused] {
            Op::Transfer(range) => {
                let transfers = &code.transfers[range.start as usize..range.end as usize];
                transfer(transfers, &mut state.tape, console)?;
                Some(paused + 1)
            }
            Op::Guard(failed) => detour.take(code.checkpoints[*failed as usize], state, console)?,
            _ => None,
        };
    }
    Ok(())
}

#[inline]
fn transfer<C: Cell>(
    transfers: &[Transfer],
    tape: &mut Tape<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    transfers.iter().try_for_each(|&transfer| match transfer {
        Transfer::Read { cell } => console.read(tape.cell(cell)),
        Transfer::Write { cell, plus } => {
            console.write((*tape.cell(cell)).into().wrapping_add(plus.into()))
        }
        Transfer::Print(byte) => console.write(byte),
    })
}

/// The way from a guard that failed to one that will pass.
struct Detour<'a> {
    stepper: Stepper<'a>,
    /// The index of each guard among the ops, and its checkpoint, in the order of the source.
    guards: Vec<(usize, &'a Checkpoint)>,
}

impl<'a> Detour<'a> {
    fn new(piece: Piece<'a>, code: &'a Code) -> Self {
        let guards = code.ops.iter().enumerate().filter_map(|(index, op)| match op {
            Op::Guard(checkpoint) => Some((index, &code.checkpoints[*checkpoint as usize])),
            _ => None,
        });
        Self { stepper: Stepper::new(piece), guards: guards.collect() }
    }

    /// Returns the guard to resume at, or nothing if the piece ends on the way. Nearly always
    /// the tape only has to grow, and that is the guard that failed.
    #[cold]
    fn take<C: Cell>(
        &self,
        failed: Checkpoint,
        state: &mut State<C>,
        console: &mut Console<'_>,
    ) -> Result<Option<usize>, Stop> {
        let mut command = failed.command as usize;
        state.tape.head += failed.head as isize;
        if !state.tape.holds_head() {
            // Take back the scan's last round, which is its moves and its `]`.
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
            match self.stepper.run_through_bracket(command, state, console)? {
                Some(next) => command = next,
                None => return Ok(None),
            }
        }
    }

    /// A loop may repeat a guard after loading its registers, so this takes the first.
    fn guard_before(&self, command: usize) -> Option<(usize, &Checkpoint)> {
        let index = self.guards.partition_point(|(_, at)| (at.command as usize) < command);
        self.guards.get(index).copied().filter(|(_, at)| at.command as usize == command)
    }
}
