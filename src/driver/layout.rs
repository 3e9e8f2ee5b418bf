//! Chooses the grid and the picture for a program.

use super::Canvas;
use crate::back::Change;
use crate::diagnostic::Diagnostic;
use crate::ir::{Balanced, Grid, Instruction, Raster, Size};
use crate::pass::{Route, Serpentine, Walked, serpentine};
use crate::picture::Picture;

pub(crate) struct Layout<'p> {
    pub(crate) route: Box<dyn Route + 'p>,
    pub(crate) carrier: Picture,
    pub(crate) summary: Summary,
}

/// What a compilation made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The size of the grid.
    pub size: Size,
    /// How many commands the program has.
    pub commands: usize,
    /// How many a serpentine of this size holds, if the size has one.
    pub capacity: Option<usize>,
    /// How far the output is from its carrier, if it has one.
    pub change: Option<Change>,
}

impl<'p> Layout<'p> {
    /// `own` is the grid that the program was traced from, if it was.
    pub(super) fn new(
        program: &'p Balanced,
        own: Option<&'p Raster<Instruction>>,
        canvas: Canvas,
    ) -> Result<Self, Diagnostic> {
        let carrier = match (canvas, own) {
            (Canvas::Natural, Some(grid)) => {
                return Ok(Self::of(program, Walked::new(grid), Picture::generated(grid.size())));
            }
            (Canvas::Natural, None) => {
                Picture::generated(serpentine::smallest_near_square(program)?)
            }
            (Canvas::Sized(size), _) => Picture::generated(size),
            (Canvas::Carrier(carrier), _) => carrier.0,
        };
        Ok(Self::of(program, Serpentine::new(program, carrier.header.size)?, carrier))
    }

    fn of(program: &Balanced, route: impl Route + 'p, carrier: Picture) -> Self {
        let (size, commands) = (route.grid().size(), program.ops().len());
        let summary =
            Summary { size, commands, capacity: serpentine::capacity(size), change: None };
        Self { route: Box::new(route), carrier, summary }
    }
}
