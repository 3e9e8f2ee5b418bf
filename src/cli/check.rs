//! `boustro check`

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs};
use super::registry;
use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic, Report, Severity};
use crate::driver::{Language, ReadOptions};
use crate::input;
use crate::ir::Size;
use crate::wording::listed;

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
    let (options, mut verdict) =
        (ReadOptions { target: args.size, ..args.reading.options() }, Ok(()));
    for path in args.inputs.iter().flat_map(|path| files(path, args.reading.from)) {
        let report = path.and_then(|path| check(&path, &options)).unwrap_or_else(|report| report);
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

fn check(path: &Path, options: &ReadOptions) -> Result<Report, Report> {
    let parsed = registry().parse(inputs::open(path)?, options);
    Ok(parsed.map_err(|error| error.into_report(&inputs::name_of(path)))?.check(Severity::Hint))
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
            None => owner.extensions.contains(&extension.as_str()),
        };
        registry().language_for(&extension).is_some_and(claims) && entry.path().is_file()
    };
    let unreadable = |error: walkdir::Error| {
        input::unreadable(&inputs::name_of(error.path().unwrap_or(path)), &error.into())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let sources = entries.filter(|entry| entry.as_ref().map_or(true, is_source));
    let mut files: Vec<_> =
        sources.map(|entry| entry.map(DirEntry::into_path).map_err(unreadable)).collect();
    if files.is_empty() {
        let searched = match language {
            Some(language) => [language.extensions, language.shared_extensions].concat(),
            None => registry().languages().iter().flat_map(|it| it.extensions).copied().collect(),
        };
        let searched: Vec<_> = searched.iter().map(|extension| format!("`.{extension}`")).collect();
        let help = match searched.as_slice() {
            [] => "this language has no extension to search for; name each file itself".into(),
            _ => format!(
                "a folder is searched for {} files; name any other file itself",
                listed(&searched)
            ),
        };
        let diagnostic = Diagnostic::new(Code::ReadFailed, "this folder holds no sources", help);
        files.push(Err(Report::about_file(&inputs::name_of(path), diagnostic)));
    }
    files
}
