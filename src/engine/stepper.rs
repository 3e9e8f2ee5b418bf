//! Runs one block's commands one at a time, for when it might touch an edge of the tape.

use std::ops::Range;

use super::Stop;
use super::cell::Cell;
use super::console::Console;
use super::tape::Tape;
use crate::ir::Command;

pub(super) fn run<C: Cell>(
    commands: &[Command],
    range: Range<u32>,
    tape: &mut Tape<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    // Loops in a block do not nest, so a bracket's partner is the nearest of the other kind.
    let mut loop_start = 0;
    let mut index = range.start as usize;
    while index < range.end as usize {
        match commands[index] {
            Command::Right => tape.move_right().map_err(|edge| Stop::Fell(edge, index))?,
            Command::Left => tape.move_left().map_err(|edge| Stop::Fell(edge, index))?,
            Command::Increment => tape.current().add(1),
            Command::Decrement => tape.current().add(u32::MAX),
            Command::Output => console.write(*tape.current())?,
            Command::Input => console.read(tape.current())?,
            Command::Open if tape.current().is_zero() => {
                index += commands[index..]
                    .iter()
                    .take_while(|&&command| command != Command::Close)
                    .count();
            }
            Command::Open => loop_start = index,
            Command::Close if tape.current().is_zero() => {}
            Command::Close => index = loop_start,
        }
        index += 1;
    }
    Ok(())
}
