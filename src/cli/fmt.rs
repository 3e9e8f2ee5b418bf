//! `boustro fmt`

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::destination::Destination;
use super::failure::{Failure, STDOUT};
use super::inputs::{self, ReadingArgs, Warnings};
use super::maze;
use super::reporter::Reporter;
use super::search::{self, Wanted};
use crate::diagnostic::{Code, Diagnostic, Report, Span, decode};
use crate::driver::Module;
use crate::input::Input;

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

    #[command(flatten)]
    reading: ReadingArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let mut verdict = Ok(());
    for path in
        args.inputs.iter().flat_map(|it| search::files(it, args.reading.from, Wanted::Formattable))
    {
        match path.map_err(Failure::from).and_then(|path| format_file(&path, &args, reporter)) {
            Ok(()) | Err(Failure::ClosedPipe) => {}
            Err(failure) => {
                failure.show(reporter);
                verdict = Err(Failure::Reported);
            }
        }
    }
    verdict
}

fn format_file(path: &Path, args: &Args, reporter: &Reporter) -> Result<(), Failure> {
    let old = inputs::open(path)?.into_bytes()?;
    let input = Input::from_bytes(inputs::name_of(path), old.as_slice());
    let (module, warnings) =
        args.reading.reporting(Code::AssumedLanguage).parse(input, Warnings::Reading)?;
    let refuse = |message: String, help| {
        Report::new(module.source(), [Diagnostic::new(Code::NotApplicable, message, help)])
    };
    if warnings.diagnostics().iter().any(|it| it.code() == Code::AssumedLanguage)
        && module.source().as_text().is_some()
    {
        let message = "its name does not say that it is BF, so it is left as it is".into();
        return Err(refuse(message, "if it is BF, pass `--from bf`").into());
    }
    let text = module.format().ok_or_else(|| {
        let help = "BF and flex have one; `boustro decompile FILE | boustro fmt -` formats the BF of any source";
        refuse(format!("{} has no formatter", module.language().name()), help)
    })?;
    args.reading.report_or_fail(&warnings, reporter)?;
    // What follows `!` is data.
    let whole = match module.input() {
        Some(input) => text.trim_end().to_owned() + &String::from_utf8_lossy(input),
        None => text,
    };
    let new = encode_like(&old, &whole).ok_or_else(|| {
        refuse("it is not valid UTF-16, so its bytes could not be kept".into(), "save it as UTF-8")
    })?;
    if args.check && new != old {
        let shown = reporter.findings(&unformatted(&module, &whole));
        return match shown.map_err(|error| Failure::writing(STDOUT, error)) {
            Ok(()) | Err(Failure::ClosedPipe) => Err(Failure::Reported),
            failed => failed,
        };
    }
    if args.check || (new == old && !inputs::is_dash(path)) {
        return Ok(());
    }
    // A pipe that was read has no place to write back to.
    let destination = if path.is_file() && !inputs::is_dash(path) {
        Destination::File(path.into())
    } else {
        Destination::Stdout
    };
    destination.write(|out| Ok(out.write_all(&new)?))
}

fn unformatted(module: &Module, formatted: &str) -> Report {
    let text = module.source().as_text().unwrap_or_default();
    let same = text.bytes().zip(formatted.bytes()).take_while(|(old, new)| old == new).count();
    let help = "run `boustro fmt` on it; only white space will change";
    let diagnostic = Diagnostic::new(Code::Unformatted, "this file is not formatted", help)
        .with_label(Span::before(same as u32), "the first change is here");
    Report::new(module.source(), [diagnostic])
}

/// `text` in the encoding of `original`, from which it differs only in white space. So its U+FFFDs
/// stand for the same bytes as there, in the same order.
fn encode_like(original: &[u8], text: &str) -> Option<Vec<u8>> {
    const REPLACEMENT: &str = "\u{fffd}";
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        let encode =
            |text: &str| [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect();
        return (encode(&decode(original.into())) as Vec<u8> == original).then(|| encode(text));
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
