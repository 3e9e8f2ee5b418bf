//! Backends: each writes a laid-out program in one format.

mod bf;
mod braincopter;
mod brainloller;
mod change;
mod html;
mod job;
mod json;
mod looks;
mod painted;
pub(crate) mod registry;
mod scene;
mod strip;
mod svg;
pub(crate) mod text;

use std::io::Write;

pub(crate) use bf::Bf;
pub(crate) use braincopter::Braincopter;
pub use change::Change;
pub use job::Job;
pub(crate) use job::{Depiction, Path, Stages};
pub(crate) use painted::Painted;

use crate::diagnostic::Error;

/// An output format.
///
/// A backend gets a finished [`Job`] and knows no syntax. One that draws reads only
/// [`Job::drawing`], and so serves every language.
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
        let otherwise = if self.medium() == Medium::Image { "png" } else { "txt" };
        self.extensions().first().unwrap_or(&otherwise)
    }

    /// What kind of file it writes.
    fn medium(&self) -> Medium {
        Medium::Text
    }

    /// Writes the job to `out`.
    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error>;
}

/// What kind of file a [`Backend`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Text, which can go to a terminal.
    Text,
    /// An image, which cannot.
    Image,
}

/// What a [`Backend`] has to tell about its work.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Emitted {
    /// How far the output is from its carrier, if it has one.
    pub change: Option<Change>,
}
