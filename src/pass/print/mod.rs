//! From bytes to a BF program that prints them.
//!
//! One loop fills a few cells with values near the common bytes. Each byte is then printed by
//! walking to a cell and adjusting it, and a search picks the cells. The program never wraps a
//! cell or goes left of its first, so it runs the same on every interpreter.

mod palette;
mod search;
#[cfg(test)]
mod tests;

use std::iter::repeat_n;

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Balanced, Command, Program};
use crate::limits;
use crate::wording::grouped;
use palette::Palette;

/// The values of the cells in use. The first is the loop's counter.
type Cells = [u8; 16];

pub(crate) fn printer(bytes: &Program<u8>) -> Result<Balanced, Diagnostic> {
    let mut program = Program::new();
    let palette = Palette::suiting(bytes.ops());
    if !bytes.ops().is_empty() {
        program.extend_from(palette.setup(), bytes.origin(0));
    }
    let (mut cells, mut head) = (palette.cells(), 0);
    let choices = search::choices(bytes.ops(), cells, palette.len());
    for ((index, &byte), cell) in bytes.ops().iter().enumerate().zip(choices) {
        let value = std::mem::replace(&mut cells[usize::from(cell)], byte);
        let walk = steps(head, cell, Command::Right, Command::Left);
        let adjust = steps(value, byte, Command::Increment, Command::Decrement);
        program.extend_from(walk.chain(adjust).chain([Command::Output]), bytes.origin(index));
        head = cell;
        if program.ops().len() as u64 > limits::SOURCE_BYTES {
            let limit = grouped(limits::SOURCE_BYTES);
            let message =
                format!("printing this takes more than {limit} commands, which is the limit");
            return Err(Diagnostic::new(Code::TooLarge, message, "hide a shorter text"));
        }
    }
    Ok(Balanced::new(program).expect("the only loop is closed"))
}

fn steps(from: u8, to: u8, up: Command, down: Command) -> impl Iterator<Item = Command> {
    repeat_n(if to > from { up } else { down }, from.abs_diff(to).into())
}
