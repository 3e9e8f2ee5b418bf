//! The command line: the only code that touches files, streams and the terminal.

#![expect(clippy::disallowed_methods, reason = "this is where files and streams are opened")]

mod check;
mod choice;
mod compile;
mod decompile;
mod destination;
mod explain;
mod failure;
mod inputs;
mod inspect;
mod links;
mod lsp;
mod reporter;
mod run;
mod shaping;
mod target;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::Format;
use reporter::Reporter;

const EXAMPLES: &str = "\
Examples:
  boustro compile hello.bf --carrier photo.jpg -o secret.png
  boustro run secret.png
  boustro compile hello.bf --size 16x12 --emit ascii";

/// Hides Brainfuck programs in photos as Braincopter, and runs them
#[derive(Parser)]
#[command(name = "boustro", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How to write diagnostics
    #[arg(long, global = true, default_value = "human", value_parser = choice::formats(), ignore_case = true, display_order = 100)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    /// Hide a program in a picture, or write its layout as text
    Compile(compile::Args),
    /// Run a source file or an image
    Run(run::Args),
    /// Print the BF that an image holds
    Decompile(decompile::Args),
    /// Show a program's size, capacity and map
    Inspect(inspect::Args),
    /// Report the faults in files, without running them
    Check(check::Args),
    /// Explain a diagnostic's code, with examples
    Explain(explain::Args),
    /// Serve an editor over standard input and output
    Lsp(lsp::Args),
}

/// Does what the process's arguments ask, and returns its exit status.
pub fn main() -> ExitCode {
    let Cli { command, format } = Cli::parse();
    let reporter = Reporter::new(format);
    let outcome = match command {
        Command::Compile(args) => compile::main(args, &reporter),
        Command::Run(args) => run::main(args, &reporter),
        Command::Decompile(args) => decompile::main(args, &reporter),
        Command::Inspect(args) => inspect::main(args, &reporter),
        Command::Check(args) => check::main(args, &reporter),
        Command::Explain(args) => explain::main(args),
        Command::Lsp(_) => lsp::main(),
    };
    outcome.map_or_else(|failure| failure.announce(&reporter), |()| ExitCode::SUCCESS)
}
