//! `boustro check`

use std::path::PathBuf;

use super::Reporter;
use super::failure::{Failure, STDOUT};
use super::inputs::LanguageArgs;
use crate::diagnostic::Error;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Source files or images; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    language: LanguageArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let mut verdict = Ok(());
    for path in &args.inputs {
        let report = match args.language.read(path) {
            Ok(module) => module.warnings().clone(),
            Err(Error::Input(report)) => {
                verdict = Err(Failure::Reported);
                report
            }
            Err(other) => return Err(other.into()),
        };
        match reporter.findings(&report).map_err(|error| Failure::writing(STDOUT, error)) {
            // The exit status speaks for every file, even when the reader stops early.
            Ok(()) | Err(Failure::ClosedPipe) => {}
            Err(failure) => return Err(failure),
        }
    }
    verdict
}
