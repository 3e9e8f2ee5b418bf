//! The error of every fallible job in the library.

use std::fmt::Display;
use std::io;
use std::sync::Arc;

use miette::{LabeledSpan, SourceCode};

use super::{Code, Diagnostic, Report, Source};

/// The placeholder file name of an error made from a bare [`Diagnostic`], until the driver supplies
/// the source.
const UNKNOWN_SOURCE: &str = "<source>";

/// Why a job failed. Returned through `miette::Result`, it prints as a labelled report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault in an input or in the running program.
    #[error(transparent)]
    Input(#[from] Report),
    /// The writer failed. Only its owner knows its name, and whether a closed pipe matters.
    #[error("cannot write the output")]
    Write(#[from] io::Error),
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Report::about_file(UNKNOWN_SOURCE, diagnostic).into()
    }
}

impl Error {
    /// Says which source an error is about, if it was made from a bare [`Diagnostic`]. A
    /// [`Module`](crate::Module) does this for the stages that it runs.
    pub fn in_source(self, source: &Arc<Source>) -> Self {
        match self.report() {
            Some(report) if report.file().name() == UNKNOWN_SOURCE => {
                Report::new(source, report.diagnostics().to_vec()).into()
            }
            _ => self,
        }
    }

    /// `output` is the name of the file that was being written.
    pub(crate) fn into_report(self, output: &str) -> Report {
        match self {
            Self::Input(report) => report,
            Self::Write(error) => {
                let message = format!("writing failed: {error}");
                Report::about_file(
                    output,
                    Diagnostic::new(Code::WriteFailed, message, help(&error)),
                )
            }
        }
    }

    fn report(&self) -> Option<&Report> {
        if let Self::Input(report) = self { Some(report) } else { None }
    }
}

fn help(error: &io::Error) -> &'static str {
    use io::ErrorKind::{FileTooLarge, IsADirectory, NotFound, QuotaExceeded, StorageFull};
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some space, or write somewhere else",
        NotFound => "create its folder first",
        IsADirectory => "name a file inside this folder",
        _ => "check that you may write there, or write somewhere else",
    }
}

impl miette::Diagnostic for Error {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        match self {
            Self::Input(report) => report.code(),
            Self::Write(_) => Some(Box::new(Code::WriteFailed.name())),
        }
    }

    fn severity(&self) -> Option<miette::Severity> {
        self.report()?.severity()
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        match self {
            Self::Input(report) => report.help(),
            Self::Write(error) => Some(Box::new(help(error))),
        }
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.report()?.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.report()?.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        self.report()?.related()
    }
}
