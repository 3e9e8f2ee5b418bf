//! The command line: the only code that touches files, streams and the terminal.
//!
//! A program with its own languages, layouts or backends calls [`main_with`] to get the full
//! `boustro` command line with those added.

#![expect(clippy::disallowed_methods, reason = "this is where files and streams are opened")]

mod acl;
mod check;
mod choice;
mod compile;
#[cfg(feature = "dap")]
mod dap;
mod declared;
mod decompile;
mod decrypt;
mod destination;
mod draft;
mod explain;
mod failure;
mod file_kind;
mod fix;
mod fmt;
mod inputs;
mod inspect;
mod interrupt;
mod layout;
mod links;
#[cfg(feature = "lsp")]
mod lsp;
mod manual;
mod observer;
mod passphrase;
mod reporter;
mod rewrite;
mod run;
mod screen;
mod search;
mod stdin;
mod syncer;
mod target;

use std::env;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::diagnostic::Format;
use crate::registry::Registry;
use crate::wording::printable;
use failure::Failure;
use reporter::Reporter;

/// A global, because clap builds a subcommand in a function that can capture nothing.
static REGISTRY: OnceLock<Registry> = OnceLock::new();

fn registry() -> &'static Registry {
    REGISTRY.get_or_init(Registry::default)
}

/// The closing part of a help page.
macro_rules! examples {
    ($($line:literal),*) => { concat!("Examples:" $(, "\n  boustro ", $line)*) };
}

/// The closing part of a `-h` page that leaves options out.
macro_rules! summary {
    ($($line:literal),*) => {
        concat!(
            examples!($($line),*),
            "\n\nUse --help to see every option, including each language's own."
        )
    };
}

/// For `Command::mut_args`: leaves these flags out of `-h`, so that it fits on a screen.
fn only_in_long_help(flags: &'static [&str]) -> impl FnMut(clap::Arg) -> clap::Arg {
    |arg| match arg.get_long() {
        Some(flag) if flags.contains(&flag) => arg.hide_short_help(true),
        _ => arg,
    }
}

/// Hides Brainfuck programs in photos as Braincopter, and runs them
#[derive(Parser)]
#[command(name = "boustro", version, max_term_width = 100)]
#[command(after_help = examples!(
    "compile hello.bf",
    "run hello.png",
    "inspect hello.bf",
    "check hello.bf",
    "compile --message 'meet at noon' --carrier photo.jpg -o note.png"
))]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How to write diagnostics, for a command that reads files [default: human]
    #[arg(long, value_parser = choice::formats(), ignore_case = true)]
    format: Option<Format>,
}

// Only the chosen subcommand is built, which saves a noticeable part of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Hide a program or a message in a picture, or draw or translate a source
    #[command(after_help = summary!(
        "compile hello.bf",
        "compile hello.bf --emit unicode",
        "compile --message 'meet at noon' --carrier photo.jpg -o note.png"
    ))]
    #[command(after_long_help = examples!(
        "compile hello.bf",
        "compile hello.bf --carrier photo.jpg -o secret.png",
        "compile --message 'meet at noon' --carrier photo.jpg -o note.png",
        "compile hello.bf --size 16x12 --emit ascii",
        "compile secret.png --emit ir",
        "compile round.png -o solved.png",
        "compile hello.bf --cell-bits 16 -o hello.c",
        "compile hello.bf reverse.bf --emit svg --out-dir drawings"
    ))]
    Compile(compile::Args),
    /// Run a source file or an image
    #[command(after_help = summary!(
        "run secret.png",
        "run hello.bf --timeout 10"
    ))]
    #[command(after_long_help = examples!(
        "run secret.png",
        "run hello.bf --cell-bits 16 --eof zero",
        "run secret.png --timeout 10",
        "run hello.bf --dump --profile",
        "run -e ',[.,]' --input 'echo this' --eof zero"
    ))]
    Run(run::Args),
    /// Print the BF that an image holds
    #[command(after_help = summary!("decompile secret.png -o found.bf"))]
    #[command(after_long_help = examples!(
        "decompile secret.png -o found.bf"
    ))]
    Decompile(decompile::Args),
    /// Show a summary of a source or an image, and its map; or a line for each of several
    #[command(after_help = summary!(
        "inspect hello.bf",
        "inspect ."
    ))]
    #[command(after_long_help = examples!(
        "inspect hello.bf",
        "inspect hello.bf --at 4:1 --carrier photo.jpg",
        "inspect hello.bf --cell 7,3",
        "inspect secret.png --region 10,0,20x5",
        "inspect secret.png --carrier photo.jpg",
        "inspect ."
    ))]
    Inspect(inspect::Args),
    /// Report the faults in files, without running them
    #[command(after_help = summary!(
        "check . --deny-warnings",
        "check hello.bf --fix"
    ))]
    #[command(after_long_help = examples!(
        "check hello.bf --format json",
        "check . --deny-warnings",
        "check hello.bf --fix"
    ))]
    Check(check::Args),
    /// Put the white space of sources in order
    #[command(after_help = summary!(
        "fmt hello.bf",
        "fmt . --check"
    ))]
    #[command(after_long_help = examples!(
        "fmt hello.bf",
        "fmt . --check",
        "decompile secret.png | boustro fmt -"
    ))]
    Fmt(fmt::Args),
    /// Explain a diagnostic's code, with examples
    #[command(after_help = examples!(
        "explain unclosed-loop"
    ))]
    Explain(explain::Args),
    /// Serve an editor over standard input and output
    #[cfg(feature = "lsp")]
    Lsp(lsp::Args),
    /// Serve an editor's debugger over standard input and output
    #[cfg(feature = "dap")]
    Dap,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Runs the command line of a program called `name`, and returns the exit status. A process has one
/// command line, so a second call keeps the registry of the first.
pub fn main_with(name: &'static str, registry: Registry) -> ExitCode {
    REGISTRY.get_or_init(|| registry);
    let definition = || Cli::command().name(name);
    // A declared option that clashes in any command fails at once while a plug-in is being written.
    #[cfg(debug_assertions)]
    definition().build();
    let parsed = definition().try_get_matches().and_then(|it| Cli::from_arg_matches(&it));
    let Cli { command, format } =
        parsed.unwrap_or_else(|error| made_printable(error, definition()).exit());
    let reading = match &command {
        Command::Compile(args) => Some(&args.reading),
        Command::Run(args) => Some(&args.reading),
        Command::Decompile(args) => Some(&args.reading),
        Command::Inspect(args) => Some(&args.reading),
        Command::Check(args) => Some(&args.reading),
        Command::Fmt(args) => Some(&args.reading),
        _ => None,
    };
    let is_misplaced = format.is_some() && reading.is_none();
    let reporter =
        Reporter::new(reading.and_then(|it| it.format).or(format).unwrap_or(Format::Human));
    let outcome = match command {
        _ if is_misplaced => Err(Failure::usage(
            "`--format` is for diagnostics, and this command has none",
            "leave it out",
        )),
        Command::Compile(args) => compile::main(args, &reporter),
        Command::Run(args) => run::main(args, &reporter),
        Command::Decompile(args) => decompile::main(args, &reporter),
        Command::Inspect(args) => inspect::main(args, &reporter),
        Command::Check(args) => check::main(args, &reporter),
        Command::Fmt(args) => fmt::main(args, &reporter),
        Command::Explain(args) => explain::main(args),
        #[cfg(feature = "lsp")]
        Command::Lsp(_) => lsp::main(),
        #[cfg(feature = "dap")]
        Command::Dap => dap::main(),
        Command::Completions { shell } => manual::completions(shell, definition()),
        Command::Man => manual::man_page(definition()),
    };
    let status = outcome.map_or_else(|failure| failure.show(&reporter), |()| ExitCode::SUCCESS);
    interrupt::die_if_signalled();
    status
}

/// clap quotes arguments as they are, control characters included. So the error that is shown comes
/// from parsing a printable copy of the arguments.
fn made_printable(error: clap::Error, definition: clap::Command) -> clap::Error {
    // This error quotes nothing, and the copy would not have the fault.
    if error.kind() == ErrorKind::InvalidUtf8 {
        return error;
    }
    let copy = env::args_os().map(|argument| printable(&argument.to_string_lossy()));
    definition.try_get_matches_from(copy).err().unwrap_or(error)
}
