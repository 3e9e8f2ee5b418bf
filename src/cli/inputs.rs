//! The arguments that name what to read, and the opening of those files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Component, Path};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::declared::DeclaredArgs;
use super::failure::Failure;
use super::file_kind::{FileKind, is_regular};
use super::reporter::Reporter;
use super::{choice, links, registry};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Format, Report, Severity, Source};
use crate::driver::{Language, Module, Parsed, ReadOptions};
use crate::input::{self, Folder, Input};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadingArgs {
    /// The input's language, if not what its name or content suggests
    #[arg(long, value_name = "LANGUAGE", value_parser = choice::languages(|_| true), ignore_case = true)]
    pub(super) from: Option<&'static Language>,

    /// Leave out the warnings and hints with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = choice::codes(), ignore_case = true, hide_possible_values = true)]
    pub(super) allow: Vec<Code>,

    /// Fail if there is any warning
    #[arg(long)]
    deny_warnings: bool,

    /// How to write diagnostics [default: human]
    #[arg(long, value_parser = choice::formats(), ignore_case = true)]
    pub(super) format: Option<Format>,

    #[command(flatten)]
    language_options: DeclaredArgs<Language>,

    /// Set for a command that reads many files.
    #[arg(skip)]
    shared: Option<Mutex<Tally>>,

    #[arg(skip)]
    pub(super) only_to_run: bool,
}

/// How many files have been read, and for each option, the warnings of those that ignored it.
#[derive(Default)]
struct Tally {
    files: usize,
    ignored: BTreeMap<&'static str, Vec<Report>>,
}

impl Tally {
    fn take_ignored(&mut self, file: &str, findings: &mut Findings) {
        for (name, warning) in findings.ignored.drain(..) {
            let report = Report::new(&Source::empty(file), [warning]);
            self.ignored.entry(name).or_default().push(report);
        }
    }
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
        let (language_options, allow) = (self.language_options.0.clone(), self.allow.clone());
        let Self { from: language, only_to_run, .. } = *self;
        ReadOptions { language, language_options, allow, target: None, only_to_run }
    }

    /// Puts off the warning for an unused option, until every file has left the option unused.
    pub(super) fn share(&mut self) {
        self.shared = Some(Mutex::default());
    }

    fn tally(&self) -> Option<MutexGuard<'_, Tally>> {
        Some(self.shared.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The warnings for the options that `parsed` had no use for, unless those are put off.
    pub(super) fn ignored(&self, parsed: &Parsed, mut findings: Findings) -> Report {
        if let Some(mut tally) = self.tally() {
            tally.take_ignored(&parsed.source().name, &mut findings);
        }
        parsed.report(findings)
    }

    /// A warning for each option that no file has used.
    pub(super) fn unused(&self) -> Vec<Report> {
        let Some(tally) = self.tally().filter(|_| !self.allow.contains(&Code::NOT_APPLICABLE))
        else {
            return Vec::new();
        };
        tally
            .ignored
            .values()
            .filter(|it| it.len() >= tally.files)
            .map(|it| it[0].clone())
            .collect()
    }

    pub(super) fn finish(&self, reporter: &Reporter) -> Result<(), Failure> {
        self.unused().iter().map(|it| self.report_or_fail(it, reporter)).fold(Ok(()), Result::and)
    }

    pub(super) fn parse(&self, input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
        let mut parsed = registry().parse(input, options)?;
        if let Some(mut tally) = self.tally() {
            tally.files += 1;
            tally.take_ignored(&parsed.source().name.clone(), &mut parsed.findings);
        }
        Ok(parsed)
    }

    pub(super) fn is_fatal(&self, report: &Report) -> bool {
        report.has(Severity::Error) || (self.deny_warnings && report.has(Severity::Warning))
    }

    pub(super) fn module(
        &self,
        input: Input,
        warnings: Warnings,
    ) -> Result<(Module, Report), Error> {
        let module = Module::new(self.parse(input, &self.options())?)?;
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
        let (module, report) = self.module(input, warnings)?;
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
    Ok(open_alone(path)?.in_folder(folder_of(path, |_| Ok(()))))
}

pub(super) fn open_alone(path: &Path) -> Result<Input, Error> {
    let name = name_of(path);
    if is_dash(path) {
        return Input::from_stream(&name, io::stdin());
    }
    let file = File::open(path).map_err(|error| input::unreadable(&name, &error))?;
    if is_regular(&file) { Ok(Input::new(name, file)) } else { Input::from_stream(&name, file) }
}

/// The folder that `source` is in, which for a stream is the current one. `check` may refuse a file.
pub(super) fn folder_of(
    source: &Path,
    check: impl Fn(&Path) -> Result<(), Error> + Send + Sync + 'static,
) -> Folder {
    let folder = source.parent().filter(|_| !links::is_descriptor(source)).unwrap_or(Path::new(""));
    let folder = Path::new(".").join(folder);
    Folder::new(move |name| {
        let refusal = |message| {
            let help = "put the file in the same folder as this source, and give just its name";
            Err(Diagnostic::new(Code::READ_FAILED, message, help).into())
        };
        // An editor checks a source as soon as it is opened, so no name may reach a share or a pipe.
        let path = folder.join(name);
        match Path::new(name).components().next() {
            Some(Component::Prefix(_) | Component::RootDir) => {
                refusal("its path does not start from this source")
            }
            _ if FileKind::at(&path) != FileKind::Regular => {
                refusal("there is no such file beside this source")
            }
            _ => check(&path).and_then(|()| open_alone(&path)),
        }
    })
}
