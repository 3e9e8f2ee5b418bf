//! The inverse of every layout: from a grid back to its program.

use super::path;
use crate::diagnostic::Span;
use crate::ir::{Balanced, Grid, Heading, Instruction, Position, Program, Unbalanced};

/// The commands along the grid's path, whatever its shape.
pub(crate) fn trace(grid: &impl Grid<Instruction>) -> Result<Balanced, Unbalanced> {
    trace_sparse(grid, |at, _| at)
}

/// The same for a grid that is mostly NOPs, and can tell how far a line of them goes.
pub(crate) fn trace_sparse(
    grid: &impl Grid<Instruction>,
    last_nop: impl Fn(Position, Heading) -> Position,
) -> Result<Balanced, Unbalanced> {
    let mut program = Program::new();
    path::hurry(
        grid,
        last_nop,
        #[inline(always)]
        |step| {
            if let Some(command) = step.instruction.command() {
                program.push(command, grid.origin(step.at).unwrap_or(Span::at(0)));
            }
        },
    );
    Balanced::check(program)
}
