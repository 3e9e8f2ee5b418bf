//! The start of a picture's path, which is all that the choice of a dialect may rest on.

use super::{CellPair, Dialect};
use crate::diagnostic::Span;
use crate::ir::{Grid, Instruction, Position, Size};
use crate::layout::{Step, Walk};

/// No judgement depends on more rows than this. That is two of `wander`'s tallest bands.
pub(super) const MOST_ROWS: u32 = 257;

/// Pixels as the cells of one dialect.
pub(super) struct InDialect<'g, G>(pub(super) &'g G, pub(super) Dialect);

impl<G: Grid<CellPair>> InDialect<'_, G> {
    /// The path as far as it keeps to [`MOST_ROWS`].
    pub(super) fn top_path(&self) -> impl Iterator<Item = Step> {
        Walk::new(self).take_while(|step| step.at.y + 1 < MOST_ROWS)
    }
}

impl<G: Grid<CellPair>> Grid<Instruction> for InDialect<'_, G> {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn cell(&self, at: Position) -> Instruction {
        self.0.cell(at).cell(self.1)
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.0.origin(at)
    }
}
