//! `boustro compile`

use std::path::PathBuf;

use super::failure::Failure;
use super::inputs::{CanvasArgs, ProgramArgs};
use super::target::Target;
use super::{Reporter, choice};
use crate::back::Backend;
use crate::driver::Summary;
use crate::wording::{counted, grouped, percent, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// Where to write; - is standard output [default: the input's name with .png, or standard output for text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    canvas: CanvasArgs,

    /// What to write [default: what the output's name suggests, or an image]
    #[arg(long, value_name = "BACKEND", value_parser = choice::backends(), ignore_case = true)]
    emit: Option<&'static dyn Backend>,

    /// Let the output replace the input or the carrier
    #[arg(long)]
    force: bool,

    /// Leave out the closing summary
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let Target { backend, destination } =
        Target::choose(args.emit, args.output.as_deref(), &args.program.input)?;
    if !args.force {
        destination.spare(&args.program.input, "input")?;
        if let Some(carrier) = &args.canvas.carrier {
            destination.spare(carrier, "carrier")?;
        }
    }
    let canvas = args.canvas.open(&args.program)?;
    let module = args.program.read(reporter)?;
    let summary = destination.write(|out| module.compile(backend, canvas, out))?;
    if !args.quiet {
        reporter.say(format_args!(
            "wrote {} as {}: {}\n",
            printable(&destination.name()),
            backend.name(),
            describe(summary)
        ));
    }
    Ok(())
}

fn describe(Summary { size, commands, capacity, change }: Summary) -> String {
    let (commands, area) = (commands as u64, size.area() as u64);
    let mut line = match capacity.map(|capacity| capacity as u64) {
        Some(capacity) => format!(
            "{size}, {} of {} ({} full)",
            grouped(commands),
            counted(capacity, "command"),
            percent(commands, capacity)
        ),
        None => format!("{size}, {}", counted(commands, "command")),
    };
    if let Some(change) = change {
        let (share, mean) = (percent(change.pixels, area), change.total as f64 / area as f64);
        line += &format!(
            "; {share} of pixels changed, mean change {mean:.2}, largest {}",
            change.largest
        );
    }
    line
}
