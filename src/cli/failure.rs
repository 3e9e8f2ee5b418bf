//! How a command ends when it does not succeed.

use std::io;
use std::process::ExitCode;

use super::reporter::Reporter;
use crate::diagnostic::{Error, Report, Source};
use crate::wording::printable;

pub(super) const STDOUT: &str = "<stdout>";

pub(super) enum Failure {
    /// The command line asks for something that cannot be done.
    Usage { message: String, tip: String },
    /// Errors that have yet to be shown.
    Fault(Error),
    /// Faults that are already shown.
    Reported,
    /// The reader closed the pipe, as `head` does. A closed pipe counts as success.
    ClosedPipe,
}

impl Failure {
    pub(super) fn usage(message: impl Into<String>, tip: impl Into<String>) -> Self {
        Self::Usage { message: message.into(), tip: tip.into() }
    }

    /// The failure of a job whose output goes to the file `name`.
    pub(super) fn writing(name: &str, error: impl Into<Error>) -> Self {
        let error = error.into();
        match error.of_writer().map(io::Error::kind) {
            None => Self::Fault(error),
            Some(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            Some(_) => {
                Report::new(&Source::empty(name), error.report().diagnostics().to_vec()).into()
            }
        }
    }

    pub(super) fn show(self, reporter: &Reporter) -> ExitCode {
        match self {
            Self::Usage { message, tip } => {
                // In the shape of clap's own errors.
                reporter.say(format_args!(
                    "error: {}\n\n  tip: {}\n",
                    printable(&message),
                    printable(&tip)
                ));
                ExitCode::from(2)
            }
            Self::Fault(error) => {
                reporter.report(error.report());
                ExitCode::FAILURE
            }
            Self::Reported => ExitCode::FAILURE,
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Fault(report.into())
    }
}

/// Output goes to standard output unless a command says otherwise.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::writing(STDOUT, error)
    }
}
