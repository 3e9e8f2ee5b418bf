//! A parsed file, and the abilities that the file's language provides.

use std::io::{self, Read, Write};

use super::Assistant;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Severity};
use crate::dialect::Dialect;
use crate::engine::debugger::Symbols;
use crate::ir::{Balanced, Drawing};
use crate::layout::Route;
use crate::seal::Note;

/// A translation unit: one file, as its [`Language`](crate::Language) has parsed it.
///
/// Every ability is optional. With a [`program`](Self::program) a unit runs, and every shared
/// backend can write the unit. With a [drawing](Form::Drawing) alone, only drawing backends can.
pub trait Unit: Send + Sync {
    /// The source lowered to BF: a program that does what running the source does.
    ///
    /// `check` and editors do not call this method, so report the source's faults when parsing.
    fn program(&self) -> Result<Balanced, Error> {
        let message = "this source is not a program, so it cannot be run or hidden";
        let help = "`boustro check` reads it, and `--emit svg` may be able to draw it";
        Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into())
    }

    /// The program that a debugger runs, and the symbols by which it shows statements and variables.
    /// It must do what [`program`](Self::program) does, but may be less optimised.
    fn debug_program(&self) -> Result<(Balanced, Symbols), Error> {
        Ok((self.program()?, Symbols::default()))
    }

    /// What kind of thing the source is, which decides how the source is laid out and drawn.
    fn form(&self) -> Form<'_> {
        Form::Code
    }

    /// The source's own interpreter, for a language that the BF engine does not run.
    fn evaluator(&self) -> Option<&dyn Evaluator> {
        None
    }

    /// The assistant that answers an editor's questions about the source's text.
    fn assistant(&self) -> Option<&dyn Assistant> {
        None
    }

    /// Adds lints: findings about what is legal but likely a mistake. Findings milder than
    /// `mildest` need not be looked for. A text with errors is linted too.
    fn lint(&self, _text: &str, _mildest: Severity, _findings: &mut Findings) {}

    /// Writes the lines of `inspect` that are specific to this language. A value starts in column 11.
    fn describe(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// What kind of thing a source is. Any form but a drawing is shown as the layout of its program.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Form<'u> {
    /// Commands, which any layout may fold.
    Code,
    /// A grid whose author chose the path, so the path is kept in any carrier that is large enough.
    Map(&'u Route),
    /// A picture of a program, which may have proved to be a whole note. The path suits only the
    /// picture's own size, so the program is folded anew for another carrier.
    Image(&'u Route, Dialect, Option<Note>),
    /// Bytes to hide. No diagnostic quotes the bytes, and a terminal obeys none of them.
    Note(&'u dyn Payload),
    /// Something with a drawing of its own.
    Drawing(&'u dyn Drawing),
}

/// An interpreter for a source with no tape. The [`RunOptions`](crate::RunOptions) do not apply,
/// and `boustro run` warns of any that are given.
pub trait Evaluator {
    /// Runs the source to its end.
    fn run(&self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error>;

    /// The language's options that this run has no use for, each with the reason. `input` stands for
    /// `--input`, so an evaluator that reads its input leaves that out.
    fn ignored_options(&self) -> &'static [(&'static str, &'static str)] {
        &[("input", "this language reads no input")]
    }

    /// Adds the errors that a run is sure to meet, which stop a compilation and fail a finished run.
    fn errors(&self, _findings: &mut Findings) {}
}

/// The bytes of a note. Both methods are called before BF is generated, so a refusal is quick.
pub trait Payload {
    /// The note's length and kind.
    fn note(&self) -> Note;

    /// About how many of the note's bytes fit in `commands` commands, or `None` if all fit.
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
