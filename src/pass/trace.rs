//! The inverse of every layout: from a grid back to its program.

use super::path::{self, Step};
use crate::diagnostic::Span;
use crate::ir::{Balanced, Command, Grid, Heading, Instruction, Position, Program, Unbalanced};

/// The commands along the grid's path, whatever its shape.
pub(crate) fn trace(grid: &impl Grid<Instruction>) -> Result<Balanced, Unbalanced> {
    trace_with(grid, |at, _, _| at)
}

/// The same for a grid that can take many cells at a time. After each cell but a turn, `shortcut`
/// may add the commands that lie straight ahead, and returns the last cell that it dealt with.
pub(crate) fn trace_with(
    grid: &impl Grid<Instruction>,
    shortcut: impl Fn(Position, Heading, &mut Program<Command>) -> Position,
) -> Result<Balanced, Unbalanced> {
    let mut program = Program::new();
    path::hurry(grid, |Step { at, instruction, leaving }| {
        if let Some(command) = instruction.command() {
            program.push(command, grid.origin(at).unwrap_or(Span::at(0)));
        }
        if instruction.is_turn() { at } else { shortcut(at, leaving, &mut program) }
    });
    Balanced::new(program)
}
