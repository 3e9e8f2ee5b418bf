//! `boustro compile`

mod batch;
mod summary;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Scrutiny};
use super::shaping::ShapingArgs;
use super::target::Target;
use super::{Reporter, choice};
use crate::back::{Backend, Braincopter, Painted};
use crate::driver::{Canvas, CompileOptions};
use crate::front::message;
use crate::input::Input;
use crate::picture::Compression;
use crate::wording::printable;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(super) struct Args {
    /// A source file or an image, or several with --out-dir; - is standard input
    #[arg(group = "what", value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Compile a program that prints this text
    #[arg(
        long,
        group = "what",
        value_name = "TEXT",
        conflicts_with = "from",
        allow_hyphen_values = true
    )]
    message: Option<OsString>,

    /// Compile a program that prints this file, whatever its bytes
    #[arg(long, group = "what", value_name = "FILE", conflicts_with = "from")]
    message_file: Option<PathBuf>,

    /// Where to write; - is standard output [default: the input's name with .png, or standard output for text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write each input's output into this folder, under the input's name
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["output", "message", "message_file"])]
    out_dir: Option<PathBuf>,

    /// What to write [default: what the output's name suggests, or an image]
    #[arg(long, value_name = "BACKEND", value_parser = choice::backends(), ignore_case = true)]
    emit: Option<&'static dyn Backend>,

    /// How hard to compress a PNG [default: as suits the picture]
    #[arg(long, value_name = "EFFORT", value_parser = choice::compressions(), ignore_case = true)]
    compression: Option<Compression>,

    /// Draw each Brainloller cell as a square of this many pixels
    #[arg(long, value_name = "N")]
    scale: Option<NonZero<u32>>,

    /// Let the output replace the input or the carrier
    #[arg(long)]
    force: bool,

    /// Leave out the closing summary and the progress
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    shaping: ShapingArgs,

    #[command(flatten)]
    reading: ReadingArgs,
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    if args.inputs.is_empty() {
        args.reading.from = Some(&message::LANGUAGE);
    }
    if args.scale.is_some() && args.emit.is_none_or(|backend| backend.name() != "brainloller") {
        return Err(Failure::usage(
            "`--scale` enlarges only Brainloller",
            "add `--emit brainloller`",
        ));
    }
    match (&args.out_dir, args.inputs.as_slice()) {
        (Some(folder), _) => batch::main(&args, folder, reporter),
        (None, [_, _, ..]) => Err(Failure::usage(
            "several inputs need a folder for their outputs",
            "add `--out-dir FOLDER`; to hide a program in a picture, put `--carrier` before the picture",
        )),
        (None, inputs) => {
            let path = inputs.first().or(args.message_file.as_ref()).map(PathBuf::as_path);
            let target = Target::choose(args.emit, args.output.as_deref(), path)?;
            // On a terminal, progress would be drawn over the result.
            let is_shown = !args.quiet && target.destination != Destination::Stdout;
            reporter.with_progress(is_shown.then_some(1), || args.compile(path, target, reporter))
        }
    }
}

impl Args {
    /// Compiles the file at `path`, or with none, the message.
    fn compile(
        &self,
        path: Option<&Path>,
        target: Target,
        reporter: &Reporter,
    ) -> Result<(), Failure> {
        let Target { backend, destination, format } = target;
        for (path, role) in [(path, "input"), (self.shaping.carrier.as_deref(), "carrier")] {
            path.filter(|_| !self.force).map_or(Ok(()), |path| destination.spare(path, role))?;
        }
        let options = CompileOptions {
            format,
            compression: self.compression.unwrap_or_default(),
            scale: self.scale,
            ..self.shaping.open(path, &self.reading, reporter)?
        };
        let loses_profile = matches!(&options.canvas, Canvas::Carrier(it) if it.has_profile() && !format.keeps_a_profile());
        let message = || self.message.as_deref().unwrap_or_default().as_encoded_bytes();
        let input =
            path.map_or_else(|| Ok(Input::from_bytes("<message>", message())), inputs::open)?;
        let module = self.reading.read(input, Scrutiny::Lints, reporter)?;

        let is_drawn = module.has_own_drawing() && self.shaping.carrier.is_none();
        let backend = backend.unwrap_or(if is_drawn { &Painted } else { &Braincopter });
        let summary = destination.write(|out| module.compile(backend, options, out))?;
        if self.shaping.are_given() && summary.size.is_none() {
            reporter.say("note: this output has no layout, so `--size`, `--carrier` and `--layout` do not affect it\n");
        } else if loses_profile {
            reporter.say("note: this format cannot keep the carrier's colour profile; PNG, WebP and TIFF can\n");
        }
        if !self.quiet {
            let (name, summary) = (printable(&destination.name()), summary::describe(summary));
            reporter.say(format_args!("wrote {name} as {}{summary}\n", backend.name()));
        }
        Ok(())
    }
}
