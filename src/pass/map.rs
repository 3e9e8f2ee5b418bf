//! From a grid of instructions to its drawing, the arrow map.

use std::sync::OnceLock;

use super::path;
use crate::diagnostic::Span;
use crate::ir::{Grid, Heading, Instruction, Look, Position, Size};

/// How each cell looks, which depends on whether and how the path passes through it.
pub(crate) struct Map<'g> {
    grid: &'g dyn Grid<Instruction>,
    /// The heading with which the pointer first leaves each cell. Only a drawing pays for the walk.
    exits: OnceLock<Vec<Option<Heading>>>,
}

impl<'g> Map<'g> {
    pub(crate) fn new(grid: &'g dyn Grid<Instruction>) -> Self {
        Self { grid, exits: OnceLock::new() }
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

impl Grid<Look> for Map<'_> {
    fn size(&self) -> Size {
        self.grid.size()
    }

    fn cell(&self, at: Position) -> Look {
        let Some(exit) = self.first_exit(at) else {
            return Look::new("_", "_");
        };
        let instruction = self.grid.cell(at);
        let ascii = match instruction {
            Instruction::Clockwise | Instruction::Counterclockwise => ascii_arrow(exit),
            _ => instruction.symbol(),
        };
        Look::new(ascii, instruction.symbol())
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.grid.origin(at)
    }
}

/// Braces, because `>` and `<` are commands.
fn ascii_arrow(heading: Heading) -> &'static str {
    match heading {
        Heading::East => "}",
        Heading::South => "v",
        Heading::West => "{",
        Heading::North => "^",
    }
}
