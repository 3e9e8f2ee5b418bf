//! Many inputs at once. One that fails does not stop the rest.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Args;
use crate::cli::failure::Failure;
use crate::cli::inputs::{is_dash, name_of};
use crate::cli::reporter::Reporter;
use crate::cli::target::Target;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::wording::pluralised;

pub(super) fn main(args: &Args, folder: &Path, reporter: &Reporter) -> Result<(), Failure> {
    if args.inputs.iter().chain(&args.layout.carrier).any(|path| is_dash(path)) {
        return Err(Failure::usage(
            "standard input cannot be used with `--out-dir`",
            "name files instead",
        ));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::writing(&name_of(folder), error))?;
    let jobs = plan(args, folder);
    let fails = |(input, output): (&Path, Result<PathBuf, Report>)| {
        let outcome = output.map_err(Failure::from).and_then(|output| {
            args.compile(Some(input), Target::choose(args.emit, Some(&output), None)?, reporter)
        });
        reporter.advance();
        outcome.map_err(|failure| failure.show(reporter)).is_err()
    };
    let steps = (!args.quiet).then_some(jobs.len() as u64);
    let failures =
        reporter.with_progress(steps, || jobs.into_par_iter().map(fails).filter(|&it| it).count());
    if failures == 0 {
        return Ok(());
    }
    if !args.quiet {
        reporter.say(format_args!(
            "{failures} of {} failed\n",
            pluralised(args.inputs.len() as u64, "input")
        ));
    }
    Err(Failure::Reported)
}

/// Each input's output, unless that would replace another input or another's output.
fn plan<'a>(args: &'a Args, folder: &Path) -> Vec<(&'a Path, Result<PathBuf, Report>)> {
    let inputs: HashSet<_> =
        args.inputs.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut owners = HashMap::new();
    let job = |input: &'a PathBuf| {
        let name = Path::new(input.file_name().unwrap_or_default());
        let output =
            folder.join(name.with_extension(args.emit.map_or("png", |backend| backend.suffix())));
        let refuse = |message: String| {
            let help = "rename one of them, or compile it into another folder";
            Err(Report::about_file(
                &name_of(input),
                Diagnostic::new(Code::WouldOverwrite, message, help),
            ))
        };
        let replaced = output.canonicalize().ok().filter(|path| inputs.contains(path));
        // In lower case, since many file systems do not tell the cases apart.
        let owner = *owners.entry(output.to_string_lossy().to_lowercase()).or_insert(input);
        let output = if !std::ptr::eq(owner, input) {
            refuse(format!("`{}` is the output of `{}` too", output.display(), owner.display()))
        } else if replaced.is_some() && replaced != input.canonicalize().ok() {
            refuse(format!("its output, `{}`, is another of the inputs", output.display()))
        } else {
            Ok(output)
        };
        (input.as_path(), output)
    };
    args.inputs.iter().map(job).collect()
}
