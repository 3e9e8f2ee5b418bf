//! A grid together with the way that its path takes.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::path;
use crate::ir::{Cells, Grid, Heading, Instruction, Position, Sides};

/// A layout knows its own path, so a corner of a huge one is drawn without walking the rest.
pub(crate) trait Route: Send + Sync {
    fn grid(&self) -> &dyn Grid<Instruction>;

    /// How the pointer passes through a cell, if it ever gets there.
    fn passage(&self, at: Position) -> Option<Passage>;

    /// The runs of cells in row `y` that the pointer visits, from left to right.
    fn stretches(&self, y: u32) -> Vec<Range<u32>> {
        let mut stretches: Vec<Range<u32>> = Vec::new();
        let columns = 0..self.grid().size().width();
        for x in columns.filter(|&x| self.passage(Position { x, y }).is_some()) {
            match stretches.last_mut() {
                Some(stretch) if stretch.end == x => stretch.end += 1,
                _ => stretches.push(x..x + 1),
            }
        }
        stretches
    }

    /// Visits each cell as often as the pointer does, and in its order.
    fn follow(&self, visit: &mut dyn FnMut(Position)) {
        path::walk(self.grid(), |step| visit(step.at));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    /// The heading with which the pointer first leaves.
    pub(crate) first_exit: Heading,
    /// The sides that it crosses on all its visits.
    pub(crate) sides: Sides,
}

/// The route of any grid, found by following its path.
pub(crate) struct Walked {
    grid: Arc<Cells>,
    /// Only a drawing pays for the walk.
    passages: OnceLock<Vec<Option<Passage>>>,
}

impl Walked {
    pub(crate) fn new(grid: Arc<Cells>) -> Self {
        Self { grid, passages: OnceLock::new() }
    }
}

impl Route for Walked {
    fn grid(&self) -> &dyn Grid<Instruction> {
        &*self.grid
    }

    fn passage(&self, at: Position) -> Option<Passage> {
        let size = self.grid.size();
        let passages = self.passages.get_or_init(|| {
            let (mut passages, mut arriving) = (vec![None; size.area()], Heading::East);
            path::walk(&*self.grid, |step| {
                let first = Passage { first_exit: step.leaving, sides: Sides::default() };
                let passage = passages[size.index(step.at)].get_or_insert(first);
                passage.sides = passage.sides.passed(arriving, step.leaving);
                arriving = step.leaving;
            });
            passages
        });
        passages[size.index(at)]
    }
}
