//! `boustro fmt`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::destination::Destination;
use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs};
use super::reporter::Reporter;
use super::search::{self, Wanted};
use super::{maze, registry};
use crate::diagnostic::{Code, Diagnostic, Findings, Report, Severity, Source, Span, decode};
use crate::driver::{Language, Module};
use crate::input::Input;
use crate::limits;

#[derive(clap::Args)]
// A maze has no formatter.
#[command(mut_args = |arg| if arg.get_help_heading() == Some(maze::HEADING) { arg.hide(true) } else { arg })]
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
    reading: ReadingArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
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
    verdict
}

/// What the formatter needs of a file. Its parse is larger, and is dropped first.
struct Formattable {
    language: &'static Language,
    source: Arc<Source>,
    /// What follows the `!` that ends the program, under `--bang`.
    input: Option<String>,
    /// The warning for leaving it alone, if formatting might destroy it.
    hazard: Option<Report>,
}

fn format_file(
    path: &Path,
    is_named: bool,
    args: &Args,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let old = inputs::open(path)?.into_bytes()?;
    // A pipe that was read has no place to write back to, so nothing can be lost.
    let is_in_place = path.is_file() && !inputs::is_dash(path);
    let input = Input::from_bytes(inputs::name_of(path), old.as_slice());
    let caution = (is_in_place && !args.force).then_some(is_named);
    let Some(file) = parse(input, caution, args, reporter)? else { return Ok(()) };
    let refuse =
        |code, message, help| Report::new(&file.source, [Diagnostic::new(code, message, help)]);
    let text = file.source.as_text().unwrap_or_default();
    let formatted = file.language.format(text).map(|mut formatted| {
        if let Some(input) = &file.input {
            formatted.truncate(formatted.trim_end().len());
            formatted += input;
        }
        formatted
    });
    let whole = || text.bytes().chain(file.input.iter().flat_map(|it| it.bytes()));
    let is_changed = formatted.as_ref().is_none_or(|it| !it.bytes().eq(whole()));
    if let Some(hazard) = file.hazard.as_ref().filter(|_| is_changed) {
        return args.reading.report_or_fail(hazard, reporter);
    }
    let formatted = formatted.ok_or_else(|| {
        let limit = limits::formatted_bytes(text.len()) >> 20;
        let message =
            format!("formatted, it would be larger than {limit} MiB, the limit for this file");
        refuse(Code::TOO_LARGE, message, "leave it as it is, or put `fmt: off` on its first line")
    })?;
    if args.check && is_changed {
        let shown = reporter.findings(&unformatted(&file.source, &formatted));
        return match shown.map_err(|error| Failure::writing(STDOUT, error)) {
            Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Reported),
            failed => failed,
        };
    }
    if args.check || (!is_changed && !inputs::is_dash(path)) {
        return Ok(());
    }
    let new = encode_like(&old, formatted).ok_or_else(|| {
        let message = "it is not valid UTF-16, so its bytes could not be kept".into();
        refuse(Code::NOT_APPLICABLE, message, "save it as UTF-8")
    })?;
    let destination =
        if is_in_place { Destination::File(path.into()) } else { Destination::Stdout };
    destination.write(|out| Ok(out.write_all(&new)?))
}

/// `caution` says whether the file was named, unless it is to be formatted regardless. There is no
/// result for a file whose errors come of its not being in the language at all.
fn parse(
    input: Input,
    caution: Option<bool>,
    args: &Args,
    reporter: &Reporter,
) -> Result<Option<Formattable>, Failure> {
    let parsed =
        registry().parse(input, &args.reading.reporting(Code::ASSUMED_LANGUAGE).options())?;
    let (language, source) = (parsed.language, Arc::clone(parsed.source()));
    let text = source.as_text().unwrap_or_default();
    let reason = caution.and_then(|is_named| parsed.unit.reason_not_to_format(text, is_named));
    let hazard = reason.map(|reason| {
        let (message, mut findings) = (format!("this file is left as it is: {reason}"), Findings::default());
        let help = "`--force` formats it all the same; `fmt: off` and `fmt: on` in comments protect a part";
        findings.add(Diagnostic::new(Code::LEFT_ALONE, message, help).with_severity(Severity::Warning));
        parsed.report(findings)
    });
    if let Some(hazard) = hazard.as_ref().filter(|_| parsed.findings.has_errors()) {
        return args.reading.report_or_fail(hazard, reporter).map(|()| None);
    }
    let module = Module::new(parsed)?;
    let warnings = args.reading.warnings(&module, inputs::Warnings::Reading);
    let refuse = |message: String, help| {
        Err(Report::new(&source, [Diagnostic::new(Code::NOT_APPLICABLE, message, help)]).into())
    };
    if language.formatter.is_none() {
        let help = "BF and flex have one; `boustro decompile FILE | boustro fmt -` formats the BF of any source";
        return refuse(format!("{} has no formatter", language.name()), help);
    } else if warnings.diagnostics().iter().any(|it| it.code() == Code::ASSUMED_LANGUAGE) {
        let message = "its name does not say that it is BF, so it is left as it is".into();
        return refuse(message, "if it is BF, pass `--from bf`");
    }
    args.reading.report_or_fail(&warnings, reporter)?;
    let input = module.input().map(|input| String::from_utf8_lossy(input).into_owned());
    Ok(Some(Formattable { language, source, input, hazard }))
}

fn unformatted(source: &Arc<Source>, formatted: &str) -> Report {
    let text = source.as_text().unwrap_or_default();
    let same = text.bytes().zip(formatted.bytes()).take_while(|(old, new)| old == new).count();
    let help = "run `boustro fmt` on it; only white space will change";
    let diagnostic = Diagnostic::new(Code::UNFORMATTED, "this file is not formatted", help)
        .with_label(Span::before(same as u32), "the first change is here");
    Report::new(source, [diagnostic])
}

/// `text` in the encoding of `original`, from which it differs only in white space. So its U+FFFDs
/// stand for the same bytes as there, in the same order.
fn encode_like(original: &[u8], text: String) -> Option<Vec<u8>> {
    const REPLACEMENT: &str = "\u{fffd}";
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        let encode =
            |text: &str| [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect();
        return (encode(&decode(original.into())) as Vec<u8> == original).then(|| encode(&text));
    } else if mark == 0 && !text.contains(REPLACEMENT) {
        return Some(text.into_bytes());
    }
    let mut replaced = original.utf8_chunks().flat_map(|chunk| {
        let invalid = Some(chunk.invalid()).filter(|it| !it.is_empty());
        chunk.valid().matches(REPLACEMENT).map(str::as_bytes).chain(invalid)
    });
    let mut bytes = original[..mark].to_vec();
    for part in text.split_inclusive(REPLACEMENT) {
        match part.strip_suffix(REPLACEMENT) {
            Some(before) => bytes.extend([before.as_bytes(), replaced.next()?].concat()),
            None => bytes.extend(part.bytes()),
        }
    }
    Some(bytes)
}
