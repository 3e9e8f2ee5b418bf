//! `boustro decompile`

use std::path::PathBuf;

use super::Reporter;
use super::failure::Failure;
use super::inputs::ProgramArgs;
use super::target::Target;
use crate::back::Bf;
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
    let Target { destination, .. } = Target::choose(Some(&Bf), Some(&args.output), None)?;
    if !args.force {
        destination.spare(&args.program.input, "input")?;
    }
    let module = args.program.read(reporter)?;
    destination.write(|out| module.compile(&Bf, Canvas::Natural, out))?;
    Ok(())
}
