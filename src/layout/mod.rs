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
use crate::ir::{Balanced, Size, SizeError};
use crate::picture::Picture;
use crate::wording::{counted, grouped};

/// A way to fold a program into a grid. The built-in ones all fit the same programs into the same
/// sizes.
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
    name: &'static str,
    description: &'static str,
    capacity: fn(Size) -> usize,
    fold: fn(&Balanced, &mut Picture) -> Result<Route, Error>,
}

impl Layout {
    /// A layout of your own.
    ///
    /// `capacity` says how many commands a size holds. It must be quick, since the default size and
    /// `--grow` are found by trying many. `fold` gets only programs that fit the carrier. It may
    /// look at the carrier's [pixels](Picture::pixels), and usually ends in [`Route::from_cells`].
    pub const fn new(
        name: &'static str,
        description: &'static str,
        capacity: fn(Size) -> usize,
        fold: fn(&Balanced, &mut Picture) -> Result<Route, Error>,
    ) -> Self {
        Self { name, description, capacity, fold }
    }

    /// The name that `--layout` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line for `--help`.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// How many commands a size holds. A single column of several rows has no room to turn, and
    /// takes no layout.
    pub fn capacity(&self, size: Size) -> Option<usize> {
        (size.width() > 1 || size.height() == 1).then(|| (self.capacity)(size))
    }

    /// Folds a program into a grid as large as `carrier`.
    pub fn lay_out(&self, program: &Balanced, carrier: &mut Picture) -> Result<Route, Error> {
        let size = carrier.size();
        self.check_fit(program, size)?;
        let route = (self.fold)(program, carrier)?;
        if route.size() != size || route.program().ops() != program.ops() {
            let message =
                format!("the `{}` layout did not fold this program into {size}", self.name);
            return Err(route::faulty_layout(message).into());
        }
        Ok(route)
    }

    /// The first of 1×1, 2×1, 2×2, 3×2, 3×3 and so on that holds the program.
    pub fn smallest_size(&self, program: &Balanced) -> Result<Size, Diagnostic> {
        let mut candidates = (2u32..).map(|step| Size::new(step.div_ceil(2), step / 2));
        let found = candidates.find(|size| size.map_or(true, |size| self.holds(program, size)));
        found.unwrap_or(Err(SizeError::TooLarge)).map_err(|limit| {
            let commands = counted(program.ops().len() as u64, "command");
            let message = format!("no image can hold {commands}: {limit}");
            Diagnostic::new(Code::TooLarge, message, "shorten the program")
        })
    }

    pub(crate) fn holds(&self, program: &Balanced, size: Size) -> bool {
        self.capacity(size).is_some_and(|capacity| program.ops().len() <= capacity)
    }

    pub(crate) fn check_fit(&self, program: &Balanced, size: Size) -> Result<(), Diagnostic> {
        if self.holds(program, size) {
            return Ok(());
        }
        let square = self.smallest_size(program)?;
        let Some(capacity) = self.capacity(size) else {
            let message = format!("{size} has no serpentine: one column leaves no room to turn");
            return Err(Diagnostic::new(
                Code::TooNarrow,
                message,
                format!("use a wider size or carrier: {square} would fit"),
            ));
        };
        let message = format!(
            "the program has {}, but {size} holds only {}",
            counted(program.ops().len() as u64, "command"),
            grouped(capacity as u64)
        );
        let help = match size.grown_until(|size| self.holds(program, size)) {
            Ok(same_shape) if same_shape != square => {
                format!(
                    "use a larger size or carrier: {square} would fit, and so would {same_shape}, which `compile --grow` makes of this one"
                )
            }
            Ok(_) => format!(
                "use a larger size or carrier: {square} would fit, which `compile --grow` makes of this one"
            ),
            Err(_) => format!("use a larger size or carrier: {square} would fit"),
        };
        let label =
            format!("command {} is the first that does not fit", grouped(capacity as u64 + 1));
        Err(Diagnostic::new(Code::DoesNotFit, message, help)
            .with_label(program.origin(capacity), label))
    }
}
