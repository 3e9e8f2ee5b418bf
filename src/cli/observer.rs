//! What `run --dump` and `run --profile` write to standard error.

use std::fmt::Write as _;
use std::io::{Read, Write};

use serde::Serialize;

use super::reporter::Reporter;
use crate::diagnostic::{Dump, Error, Format, Place, Span};
use crate::driver::Module;
use crate::engine::RunOptions;
use crate::engine::debugger::observe::{self, Observer};
use crate::engine::debugger::profile::{LoopProfile, Profile};
use crate::ir::Balanced;
use crate::wording::{percent, pluralised, printable, printable_json, with_thousands};

/// A profile lists this many loops.
const MOST_LOOPS: usize = 10;

/// A profile quotes this many commands of each loop.
const QUOTED_COMMANDS: usize = 40;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Debugging")]
pub(super) struct ObserverArgs {
    /// Show the head and the tape on standard error, at each # and at the end
    #[arg(long)]
    pub(super) dump: bool,

    /// List the loops that took the most steps on standard error, also after Ctrl-C
    #[arg(long)]
    pub(super) profile: bool,
}

impl ObserverArgs {
    /// Runs a module as [`Module::run`] does, and shows what the arguments ask for.
    pub(super) fn run(
        self,
        module: &Module,
        options: RunOptions,
        mut input: impl Read,
        mut output: impl Write,
        reporter: &Reporter,
    ) -> Result<(), Error> {
        if !(self.dump || self.profile) || module.unit.evaluator().is_some() {
            return module.run(options, input, output);
        }
        let (program, marks) =
            (&module.program()?, &if self.dump { module.marks() } else { Vec::new() });
        let options = module.run_options(options)?;
        let end = self.dump.then_some(program.ops().len());
        let breakpoints = marks.iter().map(|&(command, _)| command).chain(end);
        let mut printer = Printer { args: self, module, program, marks, reporter };
        observe::run(program, options, breakpoints, (&mut input, &mut output), &mut printer)
            .map_err(|error| error.in_source(module.source()))?;
        module.check_runtime_errors()
    }
}

struct Printer<'a> {
    args: ObserverArgs,
    module: &'a Module,
    program: &'a Balanced,
    marks: &'a [(usize, Span)],
    reporter: &'a Reporter,
}

impl Observer for Printer<'_> {
    fn breakpoint(&mut self, command: usize, steps: u64, tape: Dump) {
        let first = self.marks.partition_point(|&(at, _)| at < command);
        for &(_, span) in self.marks[first..].iter().take_while(|&&(at, _)| at == command) {
            self.dump(Some(span), steps, &tape);
        }
        if command == self.program.ops().len() {
            self.dump(None, steps, &tape);
        }
    }

    fn profile(&mut self, profile: &dyn Fn() -> Profile) {
        let Some(Profile { steps, loops }) = self.args.profile.then(profile) else { return };
        let shown = &loops[..loops.len().min(MOST_LOOPS)];
        if self.reporter.format() == Format::Json {
            let loops: Vec<_> = shown.iter().map(|it| self.loop_as_json(it)).collect();
            return self.say_json("profile", serde_json::json!({"steps": steps, "loops": loops}));
        }
        let name = printable(&self.module.source().name);
        let entered = pluralised(loops.len() as u64, "loop");
        let heading = format!("{name}: {}, with {entered} entered\n", pluralised(steps, "step"));
        let titles = ["own steps", "share", "with inner", "iterations", "loop"].map(String::from);
        let rows = shown.iter().map(|it| self.loop_as_row(it, steps));
        let rows: Vec<_> = (!shown.is_empty()).then_some(titles).into_iter().chain(rows).collect();
        self.reporter.say(heading + &table(&rows));
    }
}

impl Printer<'_> {
    /// `mark` is the `#`, or none at the end.
    fn dump(&self, mark: Option<Span>, steps: u64, tape: &Dump) {
        #[derive(Serialize)]
        struct JsonDump<'a> {
            #[serde(flatten)]
            place: Option<Place>,
            steps: u64,
            #[serde(flatten)]
            tape: &'a Dump,
        }
        let source = self.module.source();
        if self.reporter.format() == Format::Json {
            let place = mark.map(|span| Place::of(span, source));
            return self.say_json("dump", JsonDump { place, steps, tape });
        }
        let (name, steps) = (printable(&source.name), pluralised(steps, "step"));
        let place = mark.map_or(" at the end,".into(), |span| format!("{}:", source.place(span)));
        let head = tape.head;
        self.reporter
            .say(format_args!("{name}:{place} after {steps}, the head is on cell {head}\n{tape}"));
    }

    fn loop_as_row(&self, it: &LoopProfile, steps: u64) -> [String; 5] {
        let commands = &self.program.ops()[it.open..=it.close];
        let mut code: String =
            commands.iter().take(QUOTED_COMMANDS).map(|it| it.symbol()).collect();
        code.extend((commands.len() > QUOTED_COMMANDS).then_some('…'));
        let place = self.module.source().place(self.program.origin(it.open));
        let [own, total] = [it.own_steps, it.total_steps].map(|part| percent(part, steps));
        let [own_steps, iterations] = [it.own_steps, it.iterations].map(with_thousands);
        [own_steps, own, total, iterations, format!("{place:<7}  {code}")]
    }

    fn loop_as_json(&self, it: &LoopProfile) -> impl Serialize {
        #[derive(Serialize)]
        struct JsonLoop {
            #[serde(flatten)]
            place: Place,
            own_steps: u64,
            total_steps: u64,
            iterations: u64,
        }
        let &LoopProfile { open, own_steps, total_steps, iterations, .. } = it;
        let place = Place::of(self.program.origin(open), self.module.source());
        JsonLoop { place, own_steps, total_steps, iterations }
    }

    fn say_json(&self, kind: &str, fields: impl Serialize) {
        #[derive(Serialize)]
        struct Record<'a, F> {
            kind: &'a str,
            file: &'a str,
            #[serde(flatten)]
            fields: F,
        }
        let line =
            serde_json::to_string(&Record { kind, file: &self.module.source().name, fields });
        self.reporter.say(printable_json(&line.expect("its keys are strings")) + "\n");
    }
}

/// Every column but the last is aligned on the right.
fn table(rows: &[[String; 5]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let mut text = String::new();
    for [numbers @ .., last] in rows {
        for (column, number) in numbers.iter().enumerate() {
            let _ = write!(text, "  {number:>0$}", width(column));
        }
        let _ = writeln!(text, "  {last}");
    }
    text
}
