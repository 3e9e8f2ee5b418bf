//! Chooses the grid and the picture for a program.

use std::cell::Cell;
use std::sync::Arc;

use super::{Canvas, CompileOptions};
use crate::diagnostic::Diagnostic;
use crate::ir::{Balanced, Instruction, Raster};
use crate::pass::{Map, Route, Serpentine, Walked, serpentine};
use crate::picture::Picture;

pub(super) struct Layout {
    pub(super) map: Map,
    /// The user's picture, until a backend takes it.
    pub(super) carrier: Cell<Option<Picture>>,
}

impl Layout {
    /// `own` is the grid that the program was traced from, if it was.
    pub(super) fn new(
        program: &Arc<Balanced>,
        own: Option<Arc<Raster<Instruction>>>,
        options: CompileOptions,
    ) -> Result<Self, Diagnostic> {
        let (size, carrier) = match (options.canvas, own) {
            (Canvas::Natural, Some(grid)) => return Ok(Self::of(Walked::new(grid), None)),
            (Canvas::Natural, None) => (serpentine::smallest_near_square(program)?, None),
            (Canvas::Sized(size), _) => (size, None),
            (Canvas::Carrier(carrier), _) => (carrier.size(), Some(carrier.0)),
        };
        Ok(Self::of(Serpentine::new(Arc::clone(program), size)?, carrier))
    }

    fn of(route: impl Route + 'static, carrier: Option<Picture>) -> Self {
        Self { map: Map(Box::new(route)), carrier: carrier.into() }
    }
}
