//! `boustro decompile`

use std::path::PathBuf;

use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Warnings};
use super::registry;
use super::reporter::Reporter;
use super::target::Target;
use crate::driver::Canvas;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A source file or an image; - is standard input
    input: PathBuf,

    /// Where to write; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Let the output replace the input
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let bf = registry().backend("bf").expect("no entry is ever removed");
    let Target { destination, .. } = Target::choose(Some(bf), Some(&args.output), None)?;
    if !args.force {
        destination.refuse_to_overwrite(&[(Some(&args.input), "input")])?;
    }
    let module = args.reading.read(inputs::open(&args.input)?, Warnings::Reading, reporter)?;
    destination.write(|out| module.compile(bf, Canvas::Natural, out))?;
    Ok(())
}
