//! `boustro check`

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Reporter;
use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::driver::Analysis;
use crate::front::Language;
use crate::input;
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
    reading: ReadingArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let (options, mut verdict) = (args.reading.options(), Ok(()));
    for path in args.inputs.iter().flat_map(|path| files(path, args.reading.from)) {
        let input = path.and_then(|path| inputs::open(&path));
        let report = input
            .map_or_else(|report| report, |input| Analysis::of(input, &options, args.size).report);
        if args.reading.refuses(&report) {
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

/// A file itself, or the sources under a folder in the order of their names.
fn files(path: &Path, language: Option<&Language>) -> Vec<Result<PathBuf, Report>> {
    if inputs::is_dash(path) || !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_source = |entry: &DirEntry| {
        let extension = input::extension(entry.path()).unwrap_or_default();
        let claims = |owner: &Language| match language {
            Some(language) => language.name() == owner.name(),
            None => owner.owns(&extension),
        };
        Language::for_extension(&extension).is_some_and(claims) && entry.path().is_file()
    };
    let unreadable = |error: walkdir::Error| {
        input::unreadable(&inputs::name_of(error.path().unwrap_or(path)), &error.into())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let sources = entries.filter(|entry| entry.as_ref().map_or(true, is_source));
    let mut files: Vec<_> =
        sources.map(|entry| entry.map(DirEntry::into_path).map_err(unreadable)).collect();
    if files.is_empty() {
        let help = "a folder is searched for `.bf`, `.b`, `.flex`, `.maze` and `.arrows` files; name any other file itself";
        let diagnostic = Diagnostic::new(Code::ReadFailed, "this folder holds no sources", help);
        files.push(Err(Report::about_file(&inputs::name_of(path), diagnostic)));
    }
    files
}
