//! Chooses the grid and the picture for a program.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::{Canvas, CompileOptions};
use crate::back::Path;
use crate::diagnostic::{Report, Source};
use crate::ir::{Balanced, Cells, Position, Size};
use crate::pass::{Layout, Map, Placed, Serpentine, Walked, serpentine};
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
        program: &Balanced,
        own: Option<Arc<Cells>>,
        options: CompileOptions,
        source: &Arc<Source>,
    ) -> Result<Self, Report> {
        let misfit = |fault| Report::new(source, [fault]);
        let own = own.filter(|_| options.layout.is_none() && !options.shrink);
        let mut carrier = match (options.canvas, &own) {
            (Canvas::Natural, Some(grid)) => {
                let map = Map(Box::new(Walked::new(Arc::clone(grid))));
                return Ok(Self { map, carrier: None.into(), is_own: true });
            }
            (Canvas::Natural, None) => {
                Picture::generated(serpentine::smallest_near_square(program).map_err(misfit)?)
            }
            (Canvas::Sized(size), _) => Picture::generated(size),
            (Canvas::Carrier(carrier), _) => carrier.0,
        };
        // A map that somebody drew is hidden as it stands. An image's path is only an accident of its size.
        let drawn = own.filter(|_| source.as_text().is_some());
        let is_enough = |size: Size| match &drawn {
            Some(map) => size.covers(map.size()),
            None => serpentine::holds(size, program.ops().len()),
        };
        if let Some(size) =
            options.grow.then(|| carrier.header.size.grown_until(is_enough).ok()).flatten()
        {
            carrier = carrier.grown(size)?;
        }
        let size = carrier.header.size;
        let route = match drawn {
            Some(map) => Box::new(Placed::new(map, size).map_err(misfit)?),
            None => {
                let serpentine = Serpentine::new(program.clone(), size).map_err(misfit)?;
                options.layout.unwrap_or(Layout::standard()).route(serpentine, &mut carrier)?
            }
        };
        Ok(Self { map: Map(route), carrier: Some(carrier).into(), is_own: false })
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
