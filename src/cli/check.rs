//! `boustro check`

use std::path::PathBuf;

use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs};
use super::reporter::Reporter;
use super::search::{self, Wanted};
use crate::diagnostic::Severity;
use crate::driver::ReadOptions;
use crate::ir::Size;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Source files, images or folders of sources; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Report where a program outgrows a serpentine of this size
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    args.reading.share();
    let (options, mut verdict) =
        (ReadOptions { target: args.size, ..args.reading.options() }, Ok(()));
    let check = |path: PathBuf| {
        Ok(args.reading.parse(inputs::open(&path)?, &options)?.check(Severity::Hint))
    };
    let paths =
        args.inputs.iter().flat_map(|path| search::files(path, args.reading.from, Wanted::Sources));
    let reports =
        paths.map(|path| path.and_then(check).unwrap_or_else(|error| error.report().clone()));
    for report in reports.chain(std::iter::once_with(|| args.reading.unused()).flatten()) {
        if args.reading.is_fatal(&report) {
            verdict = Err(Failure::Reported);
        }
        match reporter.findings(&report).map_err(|error| Failure::writing(STDOUT, error)) {
            // Carry on after a closed pipe, so that the exit status still covers every file.
            Ok(()) | Err(Failure::ClosedPipe) => {}
            Err(failure) => return Err(failure),
        }
    }
    verdict
}
