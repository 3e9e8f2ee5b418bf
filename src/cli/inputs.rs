//! The arguments that name what to read, and the opening of those files.

use std::fs::File;
use std::io;
use std::path::Path;

use super::failure::Failure;
use super::maze::MazeArgs;
use super::reporter::Reporter;
use super::{choice, registry};
use crate::diagnostic::{Code, Error, Report, Severity};
use crate::driver::{Language, Module, ReadOptions};
use crate::input::{self, Input};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadingArgs {
    /// The input's language, if not what its name or content suggests
    #[arg(long, value_name = "LANGUAGE", value_parser = choice::languages(), ignore_case = true)]
    pub(super) from: Option<&'static Language>,

    /// End BF source at the first ! outside any loop; what follows is the program's input
    #[arg(long)]
    pub(super) bang: bool,

    /// Leave out the warnings and hints with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = choice::codes(), ignore_case = true, hide_possible_values = true)]
    pub(super) allow: Vec<Code>,

    /// Fail if there is any warning
    #[arg(long)]
    deny_warnings: bool,

    #[command(flatten)]
    pub(super) maze: MazeArgs,
}

/// Which warnings a command shows.
#[derive(PartialEq, Eq)]
pub(super) enum Warnings {
    /// Only the parser's warnings, with no lints: whoever runs a program may not be its author.
    Reading,
    ReadingAndLints,
}

impl ReadingArgs {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            language: self.from,
            walls: self.maze.walls.clone(),
            maze: self.maze.options(),
            allow: self.allow.clone(),
            bang: self.bang,
            ..ReadOptions::default()
        }
    }

    /// The same, but `code` is reported even if it was allowed.
    pub(super) fn reporting(&self, code: Code) -> Self {
        let mut reading = self.clone();
        reading.allow.retain(|&it| it != code);
        reading
    }

    /// Whether the report fails the command.
    pub(super) fn is_fatal(&self, report: &Report) -> bool {
        report.has(Severity::Error) || (self.deny_warnings && report.has(Severity::Warning))
    }

    /// A module and its warnings.
    pub(super) fn parse(
        &self,
        input: Input,
        warnings: Warnings,
    ) -> Result<(Module, Report), Error> {
        let module = Module::new(registry().parse(input, &self.options())?)?;
        let report = self.warnings(&module, warnings);
        Ok((module, report))
    }

    pub(super) fn warnings(&self, module: &Module, which: Warnings) -> Report {
        let lints = which == Warnings::ReadingAndLints || self.deny_warnings;
        if lints { module.check(Severity::Warning) } else { module.warnings() }
    }

    /// Reads a module and shows its warnings.
    pub(super) fn read(
        &self,
        input: Input,
        warnings: Warnings,
        reporter: &Reporter,
    ) -> Result<Module, Failure> {
        let (module, report) = self.parse(input, warnings)?;
        self.report_or_fail(&report, reporter).map(|()| module)
    }

    pub(super) fn report_or_fail(
        &self,
        report: &Report,
        reporter: &Reporter,
    ) -> Result<(), Failure> {
        reporter.report(report);
        if self.is_fatal(report) { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// Whether `path` stands for a standard stream.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Fails if two of these files, each given with its role, would both be standard input.
pub(super) fn check_stdin(files: &[(Option<&Path>, &str)]) -> Result<(), Failure> {
    let mut piped = files.iter().filter(|(path, _)| path.is_some_and(is_dash));
    let (Some((_, first)), Some((_, second))) = (piped.next(), piped.next()) else { return Ok(()) };
    let message = format!("the {first} and the {second} cannot both come from standard input");
    Err(Failure::usage(message, "name a file for one of them"))
}

pub(super) fn name_of(path: &Path) -> String {
    if is_dash(path) { "<stdin>".into() } else { path.display().to_string() }
}

pub(super) fn open(path: &Path) -> Result<Input, Error> {
    let name = name_of(path);
    if is_dash(path) {
        return Input::from_stream(&name, io::stdin());
    }
    let file = File::open(path).map_err(|error| input::unreadable(&name, &error))?;
    if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        Ok(Input::new(name, file))
    } else {
        Input::from_stream(&name, file)
    }
}
