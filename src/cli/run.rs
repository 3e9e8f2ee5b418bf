//! `boustro run`

use std::io::{self, BufWriter, IsTerminal};

use super::failure::Failure;
use super::inputs::ProgramArgs;
use super::{Reporter, choice};
use crate::engine::{CellBits, Eof, RunOptions, TapeRule};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// The width of a cell; cells wrap, and . writes the low byte
    #[arg(long, value_name = "BITS", default_value = "8", value_parser = choice::cell_bits())]
    cell_bits: CellBits,

    /// What , does at the end of the input
    #[arg(long, value_name = "RULE", default_value = "unchanged", value_parser = choice::eof(), ignore_case = true)]
    eof: Eof,

    /// What < does at cell 0
    #[arg(long, value_name = "RULE", default_value = "grow", value_parser = choice::tape(), ignore_case = true)]
    tape: TapeRule,
}

pub(super) fn main(
    Args { program, cell_bits, eof, tape }: Args,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let module = program.read(reporter)?;
    let options = RunOptions { cell_bits, eof, tape };
    let (stdin, stdout) = (io::stdin().lock(), io::stdout().lock());
    // Left to itself, standard output flushes at each newline, which only a terminal needs.
    if stdout.is_terminal() {
        Ok(module.run(options, stdin, stdout)?)
    } else {
        Ok(module.run(options, stdin, BufWriter::with_capacity(1 << 16, stdout))?)
    }
}
