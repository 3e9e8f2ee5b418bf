//! A run that goes only forwards, on real input and output, and tells what happens in it.

use std::io::{Read, Write};

use super::blocks::Blocks;
use super::profile::Profile;
use crate::diagnostic::{Dump, Error};
use crate::engine::cell::with_cell;
use crate::engine::{RunOptions, supervise};
use crate::ir::Balanced;

/// The fuel between two looks at the stop flag.
const SLICE: i64 = 1 << 20;

pub(crate) trait Observer {
    /// The run has come to one of the breakpoints, and the output has been flushed.
    fn breakpoint(&mut self, command: usize, steps: u64, tape: Dump);

    /// The run is over, by a fault or not.
    fn profile(&mut self, profile: &dyn Fn() -> Profile);
}

pub(crate) fn run(
    program: &Balanced,
    options: RunOptions,
    breakpoints: impl IntoIterator<Item = usize>,
    (input, output): (&mut dyn Read, &mut dyn Write),
    observer: &mut dyn Observer,
) -> Result<(), Error> {
    let (mut blocks, mut next) = (Blocks::new(program)?, 0);
    blocks.set_breakpoints(breakpoints);
    let limit = options.max_steps.unwrap_or(u64::MAX);
    let options = RunOptions { max_steps: Some(limit), ..options };
    let outcome = with_cell!(C of options.cell_bits, {
        supervise::<C>(program, options, input, output, |state, console| loop {
            if blocks.has_breakpoint(next) {
                console.flush()?;
                observer.breakpoint(next, limit - state.steps.unwrap_or_default(), state.tape.dump());
            }
            if next == program.ops().len() {
                return Ok(());
            }
            blocks.run(&mut next, &mut { SLICE }, state, console)?;
        })
    });
    observer.profile(&|| Profile::new(program, blocks.executions(next)));
    outcome
}
