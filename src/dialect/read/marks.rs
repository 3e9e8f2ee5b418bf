//! Finding a note's mark on any path through a picture, and not only on the path from its corner.

use crate::ir::{Command, Grid, Heading, Instruction};
use crate::layout::Walk;
use crate::seal::MARK;
use crate::workers::Background;

pub(super) fn has_mark(cells: &(impl Grid<Instruction> + Clone + Send + 'static)) -> bool {
    // In a mirrored picture, the path can be followed only backwards.
    let (mut reversed, shared) = (MARK, cells.clone());
    reversed.reverse();
    let mut backwards = Background::new(move || spells(&shared, &reversed));
    backwards.start();
    spells(cells, &MARK) | *backwards.wait()
}

/// A walk from a command comes back to that command if it never leaves, so each comparison ends.
fn spells(cells: &impl Grid<Instruction>, wanted: &[Command]) -> bool {
    let mut starts =
        cells.size().positions().filter(|&at| cells.cell(at).command() == Some(wanted[0]));
    starts.any(|at| {
        Heading::ALL.into_iter().any(|heading| {
            let steps = Walk::entering(cells, at, heading);
            let mut commands = steps.filter_map(|step| step.instruction.command());
            wanted.iter().all(|&command| commands.next() == Some(command))
        })
    })
}
