//! Layouts fold a program into a grid, and tracing follows a grid back to its program.

mod path;
mod placed;
mod route;
pub(crate) mod serpentine;
pub(crate) mod wander;

pub use path::{Step, trace};
pub(crate) use path::{Walk, trace_with};
pub use route::Route;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::{Balanced, Size};
use crate::limits;
use crate::picture::Picture;
use crate::wording::{pluralised, with_thousands};

/// A way to fold a program into a grid. The built-in layouts all fit the same programs into the
/// same sizes.
///
/// ```
/// use boustro::{Canvas, CompileOptions, Input, Layout, Module};
///
/// let mut options = CompileOptions::from(Canvas::Sized("4x3".parse()?));
/// options.layout = Layout::named("compact");
///
/// let (cat, mut map) = (Module::read(Input::from_bytes("cat.bf", ",[.,]"))?, Vec::new());
/// cat.compile(boustro::backend("ascii").unwrap(), options, &mut map)?;
/// assert_eq!(map, b", [ . v\nN ] , {\n_ _ _ _\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Layout {
    /// The name that `--layout` takes.
    pub name: &'static str,
    /// One line for `--help`.
    pub description: &'static str,
    capacity: fn(Size) -> Result<usize, String>,
    fold: fn(&Balanced, &mut Picture) -> Result<Route, Error>,
}

impl Layout {
    /// A layout of your own.
    ///
    /// `capacity` says how many commands a size holds, or why the layout cannot use that size. It
    /// must be quick, since the default size and `--grow` are found by trying many sizes. `fold`
    /// gets only programs that fit the carrier, may look at the carrier's
    /// [pixels](Picture::pixels), and usually ends in [`Route::from_cells`].
    pub const fn new(
        name: &'static str,
        description: &'static str,
        capacity: fn(Size) -> Result<usize, String>,
        fold: fn(&Balanced, &mut Picture) -> Result<Route, Error>,
    ) -> Self {
        Self { name, description, capacity, fold }
    }

    /// How many commands a size holds, if the layout can use that size.
    pub(crate) fn capacity(&self, size: Size) -> Option<usize> {
        (self.capacity)(size).ok()
    }

    /// Folds a program into a grid as large as `carrier`.
    pub fn lay_out(&self, program: &Balanced, carrier: &mut Picture) -> Result<Route, Error> {
        let size = carrier.size();
        self.check_fit(program, size)?;
        let route = (self.fold)(program, carrier)?;
        if route.size() != size || route.program().ops() != program.ops() {
            let message =
                format!("the `{}` layout did not fold this program into {size}", self.name);
            return Err(route::faulty_layout(message));
        }
        Ok(route)
    }

    /// The first of 1×1, 2×1, 2×2, 3×2, 3×3 and so on that holds the program.
    pub(crate) fn smallest_size(&self, program: &Balanced) -> Result<Size, Error> {
        let mut candidates = (2u32..).map(|step| Size::new(step.div_ceil(2), step / 2));
        let found =
            candidates.find(|size| size.as_ref().map_or(true, |&size| self.holds(program, size)));
        found.expect("the sizes grow past the limit").map_err(|limit| {
            let commands = pluralised(program.ops().len() as u64, "command");
            let message = format!("no image can hold {commands}: {limit}");
            Diagnostic::new(Code::TOO_LARGE, message, "shorten the program").into()
        })
    }

    pub(crate) fn holds(&self, program: &Balanced, size: Size) -> bool {
        self.capacity(size).is_some_and(|capacity| program.ops().len() <= capacity)
    }

    pub(crate) fn check_fit(&self, program: &Balanced, size: Size) -> Result<(), Error> {
        if self.holds(program, size) {
            return Ok(());
        }
        let square = match self.smallest_size(program) {
            Err(error) if program.ops().len() as u64 > limits::PIXELS => return Err(error),
            // Otherwise the layout may still hold the program in a shape that is far from square.
            square => square.ok(),
        };
        let example = square.map(|square| format!(": {square} would fit")).unwrap_or_default();
        let capacity = (self.capacity)(size).map_err(|reason| {
            Diagnostic::new(
                Code::TOO_NARROW,
                reason,
                format!("use a wider size or carrier{example}"),
            )
        })?;
        let message = format!(
            "the program has {}, but {size} holds only {}",
            pluralised(program.ops().len() as u64, "command"),
            with_thousands(capacity as u64)
        );
        let grown = square.and(size.grown_until(|size| self.holds(program, size)));
        let growing =
            grown.map(|it| format!("; `compile --grow` makes this one {it}")).unwrap_or_default();
        let help = format!("use a larger size or carrier{example}{growing}");
        let label = format!(
            "command {} is the first that does not fit",
            with_thousands(capacity as u64 + 1)
        );
        Err(Diagnostic::new(Code::DOES_NOT_FIT, message, help)
            .with_label(program.origin(capacity), label)
            .into())
    }
}
