//! `boustro compile`

mod batch;
mod earlier;
mod fingerprint;
mod summary;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::declared::DeclaredArgs;
use super::destination::Destination;
use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Warnings};
use super::layout::LayoutArgs;
use super::passphrase::{PassphraseArgs, Purpose};
use super::reporter::Reporter;
use super::target::Target;
use super::{choice, registry};
use crate::driver::{Backend, Canvas, CompileOptions, Form, Medium};
use crate::input::{self, Input};
use crate::picture::{Compression, ImageFormat};
use crate::wording::printable;

const MESSAGE: &str = "<message>";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
#[command(mut_args = super::only_in_long_help(&[
    "passphrase-file", "out-dir", "compression", "force", "shrink", "allow", "deny-warnings", "format",
]))]
pub(super) struct Args {
    /// A source file or an image; - is standard input
    ///
    /// Several inputs need --out-dir.
    #[arg(group = "what", value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Hide this text as a note
    ///
    /// No newline is added. The shell's history and other users of this computer can see an
    /// argument, so give a secret on standard input, with `--message-file -`.
    #[arg(
        long,
        group = "what",
        value_name = "TEXT",
        conflicts_with = "from",
        allow_hyphen_values = true
    )]
    message: Option<OsString>,

    /// Hide this file as a note, whatever its bytes
    #[arg(long, group = "what", value_name = "FILE", conflicts_with = "from")]
    message_file: Option<PathBuf>,

    /// Encrypt the note; `run --decrypt` opens it
    ///
    /// The passphrase is asked for twice on the terminal. Anyone can still see that the picture
    /// holds a note, and how long it is.
    #[arg(id = "cipher", long = "encrypt")]
    encrypt: bool,

    #[command(flatten)]
    passphrase: PassphraseArgs,

    /// Where to write; - is standard output [default: the input's name with .png, or standard
    /// output for text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write each input's output into this folder, under the input's name
    ///
    /// The inputs are compiled in parallel, and one that fails does not stop the rest.
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["output", "message", "message_file"])]
    out_dir: Option<PathBuf>,

    /// What to write [default: what the output's name suggests, or an image]
    #[arg(long, value_name = "BACKEND", value_parser = choice::backends(), ignore_case = true)]
    emit: Option<&'static dyn Backend>,

    /// How hard to compress a PNG [default: as suits the picture]
    #[arg(long, value_name = "EFFORT", value_parser = choice::compressions(), ignore_case = true)]
    compression: Option<Compression>,

    /// Let the output replace any file, even the input or the carrier
    #[arg(long)]
    force: bool,

    /// Leave out the closing summary and the progress
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    layout: LayoutArgs,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,

    // Last, so that a clash with any other flag is found.
    #[command(flatten)]
    backend_options: DeclaredArgs<dyn Backend>,
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    match args.inputs.first() {
        None => args.reading.from = registry().language("message"),
        Some(path) if args.encrypt => {
            return Err(Failure::usage(
                "`--encrypt` is for a note, but a file that is named by itself is read as a program",
                format!("to hide the file as it is, write `--message-file {}`", path.display()),
            ));
        }
        Some(_) => {}
    }
    let named = args.output.as_deref().and_then(input::extension);
    args.backend_options.check(args.emit.or_else(|| registry().backend_for(&named?)))?;
    match (args.out_dir.take(), args.inputs.as_slice()) {
        (Some(folder), _) => batch::main(args, &folder, reporter),
        (None, [_, _, ..]) => Err(Failure::usage(
            "several inputs need a folder for their outputs",
            "add `--out-dir FOLDER`; to hide a program in a picture, put `--carrier` before the picture",
        )),
        (None, inputs) => {
            let path = inputs.first().or(args.message_file.as_ref()).map(PathBuf::as_path);
            let target = Target::choose(args.emit, args.output.as_deref(), path)?;
            // On a terminal, progress would be drawn over the result, or over the prompt.
            let prompts = args.encrypt && args.passphrase.file().is_none();
            let is_shown = !args.quiet && !prompts && target.destination != Destination::Stdout;
            reporter.with_progress(is_shown.then_some(1), || args.compile(path, target, reporter))
        }
    }
}

impl Args {
    /// A note is encrypted before any stage sees it, so no output can hold its text or its file's name.
    fn open(&self, path: Option<&Path>, reporter: &Reporter) -> Result<Input, Failure> {
        let message = || self.message.as_deref().unwrap_or_default().as_encoded_bytes();
        let input = path.map_or_else(|| Ok(Input::from_bytes(MESSAGE, message())), inputs::open)?;
        if !self.encrypt {
            return Ok(input);
        }
        let note = input.into_bytes()?;
        let passphrase = self.passphrase.read(Purpose::Encrypting, reporter)?;
        Ok(Input::from_bytes(MESSAGE, passphrase.encrypt(&note)))
    }

    /// Compiles the file at `path`, or with none, the message.
    fn compile(
        &self,
        path: Option<&Path>,
        target: Target,
        reporter: &Reporter,
    ) -> Result<(), Failure> {
        let Target { backend, destination, format } = target;
        let files = [
            (path, "input"),
            (self.layout.carrier.as_deref(), "carrier"),
            (self.passphrase.passphrase_file.as_deref(), "passphrase file"),
        ];
        inputs::check_stdin(&files)?;
        if !self.force {
            destination.refuse_to_overwrite(&files)?;
        }
        let mut options = CompileOptions {
            format,
            compression: self.compression.unwrap_or_default(),
            backend_options: self.backend_options.0.clone(),
            ..self.layout.open(&self.reading, reporter)?
        };
        if !self.force && self.output.is_none() {
            let is_note = self.inputs.is_empty();
            earlier::refuse_to_replace_other_work(&destination, &mut options.canvas, is_note)?;
        }
        let better_formats = match &options.canvas {
            Canvas::Carrier(carrier) => format.loses_colour_space(&carrier.header),
            _ => None,
        };
        let mut input = self.open(path, reporter)?;
        if let Some(path) = path.filter(|_| !self.force) {
            input.folder = destination.sparing_folder_of(path);
        }
        let module = self.reading.read(input, Warnings::ReadingAndLints, reporter)?;

        let is_drawn = matches!(module.form(), Form::Drawing(_)) && self.layout.carrier.is_none();
        let backend = backend
            .or_else(|| registry().backend(if is_drawn { "picture" } else { "braincopter" }));
        let backend = backend.expect("no entry is ever removed");
        let outcome = match module.form() {
            Form::Drawing(it) if backend.name() == "picture" && !self.quiet => it.outcome(),
            _ => None,
        };
        // The module may keep its file open, and Windows cannot replace an open file.
        let summary = destination.write(move |out| {
            let mut summary = module.compile(backend, options, out)?;
            let mut ignored = self.layout.ignored(&module, &summary);
            if self.compression.is_some()
                && (backend.medium(), format) != (Medium::Image, ImageFormat::Png)
            {
                ignored.ignore_option("compression", "this output is not a PNG", "leave it out");
            }
            summary.warnings.push(self.reading.ignored(&module, ignored));
            // Failing here leaves the old output as it was.
            match summary.warnings.iter().find(|it| self.reading.is_fatal(it)) {
                Some(fatal) => Err(fatal.clone().into()),
                None => Ok(summary),
            }
        })?;
        if let (Destination::File(path), Medium::Text) = (&destination, backend.medium()) {
            fingerprint::record(path);
        }
        summary.warnings.iter().for_each(|report| reporter.report(report));
        if let Some(formats) = better_formats.filter(|_| summary.size.is_some()) {
            reporter.say(format_args!(
                "note: this format cannot keep the carrier's colour profile; {formats} can\n"
            ));
        }
        if !self.quiet {
            let summary = summary::describe(summary, outcome);
            let name = printable(&destination.name());
            reporter.say(format_args!("wrote {name} as {}{summary}\n", backend.name()));
        }
        Ok(())
    }
}
