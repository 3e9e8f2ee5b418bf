//! `boustro check`

use std::path::PathBuf;

use super::failure::{Failure, STDOUT};
use super::file_kind::FileKind;
use super::fix;
use super::inputs::{self, ReadingArgs};
use super::reporter::Reporter;
use super::search::{self, Wanted};
use crate::diagnostic::{Report, Severity};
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

    /// Apply the fixes that are safe, in place, and list the others; - is standard input and output
    #[arg(long)]
    fix: bool,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    args.reading.share();
    let (options, mut is_sound) =
        (ReadOptions { target: args.size, ..args.reading.options() }, true);
    // What comes from a pipe is fixed on standard output.
    let is_piped = |it: &PathBuf| inputs::is_dash(it) || FileKind::at(it) == FileKind::Stream;
    let has_stdout = !(args.fix && args.inputs.iter().any(is_piped));
    let show = |report: &Report| {
        let shown = match has_stdout {
            true => reporter.findings(report),
            false => {
                reporter.report(report);
                Ok(())
            }
        };
        match shown.map_err(|error| Failure::writing(STDOUT, error)) {
            // Carry on after a closed pipe, so that the exit status still covers every file.
            Ok(()) | Err(Failure::ClosedPipe) => Ok(!args.reading.is_fatal(report)),
            Err(failure) => Err(failure),
        }
    };
    for input in &args.inputs {
        let check = |path: PathBuf| match args.fix {
            true => fix::fix(&path, path == *input, (&args.reading, &options), reporter),
            false => {
                Ok((args.reading.parse(inputs::open(&path)?, &options)?.check(Severity::Hint), 0))
            }
        };
        for path in search::files(input, args.reading.from, Wanted::Sources) {
            let (report, applied) = match path.map_err(Failure::from).and_then(check) {
                Ok(checked) => checked,
                Err(Failure::Fault(error)) => (error.report().clone(), 0),
                Err(failure) => {
                    is_sound &= matches!(failure, Failure::ClosedPipe);
                    failure.show(reporter);
                    continue;
                }
            };
            is_sound &= show(&report)?;
            fix::summarise(&report, args.fix.then_some(applied), reporter);
        }
    }
    for report in args.reading.unused() {
        is_sound &= show(&report)?;
    }
    if is_sound { Ok(()) } else { Err(Failure::Reported) }
}
