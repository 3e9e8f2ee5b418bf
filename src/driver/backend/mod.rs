//! What a backend is.

mod compilation;
mod options;

pub use compilation::{Compilation, Job, Summary};
pub use options::{Canvas, CompileOptions};

use std::io::Write;

use super::DeclaredOption;
use crate::diagnostic::Error;
use crate::picture::Change;

/// An output format.
///
/// A backend gets a finished [`Job`] and knows no syntax. A drawing backend reads only
/// [`Job::drawing`], and so serves every language. A backend fails by returning a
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

    /// The file extension for an output that the user does not name.
    fn suffix(&self) -> &'static str {
        self.extensions().first().unwrap_or(match self.medium() {
            Medium::Text => &"txt",
            Medium::Image => &"png",
            Medium::Binary => &"bin",
        })
    }

    /// Another backend that writes this backend's content in the format which `extension` names.
    /// The command line switches to that backend when the output's name has the extension.
    fn variant(&self, _extension: &str) -> Option<&'static dyn Backend> {
        None
    }

    /// What kind of file the backend writes.
    fn medium(&self) -> Medium {
        Medium::Text
    }

    /// The options that the backend declares.
    fn options(&self) -> &'static [BackendOption] {
        &[]
    }

    /// Whether `file` is this backend's output, with nothing added. The command line replaces only
    /// such a file under a name that the user did not give.
    fn wrote(&self, _file: &[u8]) -> bool {
        false
    }

    /// Writes the job to `out`.
    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error>;
}

/// An option that a [`Backend`] declares, and reads with [`Job::option`].
pub type BackendOption = DeclaredOption<dyn Backend>;

/// What kind of file a [`Backend`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Text, which can go to a terminal.
    Text,
    /// An image, which cannot go to a terminal.
    Image,
    /// Any other bytes, which cannot go to a terminal.
    Binary,
}

/// What a [`Backend`] has to tell about its work.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Emitted {
    /// How far the output is from the carrier, if there is a carrier.
    pub change: Option<Change>,
}

impl From<Change> for Emitted {
    fn from(change: Change) -> Self {
        Self { change: Some(change) }
    }
}
