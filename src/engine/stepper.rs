//! The slow path: runs the source one command at a time, checking every limit.

use super::cell::Cell;
use super::console::Console;
use super::state::State;
use super::stop::Stop;
use super::tape::Tape;
use crate::ir::{Balanced, Command};

/// Executes the command at `index`, and returns the index of the next.
#[inline]
pub(super) fn step<C: Cell>(
    program: &Balanced,
    index: usize,
    state: &mut State<'_, C>,
    console: &mut Console<'_>,
) -> Result<usize, Stop> {
    if state.must_stop() {
        return Err(Stop::Interrupted(index));
    }
    let State { tape, steps, .. } = state;
    if let Some(steps) = steps {
        *steps = steps.checked_sub(1).ok_or(Stop::OutOfSteps(index))?;
    }
    match program.ops()[index] {
        Command::Right => tape.step(1).map_err(|edge| Stop::OutOfBounds(edge, index))?,
        Command::Left => tape.step(-1).map_err(|edge| Stop::OutOfBounds(edge, index))?,
        Command::Increment => tape.cell(0).add(1),
        Command::Decrement => tape.cell(0).add(u32::MAX),
        Command::Output => console.write(*tape.cell(0))?,
        Command::Input => console.read(tape.cell(0), index)?,
        Command::Open | Command::Close => {}
    }
    Ok(successor(program, index, tape))
}

/// The index of the command after `index`, which for a bracket depends on the head's cell.
#[inline]
pub(super) fn successor<C: Cell>(program: &Balanced, index: usize, tape: &mut Tape<C>) -> usize {
    let command = program.ops()[index];
    let jumps = command.is_bracket() && tape.cell(0).is_zero() == (command == Command::Open);
    1 + if jumps { program.table().partner(index).expect("brackets balance") } else { index }
}
