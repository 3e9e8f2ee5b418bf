//! The grid that the search writes its path into.

use std::sync::OnceLock;

use crate::diagnostic::Span;
use crate::ir::{Balanced, Grid, Instruction, Position, Size};
use crate::pass::path;

/// Cells off the path read as NOPs.
pub(super) struct Trail {
    program: Balanced,
    size: Size,
    cells: Vec<Instruction>,
    /// Each command's cell and its index in the program, by cell. Few backends ask for origins.
    commands: OnceLock<Vec<(u32, u32)>>,
}

impl Trail {
    pub(super) fn new(program: Balanced, size: Size) -> Self {
        let cells = vec![Instruction::Nop; size.area()];
        Self { program, size, cells, commands: OnceLock::new() }
    }

    pub(super) fn write(&mut self, at: Position, instruction: Instruction) {
        self.cells[self.size.index(at)] = instruction;
    }

    fn find_commands(&self) -> Vec<(u32, u32)> {
        let mut commands = Vec::with_capacity(self.program.ops().len());
        path::walk(self, |step| {
            if step.instruction.command().is_some() {
                commands.push((self.size.index(step.at) as u32, commands.len() as u32));
            }
        });
        commands.sort_unstable();
        commands
    }
}

impl Grid<Instruction> for Trail {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn cell(&self, at: Position) -> Instruction {
        self.cells[self.size.index(at)]
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.cell(at).command()?;
        let (commands, cell) =
            (self.commands.get_or_init(|| self.find_commands()), self.size.index(at));
        let found = commands.binary_search_by_key(&(cell as u32), |&(cell, _)| cell).ok()?;
        Some(self.program.origin(commands[found].1 as usize))
    }

    fn read_row(&self, y: u32, row: &mut [Instruction]) {
        row.copy_from_slice(&self.cells[self.size.index(Position { x: 0, y })..][..row.len()]);
    }
}
