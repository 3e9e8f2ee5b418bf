//! `boustro run`

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use same_file::Handle;

use super::choice::one_of;
use super::decrypt::{self, Sniffer};
use super::destination::{Destination, regular};
use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Warnings};
use super::interrupt;
use super::observer::ObserverArgs;
use super::passphrase::PassphraseArgs;
use super::reporter::{Reporter, SharedTerminal};
use super::screen::{Allowed, Screen};
use super::stdin::InterruptibleStdin;
use crate::diagnostic::{Code, Diagnostic, Error, Report, Severity};
use crate::driver::Module;
use crate::engine::{Engine, RunOptions, seconds};
use crate::input::Input;
use crate::ir::{CellBits, Eof, TapeRule};
use crate::wording::listed;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true))]
pub(super) struct Args {
    /// A source file or an image; - is standard input
    #[arg(group = "program", value_name = "INPUT")]
    file: Option<PathBuf>,

    /// Run this code in place of a file; it is BF unless --from says otherwise
    #[arg(short, long, group = "program", value_name = "CODE", allow_hyphen_values = true)]
    eval: Option<OsString>,

    /// Give the program this text, with no newline added, in place of standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<OsString>,

    /// Save what the program prints in this file, once it has ended
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Let that file replace the input or the passphrase file
    #[arg(long, requires = "output")]
    force: bool,

    /// Open the note that the program prints, which `compile --encrypt` has encrypted
    #[arg(id = "cipher", long = "decrypt")]
    decrypt: bool,

    #[command(flatten)]
    passphrase: PassphraseArgs,

    /// The width of a cell; cells wrap, and . writes the low byte [default: 8]
    #[arg(long, value_name = "BITS", value_parser = one_of(CellBits::WORDS))]
    cell_bits: Option<CellBits>,

    /// What , does at the end of the input [default: unchanged, but a program that keeps reading
    /// there is stopped]
    #[arg(long, value_name = "RULE", value_parser = one_of(Eof::WORDS), ignore_case = true)]
    eof: Option<Eof>,

    /// What < does at cell 0 [default: grow]
    #[arg(long, value_name = "RULE", value_parser = one_of(TapeRule::WORDS), ignore_case = true)]
    tape: Option<TapeRule>,

    /// What runs the program; only the speed differs [default: native]
    #[arg(long, value_name = "NAME", value_parser = engine(), ignore_case = true)]
    engine: Option<Engine>,

    /// Stop with an error rather than execute more than this many commands
    #[arg(long, value_name = "COUNT")]
    max_steps: Option<u64>,

    /// Stop with an error after running or waiting for input for this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    #[command(flatten)]
    observer: ObserverArgs,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

pub(super) fn main(args: Args, reporter: &Reporter) -> Result<(), Failure> {
    let secret = args.passphrase.passphrase_file.as_deref();
    let files = [(args.file.as_deref(), "input"), (secret, "passphrase file")];
    inputs::check_stdin(&files)?;
    let destination = args.output.as_deref().map_or(Destination::Stdout, Destination::named);
    if args.output.is_some() && !args.force {
        destination.refuse_to_overwrite(&files)?;
    }
    let source = match &args.eval {
        Some(code) => Input::from_bytes("<code>", code.as_encoded_bytes()),
        None => inputs::open(args.file.as_deref().expect("clap requires one or the other"))?,
    };
    let module = args.reading.read(source, Warnings::Reading, reporter)?;
    if args.input.is_some() && module.input.is_some() {
        return Err(Failure::usage(
            "`--input` and the source both give the input",
            "leave one out",
        ));
    }
    if !args.reading.allow.contains(&Code::NOT_APPLICABLE) {
        let warning = args.ignored(&module).map(|it| it.with_severity(Severity::Warning));
        args.reading.report_or_fail(&Report::new(module.source(), warning), reporter)?;
    }

    let interrupt = interrupt::on_ctrl_c();
    let options = RunOptions {
        cell_bits: args.cell_bits.unwrap_or_default(),
        eof: args.eof.unwrap_or_default(),
        tape: args.tape.unwrap_or_default(),
        engine: args.engine.unwrap_or_default(),
        max_steps: args.max_steps,
        timeout: args.timeout,
        eof_is_a_guess: args.eof.is_none(),
        interrupt: Some(interrupt),
    };
    let given = args.input.as_ref().map(|text| text.as_encoded_bytes()).or(module.input.as_deref());
    let input: Box<dyn Read> = match given {
        Some(bytes) => Box::new(bytes),
        // A changed pixel can become a `,`, which should not wait.
        None if args.decrypt => Box::new(io::empty()),
        None => Box::new(BufReader::with_capacity(1 << 16, InterruptibleStdin::new(interrupt))),
    };
    // A thread slows a short run by a few percent, and a write to a file does not block.
    if args.observer.dump || regular(Handle::stdout()).is_none() {
        interrupt::start_watchdog();
    }
    if destination != Destination::Stdout {
        return destination.write(|output| args.run(&module, options, input, output, reporter));
    }
    // Left to itself, standard output flushes at each newline, which only a terminal needs.
    if !io::stdout().is_terminal() {
        let output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        return Ok(args.run(&module, options, input, output, reporter)?);
    }
    // A Windows console obeys escape sequences only once it is in ANSI mode.
    let terminal = SharedTerminal(anstream::AutoStream::always_ansi(io::stdout().lock()), reporter);
    let is_note = args.decrypt || module.note().is_some();
    let allowed = if is_note { Allowed::Text } else { Allowed::Drawing };
    let mut output = Sniffer::new(Screen::new(terminal, allowed));
    args.run(&module, options, input, &mut output, reporter)?;
    if output.saw_encrypted_note() && !args.decrypt {
        reporter
            .say("note: this output is encrypted; to read it, run this again with `--decrypt`\n");
    }
    Ok(())
}

impl Args {
    fn run(
        &self,
        module: &Module,
        options: RunOptions,
        input: impl Read,
        mut output: impl Write,
        reporter: &Reporter,
    ) -> Result<(), Error> {
        if !self.decrypt {
            return self.observer.run(module, options, input, output, reporter);
        }
        let run = |options, file: &mut _| self.observer.run(module, options, input, file, reporter);
        output.write_all(&decrypt::note(module, options, run, &self.passphrase, reporter)?)?;
        Ok(output.flush()?)
    }

    /// Names the options that were given and will have no effect.
    fn ignored(&self, module: &Module) -> Option<Diagnostic> {
        let (language, evaluator) = (module.language.name, module.unit.evaluator()?);
        let options = [
            ("--input", self.input.is_some() && !evaluator.reads_input()),
            ("--cell-bits", self.cell_bits.is_some()),
            ("--eof", self.eof.is_some()),
            ("--tape", self.tape.is_some()),
            ("--engine", self.engine.is_some()),
            ("--max-steps", self.max_steps.is_some()),
            ("--timeout", self.timeout.is_some()),
            ("--dump", self.observer.dump),
            ("--profile", self.observer.profile),
        ];
        let given: Vec<_> = options
            .iter()
            .filter(|(_, is_given)| *is_given)
            .map(|(it, _)| format!("`{it}`"))
            .collect();
        let (verb, them) = match given.len() {
            0 => return None,
            1 => ("is", "it"),
            _ => ("are", "them"),
        };
        let message = format!("{} {verb} ignored: {language} does not run as BF", listed(&given));
        let nor_input = if evaluator.reads_input() { "" } else { " and reads no input" };
        let help = format!("leave {them} out; this language has no tape{nor_input}");
        Some(Diagnostic::new(Code::NOT_APPLICABLE, message, help))
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of([
        ("native", "Machine code where that is possible, or else the interpreter", Engine::Native),
        ("interpreter", "The portable interpreter", Engine::Interpreter),
    ])
}
