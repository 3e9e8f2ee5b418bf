//! `boustro decompile`

use std::path::PathBuf;

use super::failure::Failure;
use super::inputs::ProgramArgs;
use super::registry;
use super::reporter::Reporter;
use super::target::Target;
use crate::driver::Canvas;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Let the output replace the input
    #[arg(long)]
    force: bool,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let bf = registry().backend("bf").expect("no entry is ever removed");
    let Target { destination, .. } = Target::choose(Some(bf), Some(&args.output), None)?;
    if !args.force {
        destination.refuse_to_overwrite(&args.program.input, "input")?;
    }
    let module = args.program.read(reporter)?;
    destination.write(|out| module.compile(bf, Canvas::Natural, out))?;
    Ok(())
}
