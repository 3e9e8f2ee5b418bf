//! Runs BF.
//!
//! ```text
//! commands ─ optimiser ─▶ Ir ─ lower ─▶ Bytecode ─▶ native code, or the interpreter
//!     │                                                       ▲ │ pauses
//!     └─────────────▶ stepper ◀────────▶ runtime ─────────────┘◀┘
//! ```
//!
//! Optimised code cannot fault. A guard ahead of each stretch of it makes sure that every cell it
//! might touch exists. When a guard fails, the [runtime] grows the tape, and if that cannot be
//! done, the [stepper] runs the source from the guard's [checkpoint], one command at a time. So a
//! fault is reported at the exact command, and no pass has to track source positions.

mod bytecode;
mod cell;
mod checkpoint;
mod console;
mod interpreter;
mod lower;
mod machine;
#[cfg_attr(not(all(target_arch = "x86_64", feature = "native")), path = "native/absent.rs")]
mod native;
mod optimiser;
mod options;
mod piece;
mod runtime;
mod stepper;
mod stop;
mod tape;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

pub use options::{CellBits, Engine, Eof, RunOptions, TapeRule};

use crate::diagnostic::Error;
use crate::ir::Balanced;
use crate::limits;
use bytecode::Bytecode;
use cell::Cell;
use console::Console;
use interpreter::Interpreter;
use machine::State;
use piece::Piece;
use stop::Stop;
use tape::Tape;

pub(crate) fn run(
    program: &Balanced,
    options: RunOptions,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let mut console = Console::new(input, output, options.eof);
    let run = match options.cell_bits {
        CellBits::Eight => run_with::<u8>,
        CellBits::Sixteen => run_with::<u16>,
        CellBits::ThirtyTwo => run_with::<u32>,
    };
    let outcome = run(program, options, &mut console);
    // What the program wrote before a fault is still its output.
    outcome.and(console.flush()).map_err(|stop| stop.explain(program))
}

fn run_with<C: Cell>(
    program: &Balanced,
    options: RunOptions,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let tape = Tape::<C>::new(options.tape, limits::TAPE_BYTES / C::BITS.bytes());
    let mut state = State { tape, steps: options.max_steps };
    Piece::all(program, piece::MAX_WHOLE_LENGTH).try_for_each(|piece| {
        let code =
            lower::lower(optimiser::optimise(piece, options, optimiser::PASSES), options.engine);
        execute(piece, &code, options.engine, &mut state, console)
    })
}

fn execute<C: Cell>(
    piece: Piece<'_>,
    code: &Bytecode,
    engine: Engine,
    state: &mut State<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    if engine == Engine::Native
        && let Some(machine) = native::compile(code)
    {
        runtime::run(piece, code, machine, state, console)
    } else {
        runtime::run(piece, code, Interpreter::new(code), state, console)
    }
}
