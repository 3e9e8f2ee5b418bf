//! Changing a source in place, as `fmt` and `check --fix` do.

use std::path::Path;

use super::destination::Destination;
use super::failure::Failure;
use super::file_kind::FileKind;
use super::inputs::{self, ReadingArgs};
use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic, Error, Report, Severity, Source};
use crate::driver::Parsed;
use crate::input::{self, Input};

/// Why a file is left as it is, and the way out.
pub(super) const NOT_UTF8: (&str, &str) =
    ("it is not UTF-8, so its other bytes would change", "save it as UTF-8");

/// A source as it is stored.
pub(super) struct Original<'p> {
    path: &'p Path,
    pub(super) bytes: Vec<u8>,
}

impl<'p> Original<'p> {
    pub(super) fn read(path: &'p Path) -> Result<Self, Error> {
        Ok(Self { path, bytes: inputs::open(path)?.into_bytes()? })
    }

    pub(super) fn input(&self) -> Input {
        Input::from_bytes(inputs::name_of(self.path), self.bytes.as_slice())
            .in_folder(inputs::folder_of(self.path, |_| Ok(())))
    }

    /// A pipe that was read has no place to write back to, so nothing in it can be lost.
    pub(super) fn is_in_place(&self) -> bool {
        FileKind::at(self.path) == FileKind::Regular && !inputs::is_dash(self.path)
    }

    /// The bytes around the file's text, which stay as they are: a byte order mark, and a program's
    /// input. `None` unless the text is stored as UTF-8.
    pub(super) fn around(&self, text: &str) -> Option<[&[u8]; 2]> {
        let after = |mark: &'static str| {
            let rest = self.bytes.strip_prefix(mark.as_bytes())?.strip_prefix(text.as_bytes())?;
            Some([mark.as_bytes(), rest])
        };
        after("\u{feff}").or_else(|| after(""))
    }

    /// Replaces the file, or writes to standard output what came from a pipe.
    pub(super) fn write(&self, parts: &[&[u8]]) -> Result<(), Failure> {
        let destination = if self.is_in_place() {
            Destination::File(self.path.into())
        } else {
            Destination::Stdout
        };
        destination.write(|out| Ok(parts.iter().try_for_each(|part| out.write_all(part))?))
    }

    /// Warns that the file is not changed.
    pub(super) fn leave_alone(
        &self,
        (reason, help): (&str, &str),
        reading: &ReadingArgs,
        reporter: &Reporter,
    ) -> Result<(), Failure> {
        let message = format!("this file is left as it is: {reason}");
        let found =
            Diagnostic::new(Code::LEFT_ALONE, message, help).with_severity(Severity::Warning);
        let found = Some(found).filter(|it| !reading.allow.contains(&it.code));
        let file = Source::empty(&inputs::name_of(self.path));
        reading.report_or_fail(&Report::new(&file, found), reporter)
    }
}

/// Whether only the content says what language a file is in, which is too little to change it on.
pub(super) fn is_misnamed(parsed: &Parsed, reading: &ReadingArgs) -> bool {
    let is_foreign = |it: String| !parsed.language.extensions.contains(&it.as_str());
    reading.from.is_none() && input::extension(&parsed.source().name).is_some_and(is_foreign)
}
