//! What a backend is given.

use crate::ir::{Command, Grid, Instruction, Look, Program};
use crate::picture::Picture;

/// A program at each stage of its way to the output. The grids are computed as they are read,
/// so a backend pays only for what it uses.
pub struct Job<'a> {
    pub(crate) program: &'a Program<Command>,
    pub(crate) layout: &'a dyn Grid<Instruction>,
    pub(crate) drawing: &'a dyn Grid<Look>,
    /// As large as the layout.
    pub(crate) carrier: Picture,
}

impl<'a> Job<'a> {
    /// The commands. Their brackets balance.
    pub fn program(&self) -> &'a Program<Command> {
        self.program
    }

    /// A grid whose path spells the program.
    pub fn layout(&self) -> &'a dyn Grid<Instruction> {
        self.layout
    }

    /// The grid as people should see it.
    pub fn drawing(&self) -> &'a dyn Grid<Look> {
        self.drawing
    }
}
