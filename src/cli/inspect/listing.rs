//! A line for each of several files.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use textwrap::core::display_width;

use super::facts::{describe_note, input_use, unprinted_texts};
use crate::cli::destination::Destination;
use crate::cli::failure::Failure;
use crate::cli::file_kind::FileKind;
use crate::cli::inputs::{self, ReadingArgs, Warnings};
use crate::cli::registry;
use crate::cli::reporter::Reporter;
use crate::cli::search::{self, Wanted};
use crate::diagnostic::{Code, Error, Report, Severity, Source, decode};
use crate::driver::{Form, Module};
use crate::picture;
use crate::registry::SAMPLE;
use crate::trial::{self, Opening, quoted};
use crate::wording::{pluralised, printable};

pub(super) fn main(
    paths: &[PathBuf],
    reading: &ReadingArgs,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let files = paths.iter().flat_map(|it| search::files(it, reading.from, Wanted::Everything));
    let name_of = |file: &Result<PathBuf, Error>| match file {
        Ok(path) => inputs::name_of(path),
        Err(error) => error.report().file.name.to_owned(),
    };
    let files: Vec<_> = files.map(|file| (name_of(&file), file)).collect();
    let width = |name: &str| display_width(&printable(name));
    let widest = files.iter().map(|(name, _)| width(name)).max().unwrap_or(0);

    let (named, mut verdict) = (FxHashSet::from_iter(paths), Ok(()));
    for (name, file) in files {
        let read = file.clone().and_then(|path| describe(&path, named.contains(&path), reading));
        let (facts, report) =
            read.unwrap_or_else(|error| ("failed".into(), error.report().clone()));
        // Most files hold no program, and that is an answer, not a fault.
        let has_program = report.diagnostics().iter().all(|it| it.code != Code::NO_PROGRAM);
        let facts = match file {
            Ok(path) if !has_program => format!("{} with no program", kind_of(&path)),
            _ => facts,
        };
        let padding = " ".repeat(widest - width(&name));
        let line = format!("{}{padding}  {facts}  {}", printable(&name), codes(&report).join(", "));
        // Each line is written at once, because a folder of photos takes a while.
        Destination::Stdout.write(|out| Ok(writeln!(out, "{}", line.trim_end())?))?;
        if has_program && reading.is_fatal(&report) {
            reporter.report(&report);
            verdict = Err(Failure::Reported);
        }
    }
    reading.finish(reporter).and(verdict)
}

/// The columns after a file's name, and its warnings.
fn describe(path: &Path, is_named: bool, reading: &ReadingArgs) -> Result<(String, Report), Error> {
    // Opening a pipe or a device that was only found in a folder could wait for ever.
    if !is_named && matches!(FileKind::at(path), FileKind::Stream | FileKind::Folder) {
        return Ok(("not a plain file, so not read".into(), Report::new(&Source::empty(""), [])));
    }
    let (module, warnings) = reading.module(inputs::open(path)?, Warnings::Reading)?;
    module.check_runtime_errors()?;
    let (extent, content) = match module.form() {
        Form::Drawing(drawing) => (format!("{} cells", drawing.size()), String::new()),
        _ => {
            let program = module.program()?;
            let content = module.note().map_or_else(|| input_use(&program).into(), describe_note);
            (pluralised(program.ops().len() as u64, "command"), content)
        }
    };
    let language = module.language.name;
    let widest = registry().languages().iter().map(|it| it.name.len()).max().unwrap_or(0);
    // There is room for the longest program that the limits allow.
    Ok((format!("{language:widest$} {extent:>20}  {content:14}  {}", says(&module)), warnings))
}

/// The start of what a short run with no input prints, or else of what the program keeps back.
fn says(module: &Module) -> String {
    const STEPS: u64 = 1 << 27;
    const CHARACTERS: usize = 40;
    if module.note().is_some_and(|note| note.is_encrypted) {
        return String::new();
    }
    let mut opening = Opening::new();
    let has_ended = module.run(trial::options(STEPS), io::empty(), &mut opening.0).is_ok();
    match opening.bytes() {
        [] if !has_ended => "prints nothing in a short run".into(),
        [] if unprinted_texts(module).is_empty() => "prints nothing".into(),
        [] => "prints nothing, but holds a text".into(),
        bytes => format!("prints {}", quoted(bytes, CHARACTERS)),
    }
}

/// What a file with no program is.
fn kind_of(path: &Path) -> &'static str {
    match inputs::open(path).and_then(|mut input| input.first(SAMPLE)).unwrap_or_default() {
        head if picture::has_signature(&head) => "an image",
        head if decode(head.clone()).0.contains('\0') => "binary data",
        _ => "a text",
    }
}

/// The codes of the report's errors and warnings, once each.
fn codes(report: &Report) -> Vec<&'static str> {
    let mut codes = Vec::new();
    for found in report.diagnostics() {
        let is_shown = found.severity != Severity::Hint && found.code != Code::NO_PROGRAM;
        if is_shown && !codes.contains(&found.code.0) {
            codes.push(found.code.0);
        }
    }
    codes
}
