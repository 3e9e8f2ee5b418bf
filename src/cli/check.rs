//! `boustro check`

use std::path::PathBuf;

use super::Reporter;
use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs};
use crate::diagnostic::{Error, Severity};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Source files or images; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    reading: ReadingArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let mut verdict = Ok(());
    for path in &args.inputs {
        let module = inputs::open(path).map_err(Error::from).and_then(|it| args.reading.read(it));
        let report = match module {
            Ok(module) => module.check(),
            Err(Error::Input(report)) => report,
            Err(other) => return Err(other.into()),
        };
        if report.has(Severity::Error) {
            verdict = Err(Failure::Reported);
        }
        match reporter.findings(&report).map_err(|error| Failure::writing(STDOUT, error)) {
            // The exit status speaks for every file, even when the reader stops early.
            Ok(()) | Err(Failure::ClosedPipe) => {}
            Err(failure) => return Err(failure),
        }
    }
    verdict
}
