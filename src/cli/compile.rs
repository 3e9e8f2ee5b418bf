//! `boustro compile`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::failure::Failure;
use super::inputs::{self, CanvasArgs, ReadingArgs};
use super::target::Target;
use super::{Reporter, choice};
use crate::back::{Backend, Braincopter, Painted};
use crate::driver::{Canvas, CompileOptions, Summary};
use crate::front::message;
use crate::input::Input;
use crate::pass::Layout;
use crate::wording::{counted, grouped, percent, printable};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(super) struct Args {
    /// A source file or an image; - is standard input
    #[arg(group = "what")]
    input: Option<PathBuf>,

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

    #[command(flatten)]
    canvas: CanvasArgs,

    #[command(flatten)]
    layout: LayoutArgs,

    /// What to write [default: what the output's name suggests, or an image]
    #[arg(long, value_name = "BACKEND", value_parser = choice::backends(), ignore_case = true)]
    emit: Option<&'static dyn Backend>,

    /// Let the output replace the input or the carrier
    #[arg(long)]
    force: bool,

    /// Leave out the closing summary
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(clap::Args)]
pub(super) struct LayoutArgs {
    /// How the path runs through the grid [default: serpentine]
    #[arg(long, value_name = "LAYOUT", value_parser = layouts(), ignore_case = true)]
    layout: Option<&'static Layout>,
}

impl LayoutArgs {
    pub(super) fn is_given(&self) -> bool {
        self.layout.is_some()
    }

    pub(super) fn on(&self, canvas: Canvas) -> CompileOptions {
        CompileOptions { canvas, layout: self.layout }
    }
}

fn layouts() -> impl TypedValueParser<Value = &'static Layout> {
    choice::one_of(Layout::all().map(|layout| (layout.name(), layout.description(), layout)))
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    if args.input.is_none() {
        args.reading.from = Some(&message::LANGUAGE);
    }
    let path = args.input.as_deref().or(args.message_file.as_deref());
    let Target { backend, destination } = Target::choose(args.emit, args.output.as_deref(), path)?;
    if !args.force {
        for (path, role) in [(path, "input"), (args.canvas.carrier.as_deref(), "carrier")] {
            path.map_or(Ok(()), |path| destination.spare(path, role))?;
        }
    }
    let canvas = args.canvas.open(path)?;
    let input = match path {
        Some(path) => inputs::open(path)?,
        None => {
            Input::from_bytes("<message>", args.message.unwrap_or_default().into_encoded_bytes())
        }
    };
    let module = args.reading.read(input, inputs::Scrutiny::Lints, reporter)?;

    let is_drawn = module.has_own_drawing() && args.canvas.carrier.is_none();
    let backend = backend.unwrap_or(if is_drawn { &Painted } else { &Braincopter });
    let summary = destination.write(|out| module.compile(backend, args.layout.on(canvas), out))?;
    if args.canvas.is_given() && summary.size.is_none() {
        reporter
            .say("note: this output has no layout, so `--size` and `--carrier` do not affect it\n");
    }
    if args.layout.is_given() && summary.size.is_none() {
        reporter.say("note: this output has no layout, so `--layout` does not affect it\n");
    }
    if !args.quiet {
        let name = printable(&destination.name());
        reporter.say(format_args!("wrote {name} as {}{}\n", backend.name(), describe(summary)));
    }
    Ok(())
}

fn describe(Summary { size, commands, capacity, change }: Summary) -> String {
    let Some(commands) = commands.map(|commands| commands as u64) else { return String::new() };
    let mut line = size.map_or(": ".into(), |size| format!(": {size}, "));
    line += &match capacity.map(|capacity| capacity as u64) {
        Some(capacity) => format!(
            "{} of {} ({} full)",
            grouped(commands),
            counted(capacity, "command"),
            percent(commands, capacity)
        ),
        None => counted(commands, "command"),
    };
    if let Some((change, area)) = change.zip(size.map(|size| size.area() as u64)) {
        let (share, total) = (percent(change.pixels, area), change.total as f64);
        // A path through the whole picture changes nine pixels in ten. For one that leaves most
        // alone, the mean over all pixels would read as zero.
        let mean = if 2 * change.pixels < area && commands > 0 {
            format!("{:.2} for each command", total / commands as f64)
        } else {
            format!("{:.2}", total / area as f64)
        };
        line +=
            &format!("; {share} of pixels changed, mean change {mean}, largest {}", change.largest);
    }
    line
}
