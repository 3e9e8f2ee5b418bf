//! The way that the instruction pointer takes through a grid.

use std::iter;

use crate::ir::{Grid, Heading, Instruction, Position};

pub(super) struct Step {
    pub(super) at: Position,
    pub(super) instruction: Instruction,
    pub(super) leaving: Heading,
}

/// Every step from the top left, heading east, until the pointer leaves the grid.
///
/// It always ends. Each step can be undone in only one way, and the first comes from outside,
/// so no cell is entered twice with the same heading.
pub(super) fn steps(grid: &(impl Grid<Instruction> + ?Sized)) -> impl Iterator<Item = Step> {
    let size = grid.size();
    let (mut at, mut heading) = (Position::TOP_LEFT, Heading::East);
    iter::from_fn(move || {
        let instruction = size.contains(at).then(|| grid.cell(at))?;
        heading = instruction.steer(heading);
        let step = Step { at, instruction, leaving: heading };
        at = at.step(heading);
        Some(step)
    })
}
