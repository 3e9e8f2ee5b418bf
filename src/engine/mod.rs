//! Runs BF.
//!
//! The program is folded into [blocks](block), which the [interpreter] runs with one bounds check
//! each. A block that might leave the tape is handed to the [stepper], which runs its original
//! commands one at a time. So edges, and the place of a fault, are exact without slowing the rest.

mod block;
mod cell;
mod console;
mod fold;
mod interpreter;
pub(crate) mod options;
mod stepper;
mod stop;
mod tape;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

pub(crate) use options::{CellBits, Eof, RunOptions, TapeRule};
pub(crate) use stop::Stop;

use crate::ir::Balanced;
use crate::limits;
use cell::Cell;
use console::Console;
use tape::Tape;

pub(crate) fn run(
    program: &Balanced,
    options: RunOptions,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<(), Stop> {
    let mut console = Console::new(input, output, options.eof);
    let run = match options.cell_bits {
        CellBits::Eight => run_with::<u8>,
        CellBits::Sixteen => run_with::<u16>,
        CellBits::ThirtyTwo => run_with::<u32>,
    };
    let outcome = run(program, options.tape, &mut console);
    // What the program wrote before a fault is still its output.
    outcome.and(console.flush())
}

fn run_with<C: Cell>(
    program: &Balanced,
    rule: TapeRule,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let mut tape = Tape::<C>::new(rule, limits::TAPE_BYTES / size_of::<C>());
    interpreter::run(program.ops(), &mut tape, console)
}
