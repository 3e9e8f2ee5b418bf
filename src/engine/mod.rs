//! Runs BF.
//!
//! ```text
//! commands ─ optimiser ─▶ Ir ─ guard, lower ─▶ Bytecode ─▶ native code, or the interpreter
//!     │                                                       ▲ │ pauses
//!     └─────────────▶ stepper ◀────────▶ runtime ─────────────┘◀┘
//! ```
//!
//! Compiled code cannot fault. A guard ahead of each stretch of code makes sure that every cell the
//! stretch might touch exists. When a guard fails the tape grows. If the tape cannot, the [stepper]
//! runs the source from there, one command at a time. So a fault is reported at its exact command.
//! The [runtime] compiles the loops that the stepper spends its time in.

mod bytecode;
mod cell;
mod compiled;
mod console;
pub mod debugger;
mod interpreter;
mod lower;
mod machine;
mod machine_code;
#[cfg_attr(
    not(all(
        any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little", unix)),
        feature = "native"
    )),
    path = "native/absent.rs"
)]
mod native;
mod options;
mod piece;
mod runtime;
mod state;
mod stepper;
mod stop;
mod tape;
#[cfg(test)]
mod tests;
mod timer;
mod verify;

use std::io::{Read, Write};
use std::sync::atomic::AtomicBool;

pub use machine_code::MachineCode;
pub use options::{Engine, RunOptions};
pub(crate) use options::{Interrupt, seconds};

use crate::diagnostic::Error;
use crate::ir::Balanced;
use cell::{Cell, with_cell};
use compiled::Compiler;
use console::Console;
use state::State;
use stop::{Circumstances, Stop};

pub(crate) fn run(
    program: &Balanced,
    options: RunOptions,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let compiler = Compiler::new(program, options);
    with_cell!(C of options.cell_bits, {
        supervise::<C>(program, options, input, output, |state, console| {
            runtime::run(&compiler, state, console)
        })
    })
}

/// Gives `work` a blank tape and the bounds that `options` set, and explains any fault.
fn supervise<C: Cell>(
    program: &Balanced,
    options: RunOptions,
    input: &mut dyn Read,
    output: &mut dyn Write,
    work: impl FnOnce(&mut State<'_, C>, &mut Console<'_>) -> Result<(), Stop>,
) -> Result<(), Error> {
    let own_flag = AtomicBool::new(false);
    let must_stop = options.interrupt.map_or(&own_flag, |Interrupt { flag, arm }| {
        arm();
        flag
    });
    let mut state = State::new(options, must_stop);
    let mut console = Console::new(input, output, options.eof);
    console.overrun = options.eof_is_a_guess.then(Default::default);
    let (outcome, is_late) =
        timer::with(options.timeout, must_stop, || work(&mut state, &mut console))?;
    // What the program wrote before a fault is still its output.
    outcome.and(console.flush()).map_err(|stop| {
        let circumstances = Circumstances {
            tape: state.tape.dump(),
            eof: console.has_ended.then_some(options.eof),
            has_timeout: options.timeout.is_some(),
            by_user: state.must_stop() && !is_late,
        };
        stop.explain(program, circumstances)
    })
}
