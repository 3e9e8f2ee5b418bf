//! The slow path after a failed guard: runs the source one command at a time, checking every limit.

use super::Stop;
use super::cell::Cell;
use super::console::Console;
use super::machine::State;
use super::piece::Piece;
use crate::ir::Command;

/// Runs from command `start` through the next bracket, and says which command follows that.
/// Returns nothing if the piece ends first.
pub(super) fn run_through_bracket<C: Cell>(
    piece: Piece<'_>,
    start: usize,
    State { tape, steps }: &mut State<C>,
    console: &mut Console<'_>,
) -> Result<Option<usize>, Stop> {
    for (index, &command) in (start..).zip(&piece.commands[start..]) {
        let position = piece.start + index;
        if let Some(steps) = steps {
            *steps = steps.checked_sub(1).ok_or(Stop::OutOfSteps(position))?;
        }
        match command {
            Command::Right => tape.step(1).map_err(|edge| Stop::OutOfBounds(edge, position))?,
            Command::Left => tape.step(-1).map_err(|edge| Stop::OutOfBounds(edge, position))?,
            Command::Increment => tape.cell(0).add(1),
            Command::Decrement => tape.cell(0).add(u32::MAX),
            Command::Output => console.write(*tape.cell(0))?,
            Command::Input => console.read(tape.cell(0))?,
            Command::Open | Command::Close => {
                let jumps = tape.cell(0).is_zero() == (command == Command::Open);
                return Ok(Some(if jumps { piece.partner(index) } else { index } + 1));
            }
        }
    }
    Ok(None)
}
