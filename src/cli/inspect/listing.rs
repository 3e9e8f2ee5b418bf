//! A line for each of several files.

use std::path::{Path, PathBuf};

use textwrap::core::display_width;

use super::facts::{describe_note, input_use};
use crate::cli::destination::Destination;
use crate::cli::failure::Failure;
use crate::cli::inputs::{self, ReadingArgs, Warnings};
use crate::cli::registry;
use crate::cli::reporter::Reporter;
use crate::cli::search::{self, Wanted};
use crate::diagnostic::{Code, Error, Report, Severity};
use crate::driver::Form;
use crate::wording::{pluralised, printable};

pub(super) fn main(
    paths: &[PathBuf],
    reading: &ReadingArgs,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let files =
        paths.iter().flat_map(|it| search::files(it, reading.from, Wanted::SourcesAndImages));
    let name_of = |file: &Result<PathBuf, Error>| match file {
        Ok(path) => inputs::name_of(path),
        Err(error) => error.report().file.name.to_owned(),
    };
    let files: Vec<_> = files.map(|file| (name_of(&file), file)).collect();
    let width = |name: &str| display_width(&printable(name));
    let widest = files.iter().map(|(name, _)| width(name)).max().unwrap_or(0);

    let mut verdict = Ok(());
    for (name, file) in files {
        let read = file.and_then(|path| describe(&path, reading));
        let (facts, report) =
            read.unwrap_or_else(|error| ("failed".into(), error.report().clone()));
        // Most pictures hold no program, and that is an answer, not a fault.
        let has_program = report.diagnostics().iter().all(|it| it.code != Code::NO_PROGRAM);
        let facts = if has_program { facts.as_str() } else { "no program" };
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
fn describe(path: &Path, reading: &ReadingArgs) -> Result<(String, Report), Error> {
    let (module, warnings) = reading.module(inputs::open(path)?, Warnings::Reading)?;
    module.check_runtime_errors()?;
    let (extent, content) = match module.unit.form() {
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
    Ok((format!("{language:widest$} {extent:>20}  {content:14}"), warnings))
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
