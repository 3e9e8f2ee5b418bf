//! The inverse of every layout: from a grid back to its program.

use super::path;
use crate::diagnostic::Span;
use crate::ir::{Balanced, Grid, Instruction, Program, Unbalanced};

/// The commands along the grid's path, whatever its shape.
pub(crate) fn trace(grid: &impl Grid<Instruction>) -> Result<Balanced, Unbalanced> {
    let mut program = Program::new();
    path::walk(grid, |step| {
        if let Some(command) = step.instruction.command() {
            program.push(command, grid.origin(step.at).unwrap_or(Span::at(0)));
        }
    });
    Balanced::check(program)
}
