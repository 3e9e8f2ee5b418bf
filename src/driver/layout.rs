//! Chooses the grid and the picture for a program.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::{Canvas, CompileOptions};
use crate::back::Path;
use crate::diagnostic::{Report, Source};
use crate::ir::{Balanced, Instruction, Position, Raster};
use crate::pass::{Layout, Map, Route, Serpentine, Walked, serpentine};
use crate::picture::Picture;

pub(super) struct LaidOut {
    pub(super) map: Map,
    /// The picture that the layout was made for, until a backend takes it.
    pub(super) carrier: Cell<Option<Picture>>,
    /// Whether this is the grid that the program came as.
    pub(super) is_own: bool,
}

impl LaidOut {
    /// `own` is the grid that the program was traced from, if it was.
    pub(super) fn new(
        program: &Arc<Balanced>,
        own: Option<Arc<Raster<Instruction>>>,
        options: CompileOptions,
        source: &Arc<Source>,
    ) -> Result<Self, Report> {
        let misfit = |fault| Report::new(source, [fault]);
        let mut carrier = match (options.canvas, own.filter(|_| options.layout.is_none())) {
            (Canvas::Natural, Some(grid)) => return Ok(Self::own(Walked::new(grid))),
            (Canvas::Natural, None) => {
                Picture::generated(serpentine::smallest_near_square(program).map_err(misfit)?)
            }
            (Canvas::Sized(size), _) => Picture::generated(size),
            (Canvas::Carrier(carrier), _) => carrier.0,
        };
        let serpentine =
            Serpentine::new(Arc::clone(program), carrier.header.size).map_err(misfit)?;
        let route = options.layout.unwrap_or(Layout::standard()).route(serpentine, &mut carrier)?;
        Ok(Self { map: Map(route), carrier: Some(carrier).into(), is_own: false })
    }

    fn own(route: impl Route + 'static) -> Self {
        Self { map: Map(Box::new(route)), carrier: None.into(), is_own: true }
    }
}

impl Path for Map {
    fn stretches(&self, y: u32) -> Vec<Range<u32>> {
        self.0.stretches(y)
    }

    fn follow(&self, visit: &mut dyn FnMut(Position)) {
        self.0.follow(visit);
    }
}
