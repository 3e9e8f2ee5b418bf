//! Where a result goes. A file is written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::draft::Draft;
use super::failure::{Failure, STDOUT};
use super::file_kind::{FileKind, is_regular};
use super::inputs::{self, is_dash};
use super::links;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::input::Folder;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    pub(super) fn named(path: &Path) -> Self {
        // Treat a path to the redirected standard output as that stream. Reopening it would not
        // share the shell's file offset.
        let is_stdout =
            || identify(path).is_some_and(|file| Some(file) == regular(Handle::stdout()));
        if is_dash(path) || is_stdout() { Self::Stdout } else { Self::File(path.into()) }
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Stdout => STDOUT.into(),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// Fails if the destination is one of `files`, under any name. Each file comes with its role.
    pub(super) fn refuse_to_overwrite(&self, files: &[(Option<&Path>, &str)]) -> Result<(), Error> {
        let output = match self {
            Self::Stdout => regular(Handle::stdout()),
            Self::File(path) => identify(path),
        };
        let is_output = |path: &Path| {
            let input = if is_dash(path) { regular(Handle::stdin()) } else { identify(path) };
            output.is_some() && output == input
        };
        let Some((_, role)) = files.iter().find(|(path, _)| path.is_some_and(is_output)) else {
            return Ok(());
        };
        Err(self
            .refusal(format!("the output is the same file as the {role}, and would replace it")))
    }

    /// The folder of `source`, in which a file that this output would replace is refused.
    pub(super) fn sparing_folder_of(&self, source: &Path) -> Folder {
        let output = self.clone();
        inputs::folder_of(source, move |file| {
            output.refuse_to_overwrite(&[(Some(file), "picture")])
        })
    }

    pub(super) fn refusal(&self, message: String) -> Error {
        let help = "name another output with `-o`, or pass `--force` to replace it";
        Error::about_file(&self.name(), Diagnostic::new(Code::WOULD_OVERWRITE, message, help))
    }

    pub(super) fn write<T>(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let written = match self {
            Self::Stdout => buffered(io::stdout().lock(), produce),
            Self::File(path) if links::is_descriptor(path) => append(path, produce),
            Self::File(path) => write_file(path, produce),
        };
        written.map_err(|error| Failure::writing(&self.name(), error))
    }
}

/// Only a regular file is opened, because opening a named pipe can block.
pub(super) fn identify(path: &Path) -> Option<Handle> {
    (FileKind::at(path) == FileKind::Regular).then(|| Handle::from_path(path).ok())?
}

/// A stream, if it is a regular file.
pub(super) fn regular(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| is_regular(handle.as_file()))
}

fn buffered<T>(
    out: impl Write,
    produce: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let result = produce(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Writes to a descriptor that the shell opened. Appending lets `>>` keep the old content; with `>`
/// the shell has already truncated the file.
fn append<T>(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    buffered(File::options().append(true).open(path)?, produce)
}

/// Writes a [`Draft`], which takes the place of the file once it is complete.
fn write_file<T>(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    // Opening the old file, without changing it, proves that it may be written.
    let old = match File::options().write(true).open(path) {
        Ok(old) if is_regular(&old) => Some(old.metadata()?),
        // A device or a pipe cannot be replaced.
        Ok(stream) => return buffered(stream, produce),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    // A link stays a link, and the file that it names is written.
    let target = std::path::absolute(links::resolve(path))?;
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::PermissionDenied => forbidden_folder(path, &target, &error),
        _ => Error::from(error),
    };
    let mut draft = Draft::new(&target, old).map_err(explain)?;
    let result = buffered(&mut draft, produce)?;
    draft.persist().map_err(explain)?;
    Ok(result)
}

fn forbidden_folder(path: &Path, target: &Path, error: &io::Error) -> Error {
    let folder = target.parent().unwrap_or(target).display();
    let message = format!("cannot create or replace a file in the folder `{folder}`: {error}");
    let help = if target.exists() {
        "a file is replaced by a new one, so that a failure cannot damage it; get permission to \
         change the folder, or write somewhere else and copy the result over the file"
    } else {
        "get permission to change the folder, or write somewhere else"
    };
    let diagnostic = Diagnostic::new(Code::WRITE_FAILED, message, help);
    Error::about_file(&path.display().to_string(), diagnostic)
}
