//! `boustro fmt`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::choice;
use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs};
use super::reporter::Reporter;
use super::rewrite::{self, NOT_UTF8, Original};
use super::search::{self, Wanted};
use crate::diagnostic::{Code, Diagnostic, Error, Report, Source, Span};
use crate::driver::{Module, Parsed};
use crate::limits;

#[derive(clap::Args)]
#[command(mut_arg("from", |arg| arg.value_parser(choice::languages(|it| it.formatter.is_some()))))]
pub(super) struct Args {
    /// Source files or folders of them, to change in place; - is standard input and output
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Change nothing, and fail if any file is not formatted
    #[arg(long)]
    check: bool,

    /// Also format what is otherwise left alone, such as a picture drawn in commands
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    args.reading.share();
    let mut verdict = Ok(());
    for input in &args.inputs {
        for path in search::files(input, args.reading.from, Wanted::Formattable) {
            let format = |path: PathBuf| format_file(&path, path == *input, &args, reporter);
            match path.map_err(Failure::from).and_then(format) {
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => {
                    failure.show(reporter);
                    verdict = Err(Failure::Reported);
                }
            }
        }
    }
    args.reading.finish(reporter).and(verdict)
}

fn format_file(
    path: &Path,
    is_named: bool,
    args: &Args,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let file = Original::read(path)?;
    let parsed = args.reading.parse(file.input(), &args.reading.options())?;
    let source = Arc::clone(parsed.source());
    let leave_alone = |why| file.leave_alone(why, &args.reading, reporter);
    let hazard = (file.is_in_place() && !args.force)
        .then(|| parsed.reason_not_to_format(is_named))
        .flatten();
    let force =
        "`--force` formats it all the same; `fmt: off` and `fmt: on` in comments protect a part";
    // Such a file has errors because it is not in the language at all.
    if let Some(reason) = hazard.filter(|_| parsed.findings.has_errors()) {
        return leave_alone((reason, force));
    }
    let formatted = accept(parsed, args, reporter)?.format_regardless();
    let text = source.as_text().unwrap_or_default();
    let is_changed = formatted.as_deref() != Some(text);
    if let Some(reason) = hazard.filter(|_| is_changed) {
        return leave_alone((reason, force));
    }
    let formatted = formatted.ok_or_else(|| {
        let limit = limits::formatted_bytes(text.len()) >> 20;
        let message =
            format!("formatted, it would be larger than {limit} MiB, the limit for this file");
        let help = "leave it as it is, or put `fmt: off` on its first line";
        Error::about_file(&source.name, Diagnostic::new(Code::TOO_LARGE, message, help))
    })?;
    let new = match file.around(text) {
        _ if !is_changed => None,
        Some([mark, input]) => Some([mark, formatted.as_bytes(), input]),
        None => leave_alone(NOT_UTF8).map(|()| None)?,
    };
    if args.check && new.is_some() {
        let shown = reporter.findings(&unformatted(&source, &formatted));
        return match shown.map_err(|error| Failure::writing(STDOUT, error)) {
            Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Reported),
            failed => failed,
        };
    }
    if args.check || (new.is_none() && file.is_in_place()) {
        return Ok(());
    }
    file.write(&new.unwrap_or([&file.bytes, &[], &[]]))
}

/// Shows the warnings of a file, and fails unless it may be formatted.
fn accept(parsed: Parsed, args: &Args, reporter: &Reporter) -> Result<Module, Failure> {
    let module = Module::new(parsed)?;
    let warnings = args.reading.warnings(&module, inputs::Warnings::Reading);
    let name = module.language.name;
    let (message, help) = if module.language.formatter.is_none() {
        let help = "`boustro decompile FILE | boustro fmt -` formats the BF of any source";
        (format!("{name} has no formatter"), help.into())
    } else if rewrite::is_misnamed(&module, &args.reading) {
        let message = format!("its name does not say that it is {name}, so it is left as it is");
        (message, format!("if it is, pass `--from {name}`"))
    } else {
        return args.reading.report_or_fail(&warnings, reporter).map(|()| module);
    };
    Err(Report::new(module.source(), [Diagnostic::new(Code::NOT_APPLICABLE, message, help)]).into())
}

fn unformatted(source: &Arc<Source>, formatted: &str) -> Report {
    let text = source.as_text().unwrap_or_default();
    let same = text.bytes().zip(formatted.bytes()).take_while(|(old, new)| old == new).count();
    let help = "run `boustro fmt` on it; only white space will change";
    let diagnostic = Diagnostic::new(Code::UNFORMATTED, "this file is not formatted", help)
        .with_label(Span::before(same as u32), "the first change is here");
    Report::new(source, [diagnostic])
}
