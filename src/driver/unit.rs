//! A parsed file, and the abilities that its language gives it.

use std::io::{self, Read, Write};

use super::Assistant;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Severity, Span};
use crate::engine::{self, RunOptions};
use crate::ir::{Balanced, Drawing};
use crate::layout::Route;
use crate::picture::Picture;
use crate::seal::Note;

/// A translation unit: one file, as its [`Language`](crate::Language) has parsed it.
///
/// Every ability is optional. With [`program`](Self::program) a unit runs, and can be written by
/// every backend. With [`drawing`](Self::drawing) alone it can be written by those that draw.
pub trait Unit: Send + Sync {
    /// BF that does what running the source does.
    ///
    /// `check` and editors do not ask for it, so faults in the source belong in the parser's
    /// findings. [`Unbalanced::unmatched`](crate::Unbalanced::unmatched) lists those of brackets.
    fn program(&self) -> Result<Balanced, Error> {
        let message = "this source is not a program, so it cannot be run or hidden";
        let help = "`boustro check` reads it, and `--emit svg` may be able to draw it";
        Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into())
    }

    /// Runs it. By default that is running its [`program`](Self::program).
    fn run(
        &self,
        options: RunOptions,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        engine::run(&self.program()?, options, input, output)
    }

    /// Whether its own [`run`](Self::run) has no use for the options or the input. The command line
    /// then warns of any that are given.
    fn ignores_run_options(&self) -> bool {
        false
    }

    /// The input that the source gives for its own run, if it gives one.
    fn input(&self) -> Option<&[u8]> {
        None
    }

    /// The note that its [program](Self::program) prints, if it is one.
    fn note(&self) -> Option<Note> {
        None
    }

    /// If it is data that does not fit in so many commands, about how many of its bytes do. That is
    /// asked before its program is, so that a refusal is quick and quotes nothing.
    fn bytes_that_fit(&self, _commands: usize) -> Option<usize> {
        None
    }

    /// The marks in `text` at which the author wants to see the tape, such as BF's `#`. They are in
    /// order, each with the index of the command of its [program](Self::program) that follows.
    fn marks(&self, _text: &str) -> Vec<(usize, Span)> {
        Vec::new()
    }

    /// Adds the errors that a run is sure to meet. They stop a compilation, and fail a run at its
    /// end.
    fn runtime_errors(&self, _findings: &mut Findings) {}

    /// Adds what is legal but likely a mistake. Findings milder than `mildest` need not be looked
    /// for. It is also called for a text with errors.
    fn lint(&self, _text: &str, _mildest: Severity, _findings: &mut Findings) {}

    /// Why formatting `text` might destroy it, to follow "this file is left as it is". A file that
    /// the user has named gets less benefit of the doubt than one that was found in a folder. It is
    /// also called for a text with errors.
    fn reason_not_to_format(&self, _text: &str, _is_named: bool) -> Option<&'static str> {
        None
    }

    /// The grid that its program was traced from, if the source is a grid of instructions.
    fn grid(&self) -> Option<SourceGrid<'_>> {
        None
    }

    /// Its own drawing. With none, it is drawn as the layout of its program.
    fn drawing(&self) -> Option<&dyn Drawing> {
        None
    }

    /// The image that it was read from, if any, with one pixel for each cell of its grid or its
    /// drawing.
    fn picture(&self) -> Result<Option<Picture>, Error> {
        Ok(None)
    }

    /// What answers an editor's questions about it.
    fn assistant(&self) -> Option<&dyn Assistant> {
        None
    }

    /// Writes the lines of `inspect` that are its own.
    fn describe(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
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

    fn grid(&self) -> Option<SourceGrid<'_>> {
        Some(SourceGrid::Drawn(self))
    }
}

/// The grid of instructions that a source came as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SourceGrid<'u> {
    /// Its author chose the path, so it is kept in any carrier that is large enough.
    Drawn(&'u Route),
    /// It is an image, whose path suits only its own size. It is folded anew for another carrier.
    Image(&'u Route),
}

impl<'u> SourceGrid<'u> {
    pub(super) fn route(self) -> &'u Route {
        let (Self::Drawn(route) | Self::Image(route)) = self;
        route
    }
}
