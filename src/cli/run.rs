//! `boustro run`

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;

use super::choice::one_of;
use super::decrypt::{self, Sniffer};
use super::destination::Destination;
use super::failure::Failure;
use super::inputs::{self, ReadingArgs, Warnings};
use super::inspect::unprinted_texts;
use super::observer::ObserverArgs;
use super::passphrase::PassphraseArgs;
use super::reporter::{Reporter, SharedTerminal};
use super::screen::{Allowed, Screen};
use super::stdin::InterruptibleStdin;
use super::{interrupt, registry};
use crate::diagnostic::{Error, Findings, Format};
use crate::driver::Module;
use crate::engine::{Engine, RunOptions, seconds};
use crate::input::Input;
use crate::ir::{CellBits, Eof, TapeRule};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true))]
#[command(mut_args = super::only_in_long_help(&[
    "force", "passphrase-file", "tape", "engine", "max-steps", "allow", "deny-warnings", "format",
]))]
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

    /// Open a note that `compile --encrypt` has encrypted
    ///
    /// It opens any age file with a passphrase that the program prints, and shows nothing until all
    /// of it has proved to be unchanged. The program gets no standard input and, unless it has a
    /// note's check, at most 300 million steps; --input and --max-steps override those.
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
    ///
    /// A bracket counts each time it is reached. Unlike --timeout, this gives the same result on
    /// every run, but it makes the run slower.
    #[arg(long, value_name = "COUNT")]
    max_steps: Option<u64>,

    /// Stop with an error after running or waiting for input for this long
    ///
    /// Fractions are allowed, and the time counts from when the program has been read. It does not
    /// interrupt a write that blocks, or compiling, which can take seconds for millions of commands.
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    #[command(flatten)]
    observer: ObserverArgs,

    #[command(flatten)]
    pub(super) reading: ReadingArgs,
}

pub(super) fn main(mut args: Args, reporter: &Reporter) -> Result<(), Failure> {
    if args.eval.is_some() {
        args.reading.from.get_or_insert(registry().default_for(false));
    }
    let secret = args.passphrase.passphrase_file.as_deref();
    let files = [(args.file.as_deref(), "input"), (secret, "passphrase file")];
    inputs::check_stdin(&files)?;
    let destination = args.output.as_deref().map_or(Destination::Stdout, Destination::named);
    let (path, is_guarded) =
        (args.file.as_deref().unwrap_or("-".as_ref()), args.output.is_some() && !args.force);
    if is_guarded {
        destination.refuse_to_overwrite(&files)?;
    }
    let folder = if is_guarded {
        destination.sparing_folder_of(path)
    } else {
        inputs::folder_of(path, |_| Ok(()))
    };
    let source = match &args.eval {
        Some(code) => Input::from_bytes("<code>", code.as_encoded_bytes()),
        None => inputs::open_alone(path)?,
    }
    .in_folder(folder);
    args.reading.only_to_run = true;
    let module = args.reading.read(source, Warnings::Reading, reporter)?;
    if args.input.is_some() && module.input.is_some() {
        return Err(Failure::usage(
            "`--input` and the source both give the input",
            "leave one out",
        ));
    }
    args.reading.report_or_fail(&module.report(args.ignored(&module)), reporter)?;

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
            let mut output = Watched { output, has_written: false };
            self.observer.run(module, options, input, &mut output, reporter)?;
            if !output.has_written
                && reporter.format() == Format::Human
                && !unprinted_texts(module).is_empty()
            {
                reporter.say("note: this printed nothing, but it holds a text; `boustro inspect` shows that\n");
            }
            return Ok(());
        }
        let run = |options, file: &mut _| self.observer.run(module, options, input, file, reporter);
        output.write_all(&decrypt::note(module, options, run, &self.passphrase, reporter)?)?;
        Ok(output.flush()?)
    }

    /// The options that were given and will have no effect.
    fn ignored(&self, module: &Module) -> Findings {
        let (mut findings, language) = (Findings::default(), module.language.name);
        let Some(evaluator) = module.unit.evaluator() else {
            if self.engine.is_some() && (self.observer.dump || self.observer.profile) {
                findings.ignore_option("engine", "the debugger runs the program", "leave it out");
            }
            return findings;
        };
        for (name, is_given) in [
            ("cell-bits", self.cell_bits.is_some()),
            ("eof", self.eof.is_some()),
            ("tape", self.tape.is_some()),
            ("engine", self.engine.is_some()),
            ("max-steps", self.max_steps.is_some()),
            ("timeout", self.timeout.is_some()),
            ("dump", self.observer.dump),
            ("profile", self.observer.profile),
        ] {
            if is_given {
                let reason = format!("{language} does not run as BF");
                findings.ignore_option(name, &reason, "leave it out; this language has no tape");
            }
        }
        let own = self.reading.options().language_options;
        for &(name, reason) in evaluator.ignored_options() {
            if own.contains_key(name) || (name == "input" && self.input.is_some()) {
                findings.ignore_option(name, reason, "leave it out");
            }
        }
        findings
    }
}

/// An output that knows whether anything has been written to it.
struct Watched<W> {
    output: W,
    has_written: bool,
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.has_written |= !bytes.is_empty();
        self.output.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of([
        ("native", "Machine code where that is possible, or else the interpreter", Engine::Native),
        ("interpreter", "The portable interpreter", Engine::Interpreter),
    ])
}
