//! How to run a program.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::ir::{CellBits, Eof, TapeRule};

/// How to run a program. The defaults are the same for source and for images.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// The width of a cell.
    pub cell_bits: CellBits,
    /// What `,` does at the end of the input.
    pub eof: Eof,
    /// What lies left of cell 0.
    pub tape: TapeRule,
    /// What runs the program. The choice changes nothing but the speed.
    pub engine: Engine,
    /// The most commands that the program may execute, if there is a bound.
    pub max_steps: Option<u64>,
    /// The longest that the program may run, if there is a bound. A reader or a writer that blocks
    /// is not interrupted, but a reader can end the run by failing with
    /// [`TimedOut`](std::io::ErrorKind::TimedOut).
    pub timeout: Option<Duration>,
    /// Whether `eof` is only a guess. A program that keeps reading after its input has ended is then
    /// stopped, since it most likely expects another rule.
    pub eof_is_a_guess: bool,
    pub(crate) interrupt: Option<Interrupt>,
}

/// How the user stops a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupt {
    /// The run's stop flag, which a timeout sets too.
    pub(crate) flag: &'static AtomicBool,
    /// Installs the signal handler that sets the flag. The engine calls `arm`, so that a language
    /// which runs by other means can still be killed.
    pub(crate) arm: fn(),
}

/// What runs the optimised program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Machine code on x86-64 and AArch64. On other processors, and on a system that refuses
    /// executable memory, the interpreter takes its place.
    #[default]
    Native,
    /// The portable interpreter.
    Interpreter,
}

/// Reads a [timeout](RunOptions::timeout) as people type it.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("it takes a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
