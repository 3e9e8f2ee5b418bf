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
        if let Err(error) = reporter.findings(&report) {
            return match Failure::writing(STDOUT, error) {
                // A reader that stops early must not turn a failed check into a success.
                Failure::ClosedPipe => verdict,
                failure => Err(failure),
            };
        }
    }
    verdict
}
