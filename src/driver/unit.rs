//! A parsed file, and the abilities that its language gives it.

use std::io::{self, Read, Write};

use super::Assistant;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Severity};
use crate::dialect::Dialect;
use crate::ir::{Balanced, Drawing};
use crate::layout::Route;
use crate::seal::Note;

/// A translation unit: one file, as its [`Language`](crate::Language) has parsed it.
///
/// Every ability is optional. With a [`program`](Self::program) a unit runs, and every shared backend
/// writes it. With a [drawing](Form::Drawing) alone, the backends that draw do.
pub trait Unit: Send + Sync {
    /// BF that does what running the source does.
    ///
    /// `check` and editors do not ask for it, so faults in the source belong in the parser's
    /// findings.
    fn program(&self) -> Result<Balanced, Error> {
        let message = "this source is not a program, so it cannot be run or hidden";
        let help = "`boustro check` reads it, and `--emit svg` may be able to draw it";
        Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into())
    }

    /// What kind of thing the source is, which decides how it is laid out and drawn.
    fn form(&self) -> Form<'_> {
        Form::Code
    }

    /// What runs the source, if the engine is not to run its program.
    fn evaluator(&self) -> Option<&dyn Evaluator> {
        None
    }

    /// What answers questions about its text.
    fn assistant(&self) -> Option<&dyn Assistant> {
        None
    }

    /// Adds what is legal but likely a mistake. Findings milder than `mildest` need not be looked
    /// for. A text with errors is linted too.
    fn lint(&self, _text: &str, _mildest: Severity, _findings: &mut Findings) {}

    /// Writes the lines of `inspect` that are its own.
    fn describe(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// What kind of thing a source is. All but a drawing are shown as the layout of their program.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Form<'u> {
    /// Commands, which any layout may fold.
    Code,
    /// A grid whose author chose the path, so the path is kept in any carrier that is large enough.
    Map(&'u Route),
    /// A picture of a program, which may have proved to be a whole note. Its path suits only its own
    /// size, so the program is folded anew for another carrier.
    Image(&'u Route, Dialect, Option<Note>),
    /// Bytes to hide. No diagnostic quotes them, and a terminal obeys none of them.
    Note(&'u dyn Payload),
    /// Something with a drawing of its own.
    Drawing(&'u dyn Drawing),
}

/// Runs a source with no tape, so the [`RunOptions`](crate::RunOptions) do not apply. `run` warns of
/// any that are given.
pub trait Evaluator {
    /// Runs the source to its end.
    fn run(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error>;

    /// Whether a run may read its input.
    fn reads_input(&self) -> bool {
        false
    }

    /// Adds the errors that a run is sure to meet. They stop a compilation, and fail a run at its end.
    fn errors(&self, _findings: &mut Findings) {}
}

/// The bytes of a note. Both questions are asked before its program is made, so a refusal is quick.
pub trait Payload {
    /// Their length and kind.
    fn note(&self) -> Note;

    /// If they do not fit in so many commands, about how many of them do.
    fn bytes_that_fit(&self, commands: usize) -> Option<usize>;
}

/// A program is a unit with no other ability.
impl Unit for Balanced {
    fn program(&self) -> Result<Balanced, Error> {
        Ok(self.clone())
    }
}

/// A route is a unit that keeps its path.
impl Unit for Route {
    fn program(&self) -> Result<Balanced, Error> {
        Ok(Route::program(self).clone())
    }

    fn form(&self) -> Form<'_> {
        Form::Map(self)
    }
}
