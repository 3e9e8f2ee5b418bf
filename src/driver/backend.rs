//! The [`Backend`] trait, and the methods that run a backend on a compilation.

use std::io::Write;

use super::{BackendOption, Compilation, CompileOptions, Job, Module};
use crate::diagnostic::Error;
use crate::ir::Size;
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

/// What a compilation made. A figure is absent if the backend did not need its stage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How many commands the program has.
    pub commands: Option<usize>,
    /// The size of its layout.
    pub size: Option<Size>,
    /// How many commands the layout holds at this size, if it can be used at this size.
    pub capacity: Option<usize>,
    /// How far the output is from its carrier, once that was scrubbed.
    pub change: Option<Change>,
    /// How many commands of older programs were erased from the carrier.
    pub scrubbed: usize,
}

impl Compilation<'_> {
    /// Has `backend` write it to `out`. Several backends can take turns, and share its stages. If
    /// more than one uses the user's carrier, call [`Job::carrier_pixels`] first.
    ///
    /// A program that does not fit is refused before anything is written. A damaged carrier may
    /// be found only on the way, so after an error what `out` holds should be thrown away.
    pub fn emit(&self, backend: &dyn Backend, mut out: impl Write) -> Result<Summary, Error> {
        self.module.check_runtime_errors()?;
        let emitted = backend.emit(self.job(), &mut out);
        let change = emitted.map_err(|error| error.in_source(self.module.source()))?.change;
        out.flush()?;
        Ok(Summary { change, ..self.summary() })
    }

    /// The figures of the stages that have been made so far.
    pub fn summary(&self) -> Summary {
        let program = self.program.get().and_then(|made| made.as_ref().ok());
        let size = self.route.get().and_then(|made| made.as_ref().ok()).map(|route| route.size());
        Summary {
            commands: program.map(|program| program.ops().len()),
            size,
            capacity: size.and_then(|size| self.layout().capacity(size)),
            change: None,
            scrubbed: self.scrubbed.get().copied().unwrap_or(0),
        }
    }
}

impl Module {
    /// Has `backend` write it to `out`. This is [`Compilation::emit`] in one step, for a caller
    /// that wants neither the stages nor the backend's warnings.
    pub fn compile(
        &self,
        backend: &dyn Backend,
        options: impl Into<CompileOptions>,
        out: impl Write,
    ) -> Result<Summary, Error> {
        Compilation::new(self, options).emit(backend, out)
    }
}
