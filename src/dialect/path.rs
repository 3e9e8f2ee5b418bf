//! The start of a picture's path, which is all that the choice of a dialect may rest on.

use std::ops::Deref;
use std::sync::Arc;

use super::{CellPair, Dialect};
use crate::diagnostic::Span;
use crate::ir::{Grid, Instruction, Position, Raster, Size};
use crate::layout::{Step, Walk};

/// No judgement depends on more rows than this. That is two of `wander`'s tallest bands.
pub(super) const MOST_ROWS: u32 = 257;

/// Pixels as the cells of one dialect.
#[derive(Clone)]
pub(crate) struct InDialect<P> {
    pub(super) pairs: P,
    pub(crate) dialect: Dialect,
}

pub(super) type Cells = InDialect<Arc<Raster<CellPair>>>;

impl<P: Deref<Target: Grid<CellPair>> + Sync> InDialect<P> {
    /// The path as far as it keeps to [`MOST_ROWS`].
    pub(super) fn top_path(&self) -> impl Iterator<Item = Step> {
        Walk::new(self).take_while(|step| step.at.y + 1 < MOST_ROWS)
    }
}

impl<P: Deref<Target: Grid<CellPair>> + Sync> Grid<Instruction> for InDialect<P> {
    fn size(&self) -> Size {
        self.pairs.size()
    }

    #[inline]
    fn cell(&self, at: Position) -> Instruction {
        self.pairs.cell(at).cell(self.dialect)
    }

    #[inline]
    fn origin(&self, at: Position) -> Option<Span> {
        self.pairs.origin(at)
    }
}
