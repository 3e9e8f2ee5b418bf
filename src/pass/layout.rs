//! The layouts. `--layout` and its help read this list.

use super::{Route, Serpentine, wander};
use crate::diagnostic::Report;
use crate::picture::Picture;

static LAYOUTS: [Layout; 3] = [
    Layout {
        name: "serpentine",
        description: "To and fro through every row, with NOPs after the program",
        pass: |serpentine, _| Ok(Box::new(serpentine)),
    },
    Layout {
        name: "compact",
        description: "To and fro through only the rows that the program needs",
        pass: |serpentine, _| Ok(Box::new(serpentine.compact())),
    },
    Layout {
        name: "wander",
        description: "The path that changes the picture least, found by search",
        pass: |serpentine, carrier| carrier.peek(|pixels| wander::search(serpentine, pixels)),
    },
];

/// A way to fold a program into a grid. All of them fit the same programs into the same sizes.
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
    pass: Pass,
}

/// A layout starts from the serpentine, which proves that the program fits. It may look at the
/// carrier, and fails only if that is damaged.
type Pass = fn(Serpentine, &mut Picture) -> Result<Box<dyn Route>, Report>;

impl Layout {
    /// The layout that `--layout` knows by this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|layout| layout.name == name)
    }

    /// Every layout, the default first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        LAYOUTS.iter()
    }

    /// The name that `--layout` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn description(&self) -> &'static str {
        self.description
    }

    pub(crate) fn standard() -> &'static Self {
        &LAYOUTS[0]
    }

    pub(crate) fn route(
        &self,
        serpentine: Serpentine,
        carrier: &mut Picture,
    ) -> Result<Box<dyn Route>, Report> {
        (self.pass)(serpentine, carrier)
    }
}
