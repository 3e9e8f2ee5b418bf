//! Decides what runs each part of the program: compiled code or the stepper.

use super::cell::Cell;
use super::compiled::Compiler;
use super::console::Console;
use super::hot_loops::HotLoops;
use super::machine::State;
use super::stop::Stop;
use super::{piece, stepper};

/// Each piece starts as compiled code, unless it is too long. If that code gives up, the stepper
/// does the rest of the piece, with the help of the loops that turn out to be hot.
pub(super) fn run<C: Cell>(
    compiler: &Compiler<'_>,
    state: &mut State<'_, C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let program = compiler.program;
    for piece in piece::pieces(program, compiler.longest) {
        let mut next = piece.start;
        if piece.len() <= compiler.longest {
            next = compiler.compile(piece.clone(), false).run(state, console)?.next;
        }
        if next == piece.end {
            continue;
        }
        let mut hot_loops = HotLoops::new(compiler, piece.clone());
        while next < piece.end {
            next = match hot_loops.try_run(next, state, console)? {
                Some(after) => after,
                None => stepper::step(program, next, state, console)?,
            };
        }
    }
    Ok(())
}
