//! From a grid of instructions to its drawing, the arrow map.

use super::Route;
use crate::diagnostic::Span;
use crate::ir::{Grid, Heading, Instruction, Look, Position, Size};

/// How each cell looks, which depends on whether and how the path passes through it.
pub(crate) struct Map<'r>(pub(crate) &'r dyn Route);

impl Grid<Look> for Map<'_> {
    fn size(&self) -> Size {
        self.0.grid().size()
    }

    fn cell(&self, at: Position) -> Look {
        let Some(exit) = self.0.first_exit(at) else {
            return Look::new("_", "_");
        };
        let instruction = self.0.grid().cell(at);
        let ascii = match instruction {
            Instruction::Clockwise | Instruction::Counterclockwise => ascii_arrow(exit),
            _ => instruction.symbol(),
        };
        Look::new(ascii, instruction.symbol())
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.0.grid().origin(at)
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
