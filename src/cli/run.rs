//! `boustro run`

use std::io::{self, BufWriter, IsTerminal};

use clap::builder::TypedValueParser;

use super::choice::one_of;
use super::failure::Failure;
use super::inputs::ProgramArgs;
use super::reporter::Reporter;
use crate::engine::{CellBits, Engine, Eof, RunOptions, TapeRule};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    program: ProgramArgs,

    /// The width of a cell; cells wrap, and . writes the low byte
    #[arg(long, value_name = "BITS", default_value = "8", value_parser = cell_bits())]
    cell_bits: CellBits,

    /// What , does at the end of the input
    #[arg(long, value_name = "RULE", default_value = "unchanged", value_parser = eof(), ignore_case = true)]
    eof: Eof,

    /// What < does at cell 0
    #[arg(long, value_name = "RULE", default_value = "grow", value_parser = tape(), ignore_case = true)]
    tape: TapeRule,

    /// What runs the program; only the speed differs
    #[arg(long, value_name = "NAME", default_value = "native", value_parser = engine(), ignore_case = true)]
    engine: Engine,

    /// Stop with an error rather than execute more than this many commands
    #[arg(long, value_name = "COUNT")]
    max_steps: Option<u64>,
}

pub(super) fn main(
    Args { program, cell_bits, eof, tape, engine, max_steps }: Args,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let module = program.read(reporter)?;
    let options = RunOptions { cell_bits, eof, tape, engine, max_steps };
    let (stdin, stdout) = (io::stdin().lock(), io::stdout().lock());
    // Left to itself, standard output flushes at each newline, which only a terminal needs.
    if stdout.is_terminal() {
        Ok(module.run(options, stdin, stdout)?)
    } else {
        Ok(module.run(options, stdin, BufWriter::with_capacity(1 << 16, stdout))?)
    }
}

fn cell_bits() -> impl TypedValueParser<Value = CellBits> {
    one_of([
        ("8", "0 to 255", CellBits::Eight),
        ("16", "0 to 65,535", CellBits::Sixteen),
        ("32", "0 to 4,294,967,295", CellBits::ThirtyTwo),
    ])
}

fn eof() -> impl TypedValueParser<Value = Eof> {
    one_of([
        ("unchanged", "The cell keeps its value", Eof::Unchanged),
        ("zero", "The cell becomes 0", Eof::Zero),
        ("max", "The cell becomes its largest value, which is -1", Eof::Max),
    ])
}

fn tape() -> impl TypedValueParser<Value = TapeRule> {
    one_of([
        ("grow", "The tape extends to the left too", TapeRule::Grow),
        ("clamp", "The head stays at cell 0", TapeRule::Clamp),
        ("strict", "It is an error", TapeRule::Strict),
    ])
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of([
        ("native", "Machine code where that is possible, or else the interpreter", Engine::Native),
        ("interpreter", "The portable interpreter", Engine::Interpreter),
    ])
}
