//! The way that the instruction pointer takes through a grid.

use crate::ir::{Grid, Heading, Instruction, Position};

pub(super) struct Step {
    pub(super) at: Position,
    pub(super) instruction: Instruction,
    pub(super) leaving: Heading,
}

/// Visits every step from the top left, heading east, until the pointer leaves the grid.
///
/// It always ends. Each step can be undone in only one way, and the first comes from outside,
/// so no cell is entered twice with the same heading.
#[inline]
pub(super) fn walk(grid: &(impl Grid<Instruction> + ?Sized), mut visit: impl FnMut(Step)) {
    hurry(
        grid,
        #[inline(always)]
        |step| {
            let at = step.at;
            visit(step);
            at
        },
    );
}

/// The same, but `visit` may deal with more cells in a straight line, and returns the last of them.
#[inline]
pub(super) fn hurry(
    grid: &(impl Grid<Instruction> + ?Sized),
    mut visit: impl FnMut(Step) -> Position,
) {
    let size = grid.size();
    let (mut at, mut heading) = (Position::TOP_LEFT, Heading::East);
    // A loop for each straight stretch, so that a step does not wait for the cell before it.
    'stretch: loop {
        while size.contains(at) {
            let instruction = grid.cell(at);
            if let Some(leaving) = instruction.turn(heading) {
                visit(Step { at, instruction, leaving });
                (at, heading) = (at.step(leaving), leaving);
                continue 'stretch;
            }
            at = visit(Step { at, instruction, leaving: heading }).step(heading);
        }
        return;
    }
}
