//! A grid together with the way that its path takes.

use std::sync::OnceLock;

use super::path;
use crate::ir::{Grid, Heading, Instruction, Position};

/// A layout knows its own path, so a corner of a huge one is drawn without walking the rest.
pub(crate) trait Route: Sync {
    fn grid(&self) -> &dyn Grid<Instruction>;

    /// The heading with which the pointer first leaves a cell, if it ever gets there.
    fn first_exit(&self, at: Position) -> Option<Heading>;
}

/// The route of any grid, found by following its path.
pub(crate) struct Walked<'g> {
    grid: &'g dyn Grid<Instruction>,
    /// Only a drawing pays for the walk.
    exits: OnceLock<Vec<Option<Heading>>>,
}

impl<'g> Walked<'g> {
    pub(crate) fn new(grid: &'g dyn Grid<Instruction>) -> Self {
        Self { grid, exits: OnceLock::new() }
    }
}

impl Route for Walked<'_> {
    fn grid(&self) -> &dyn Grid<Instruction> {
        self.grid
    }

    fn first_exit(&self, at: Position) -> Option<Heading> {
        let size = self.grid.size();
        let exits = self.exits.get_or_init(|| {
            let mut exits = vec![None; size.area()];
            path::walk(self.grid, |step| {
                exits[size.index(step.at)].get_or_insert(step.leaving);
            });
            exits
        });
        exits[size.index(at)]
    }
}
