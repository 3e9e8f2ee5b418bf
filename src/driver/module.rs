//! A source that has been parsed with no errors.

use std::io::{Read, Write};
use std::ops::Deref;
use std::sync::Arc;

use super::{Form, Language, Parsed, Unit};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Report, Source, Span};
use crate::engine::debugger::{Session, Symbols};
use crate::engine::{self, RunOptions};
use crate::ir::Balanced;
use crate::seal::Note;

/// A source in any language that has been parsed with no errors, and so can be run or compiled.
#[derive(Debug)]
pub struct Module(Parsed);

impl Deref for Module {
    type Target = Parsed;

    fn deref(&self) -> &Parsed {
        &self.0
    }
}

impl Module {
    /// Accepts a parsed file, or fails with all the file's findings if any is an error.
    pub fn new(parsed: Parsed) -> Result<Self, Error> {
        Self::if_sound(parsed).map_err(|parsed| {
            let mut findings = parsed.findings.clone();
            parsed.unit.evaluator().inspect(|it| it.errors(&mut findings));
            parsed.report(findings).into()
        })
    }

    /// Accepts a parsed file, or gives it back if it has an error.
    pub(crate) fn if_sound(parsed: Parsed) -> Result<Self, Box<Parsed>> {
        if parsed.findings.has_errors() { Err(parsed.into()) } else { Ok(Self(parsed)) }
    }

    /// A module that was built in code, not parsed.
    pub(crate) fn built(
        language: &'static Language,
        source: &Arc<Source>,
        unit: impl Unit + 'static,
    ) -> Self {
        Self(Parsed::new(language, Arc::clone(source), unit, Findings::default()))
    }

    /// The module lowered to BF: a program that does what running the module does.
    pub fn program(&self) -> Result<Balanced, Error> {
        self.unit.program().map_err(|error| error.in_source(self.source()))
    }

    /// What kind of thing the source is.
    pub fn form(&self) -> Form<'_> {
        self.unit.form()
    }

    /// The module's note, if the module is a message or an image that proved to hold a whole note.
    pub fn note(&self) -> Option<Note> {
        match self.form() {
            Form::Note(payload) => Some(payload.note()),
            Form::Image(.., note) => note,
            _ => None,
        }
    }

    /// The warnings and hints that parsing found. The report is often empty.
    pub fn warnings(&self) -> Report {
        self.report(self.findings.clone())
    }

    /// Runs the module to its end. Any [input](Parsed::input) in the source replaces `input`.
    ///
    /// `input` is read ahead. `output` may get a byte at a time, so should be buffered. `output` is
    /// flushed before a read that may block, and at the end.
    pub fn run(
        &self,
        options: RunOptions,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<(), Error> {
        let mut own = self.input.as_deref();
        let input: &mut dyn Read = if let Some(own) = &mut own { own } else { &mut input };
        let outcome = match self.unit.evaluator() {
            Some(evaluator) => evaluator.run(input, &mut output),
            None => engine::run(&self.program()?, self.run_options(options)?, input, &mut output),
        };
        outcome.map_err(|error| error.in_source(self.source()))?;
        output.flush()?;
        self.check_runtime_errors()
    }

    /// Starts a debugging session, before the first command. Any [input](Parsed::input) that the
    /// source gives is the session's whole input.
    ///
    /// Fails for a language that does not run as BF, and for more than 16 Mi commands. A session
    /// has no use for the `engine` and the `timeout` of `options`.
    pub fn debug(&self, options: RunOptions) -> Result<Session, Error> {
        if self.unit.evaluator().is_some() {
            let message = format!("{} does not run as BF, so it has no steps", self.language.name);
            let help = "`boustro inspect` shows what it does";
            let diagnostic = Diagnostic::new(Code::NOT_APPLICABLE, message, help);
            return Err(Report::new(self.source(), [diagnostic]).into());
        }
        let mut session =
            Session::new(self.debug_program()?, self.source(), self.run_options(options)?)?;
        if let Some(input) = &self.input {
            session.give_input(input);
            session.end_input();
        }
        Ok(session)
    }

    pub(crate) fn run_options(&self, options: RunOptions) -> Result<RunOptions, Error> {
        self.language.run_options(options).map_err(|error| error.in_source(self.source()))
    }

    pub(crate) fn debug_program(&self) -> Result<(Balanced, Symbols), Error> {
        self.unit.debug_program().map_err(|error| error.in_source(self.source()))
    }

    /// Each mark, such as a `#` of BF, with the index of the next command.
    pub(crate) fn marks(&self) -> Vec<(usize, Span)> {
        let text = self.source().as_text().unwrap_or_default();
        self.assistant().map(|it| it.marks(text)).unwrap_or_default()
    }

    /// Fails with the errors that a run is sure to meet.
    pub(crate) fn check_runtime_errors(&self) -> Result<(), Error> {
        let mut findings = Findings::default();
        self.unit.evaluator().inspect(|it| it.errors(&mut findings));
        if findings.has_errors() { Err(self.report(findings).into()) } else { Ok(()) }
    }
}
