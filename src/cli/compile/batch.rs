//! Many inputs at once. An input that fails does not stop the rest.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Args;
use crate::cli::failure::Failure;
use crate::cli::file_kind::FileKind;
use crate::cli::inputs::{is_dash, name_of};
use crate::cli::links;
use crate::cli::reporter::Reporter;
use crate::cli::target::Target;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::wording::pluralised;
use crate::workers;

pub(super) fn main(mut args: Args, folder: &Path, reporter: &Reporter) -> Result<(), Failure> {
    if args.inputs.iter().chain(&args.layout.carrier).any(|path| is_dash(path)) {
        return Err(Failure::usage(
            "standard input cannot be used with `--out-dir`",
            "name files instead",
        ));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::writing(&name_of(folder), error))?;
    args.reading.share();
    args.layout.buffer_piped_carrier()?;
    let (jobs, failures) = (Mutex::new(plan(&args, folder).into_iter()), AtomicU64::new(0));
    let work = || {
        while let Some((input, output)) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            let outcome = output.map_err(Failure::from).and_then(|output| {
                args.compile(Some(input), Target::choose(args.emit, Some(&output), None)?, reporter)
            });
            reporter.advance();
            if let Err(failure) = outcome {
                failure.show(reporter);
                failures.fetch_add(1, Ordering::Relaxed);
            }
        }
    };
    reporter.with_progress((!args.quiet).then_some(args.inputs.len() as u64), || {
        workers::run(workers::count_for(args.inputs.len()), work, |started| {
            if started == 0 {
                work();
            }
        });
    });
    let (failures, verdict) = (failures.into_inner(), args.reading.finish(reporter));
    if failures == 0 {
        return verdict;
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
fn plan<'a>(args: &'a Args, folder: &Path) -> Vec<(&'a Path, Result<PathBuf, Error>)> {
    let files = args.inputs.iter().filter(|path| FileKind::at(path) == FileKind::Regular);
    let inputs: HashSet<_> = files.filter_map(|path| path.canonicalize().ok()).collect();
    let mut owners = HashMap::new();
    let job = |input: &'a PathBuf| {
        let name = Path::new(input.file_name().unwrap_or_default());
        let output =
            folder.join(name.with_extension(args.emit.map_or("png", |backend| backend.suffix())));
        let refuse = |message: String| {
            let help = "rename one of them, or compile it into another folder";
            Err(Error::about_file(
                &name_of(input),
                Diagnostic::new(Code::WOULD_OVERWRITE, message, help),
            ))
        };
        let replaced = output.canonicalize().ok().filter(|path| inputs.contains(path));
        let owner = *owners.entry(identity(&output)).or_insert(input);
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

/// A key that is equal for two outputs that would be one file, whether or not the file exists yet.
/// The key is in lower case, since many file systems do not tell the cases apart.
fn identity(output: &Path) -> Vec<u8> {
    let file = links::resolve(output);
    let in_real_folder = || Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?));
    let file = in_real_folder().unwrap_or(file);
    let parts = file.as_os_str().as_encoded_bytes().utf8_chunks();
    parts
        .flat_map(|part| [part.valid().to_lowercase().as_bytes(), part.invalid()].concat())
        .collect()
}
