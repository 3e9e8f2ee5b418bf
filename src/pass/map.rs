//! From a grid of instructions to its drawing, the arrow map.

use super::{Passage, Route};
use crate::diagnostic::Span;
use crate::ir::{Figure, Grid, Instruction, Look, Position, Size, Style};

static COMMAND: Style = Style::new("command", 0x27427F, Figure::Glyph);
static TURN: Style = Style::new("turn", 0xF5B942, Figure::Glyph);
static NOP: Style = Style::new("nop", 0xDDE6F5, Figure::Nothing);
static UNVISITED: Style = Style::new("unvisited", 0xF6F5F1, Figure::Nothing);

/// How each cell looks, which depends on whether and how the path passes through it.
pub(crate) struct Map(pub(crate) Box<dyn Route>);

impl Grid<Look> for Map {
    fn size(&self) -> Size {
        self.0.grid().size()
    }

    fn cell(&self, at: Position) -> Look {
        let Some(Passage { first_exit, sides }) = self.0.passage(at) else {
            return Look::new(&UNVISITED, "_", "_");
        };
        let instruction = self.0.grid().cell(at);
        let (style, ascii) = match instruction {
            Instruction::Clockwise | Instruction::Counterclockwise => (&TURN, first_exit.arrow()),
            Instruction::Nop => (&NOP, instruction.symbol()),
            _ => (&COMMAND, instruction.symbol()),
        };
        Look::new(style, ascii, instruction.symbol()).crossed(sides)
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.0.grid().origin(at)
    }
}
