//! A source that has been parsed with no errors.

use std::io::{Read, Write};
use std::sync::Arc;

use super::{Language, Parsed, Unit};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Report, Severity, Source, Span};
use crate::engine::RunOptions;
use crate::engine::debugger::Session;
use crate::ir::Balanced;
use crate::seal::Note;

/// A source in any language that has been parsed with no errors, and so can be run or compiled.
#[derive(Debug)]
pub struct Module(pub(super) Parsed);

impl Module {
    /// Accepts a parsed file, or fails with all its findings if any is an error.
    pub fn new(parsed: Parsed) -> Result<Self, Error> {
        if parsed.findings.has_errors() {
            let mut findings = parsed.findings.clone();
            parsed.unit.runtime_errors(&mut findings);
            return Err(parsed.report(findings).into());
        }
        Ok(Self(parsed))
    }

    /// A module that was built and not parsed.
    pub(crate) fn from_unit(
        language: &'static Language,
        source: &Arc<Source>,
        unit: impl Unit + 'static,
    ) -> Self {
        Self(Parsed::new(language, Arc::clone(source), unit, Findings::default()))
    }

    /// The language that it was read in.
    pub fn language(&self) -> &'static Language {
        self.0.language
    }

    /// The file that its spans count in.
    pub fn source(&self) -> &Arc<Source> {
        &self.0.source
    }

    pub(crate) fn unit(&self) -> &dyn Unit {
        &*self.0.unit
    }

    /// BF that does what running it does.
    pub fn program(&self) -> Result<Balanced, Error> {
        self.unit().program().map_err(|error| error.in_source(self.source()))
    }

    /// The input that its source gives, to pass to [`run`](Self::run). BF has one if it was read with
    /// [`bang`](crate::ReadOptions::bang) and has such a `!`.
    pub fn input(&self) -> Option<&[u8]> {
        self.unit().input()
    }

    /// The note that it is: a message, or an image whose program has proved to be a whole note.
    pub fn note(&self) -> Option<Note> {
        self.unit().note()
    }

    /// Its text with the white space in order, as [`Parsed::format`] gives it.
    pub fn format(&self) -> Option<String> {
        self.0.format()
    }

    /// What reading it found, which did not stop it. Often nothing.
    pub fn warnings(&self) -> Report {
        self.0.report(self.0.findings.clone())
    }

    /// All that can be found without running it: the warnings, the errors that a run would meet,
    /// and lints that are no milder than `mildest`.
    pub fn check(&self, mildest: Severity) -> Report {
        self.0.check(mildest)
    }

    /// Runs it to its end.
    ///
    /// `input` is read ahead. `output` may get a byte at a time, so give it a buffer; it is flushed
    /// before a read that may block, and at the end.
    pub fn run(
        &self,
        options: RunOptions,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<(), Error> {
        let outcome = self.unit().run(options, &mut input, &mut output);
        outcome.map_err(|error| error.in_source(self.source()))?;
        output.flush()?;
        Ok(self.check_runtime_errors()?)
    }

    /// Starts a debugging session, before the first command. Any [input](Self::input) that the
    /// source gives is all its input.
    ///
    /// Fails for a language that does not run as BF, and for more than 16 Mi commands. A session
    /// has no use for the `engine` and the `timeout` of `options`.
    pub fn debug(&self, options: RunOptions) -> Result<Session, Error> {
        if self.unit().ignores_run_options() {
            let message =
                format!("{} does not run as BF, so it has no steps", self.language().name());
            let help = "`boustro inspect` shows what it does";
            let diagnostic = Diagnostic::new(Code::NOT_APPLICABLE, message, help);
            return Err(Report::new(self.source(), [diagnostic]).into());
        }
        let mut session = Session::new(&self.program()?, self.source(), options)?;
        if let Some(input) = self.input() {
            session.give_input(input);
            session.end_input();
        }
        Ok(session)
    }

    /// Each `#` of BF source, with the index of the command that follows it.
    pub fn marks(&self) -> Vec<(usize, Span)> {
        self.unit().marks(self.source().as_text().unwrap_or_default())
    }

    /// Fails with the errors that a run is sure to meet.
    pub(crate) fn check_runtime_errors(&self) -> Result<(), Error> {
        let mut findings = Findings::default();
        self.unit().runtime_errors(&mut findings);
        if findings.has_errors() { Err(self.0.report(findings).into()) } else { Ok(()) }
    }
}
