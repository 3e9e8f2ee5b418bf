//! What a backend is.

mod compilation;
mod options;

pub use compilation::{Compilation, Depiction, Job, Summary};
pub use options::{Canvas, CompileOptions};

use std::io::Write;

use super::DeclaredOption;
use crate::diagnostic::Error;
use crate::picture::Change;

/// An output format.
///
/// A backend gets a finished [`Job`] and knows no syntax. One that draws reads only
/// [`Job::drawing`], and so serves every language. It fails by returning a
/// [`Diagnostic`](crate::Diagnostic) as its error.
///
/// ```
/// use std::io::Write;
/// use boustro::{Backend, Canvas, Emitted, Error, Input, Job, Module};
///
/// struct Dimensions;
///
/// impl Backend for Dimensions {
///     fn name(&self) -> &'static str { "dimensions" }
///     fn description(&self) -> &'static str { "The size of the grid" }
///     fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
///         write!(out, "{}", job.drawing()?.size())?;
///         Ok(Emitted::default())
///     }
/// }
///
/// let mut out = Vec::new();
/// Module::read(Input::from_bytes("cat.bf", ",[.,]"))?.compile(&Dimensions, Canvas::Natural, &mut out)?;
/// assert_eq!(out, b"3x3");
/// # Ok::<(), Error>(())
/// ```
pub trait Backend: Sync {
    /// The name that `--emit` takes.
    fn name(&self) -> &'static str;

    /// One line for `--help`.
    fn description(&self) -> &'static str;

    /// The file extensions that choose this backend, in lower case and without the dot.
    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The extension to give its output when nobody names one.
    fn suffix(&self) -> &'static str {
        self.extensions().first().unwrap_or(match self.medium() {
            Medium::Text => &"txt",
            Medium::Image => &"png",
            Medium::Binary => &"bin",
        })
    }

    /// The backend that writes the same thing in the format which `extension` names, if that is not
    /// this one. The command line takes it when the output has such a name.
    fn variant(&self, _extension: &str) -> Option<&'static dyn Backend> {
        None
    }

    /// What kind of file it writes.
    fn medium(&self) -> Medium {
        Medium::Text
    }

    /// The options that are its own.
    fn options(&self) -> &'static [BackendOption] {
        &[]
    }

    /// Whether `file` is something that it wrote, with nothing added. The command line replaces only
    /// such a file under a name that the user did not give.
    fn wrote(&self, _file: &[u8]) -> bool {
        false
    }

    /// Writes the job to `out`.
    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error>;
}

/// An option of a [`Backend`], which reads it with [`Job::option`].
pub type BackendOption = DeclaredOption<dyn Backend>;

/// What kind of file a [`Backend`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Text, which can go to a terminal.
    Text,
    /// An image, which cannot.
    Image,
    /// Any other bytes, which cannot either.
    Binary,
}

/// What a [`Backend`] has to tell about its work.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Emitted {
    /// How far the output is from its carrier, if it has one.
    pub change: Option<Change>,
}

impl From<Change> for Emitted {
    fn from(change: Change) -> Self {
        Self { change: Some(change) }
    }
}
