//! A checked source, and all that can be done with it.

use std::fmt;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::pipeline::Pipeline;
use super::subject::{self, Run, Subject};
use super::{CompileOptions, Summary, dialect};
use crate::back::{Backend, Job};
use crate::diagnostic::{Error, Findings, Report, Severity, Source};
use crate::engine::RunOptions;
use crate::front::{Language, Parsed, ReadOptions};
use crate::input::Input;

/// A source in any language that has been read and found sound.
pub struct Module {
    pub(super) language: &'static Language,
    pub(super) source: Arc<Source>,
    pub(super) subject: Box<dyn Subject>,
    /// What reading it found. None of it is an error.
    findings: Findings,
    allowed: Vec<&'static str>,
}

impl Module {
    /// Reads an input in the language that its content or its name suggests.
    pub fn read(input: Input) -> Result<Self, Error> {
        Self::read_with(input, &ReadOptions::default())
    }

    /// Reads an input as `options` say.
    pub fn read_with(input: Input, options: &ReadOptions) -> Result<Self, Error> {
        let (language, parsed) = Language::read(input, options)?;
        Ok(Self::new(language, parsed, options)?)
    }

    pub(super) fn new(
        language: &'static Language,
        parsed: Parsed,
        options: &ReadOptions,
    ) -> Result<Self, Report> {
        let (language, Parsed { source, form, mut findings }) = dialect::settle(language, parsed);
        match subject::of(form, &mut findings) {
            Some(subject) if !findings.has_errors() => Ok(Self {
                language,
                source,
                subject,
                findings,
                allowed: options.allow.iter().map(|it| it.name()).collect(),
            }),
            partial => {
                partial.inspect(|subject| subject.faults(&mut findings));
                Err(findings.into_report(
                    &source,
                    &options.allow.iter().map(|it| it.name()).collect::<Vec<_>>(),
                ))
            }
        }
    }

    /// The language that it was read in.
    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// What reading it found, which did not stop it. Often nothing.
    pub fn warnings(&self) -> Report {
        self.report(self.findings.clone())
    }

    /// All that can be found without running it: the warnings, the errors that a run would meet,
    /// and lints that are no milder than `mildest`.
    pub fn check(&self, mildest: Severity) -> Report {
        self.report(self.examine(mildest))
    }

    pub(super) fn examine(&self, mildest: Severity) -> Findings {
        let mut findings = self.findings.clone();
        self.subject.faults(&mut findings);
        if let Some(text) = self.source.as_text() {
            self.subject.lint(text, &mut findings);
        }
        findings.drop_milder_than(mildest);
        findings
    }

    pub(super) fn report(&self, findings: Findings) -> Report {
        findings.into_report(&self.source, &self.allowed)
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
        self.subject.run(Run {
            options,
            input: &mut input,
            output: &mut output,
            source: &self.source,
        })?;
        output.flush()?;
        Ok(self.faultless()?)
    }

    /// Has `backend` write it to `out`.
    ///
    /// A program that does not fit is refused before anything is written. A damaged carrier may
    /// be found only on the way, so after an error what `out` holds should be thrown away.
    pub fn compile(
        &self,
        backend: &dyn Backend,
        options: impl Into<CompileOptions>,
        mut out: impl Write,
    ) -> Result<Summary, Error> {
        self.faultless()?;
        let pipeline = Pipeline::new(self, options.into());
        let change = backend.emit(Job(&pipeline), &mut out)?.change;
        out.flush()?;
        Ok(Summary { change, ..pipeline.summary() })
    }

    /// Fails with the faults that a run is sure to meet.
    pub(crate) fn faultless(&self) -> Result<(), Report> {
        let mut faults = Findings::default();
        self.subject.faults(&mut faults);
        let report = faults.into_report(&self.source, &[]);
        if report.has(Severity::Error) { Err(report) } else { Ok(()) }
    }

    /// Whether it is drawn as itself, and not as the layout of a program.
    pub(crate) fn has_own_drawing(&self) -> bool {
        self.subject.drawing().is_some()
    }

    pub(crate) fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        self.subject.describe(out)
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module")
            .field("source", &self.source)
            .field("language", &self.language.name())
            .finish_non_exhaustive()
    }
}
