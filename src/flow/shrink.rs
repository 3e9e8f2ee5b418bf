//! Drops cancelling pairs and dead code.

use super::Flow;
use crate::ir::{Balanced, Command, Program};

/// Dropping commands can expose more to drop. Real programs need two or three passes.
const MOST_PASSES: usize = 4;

/// A program that reads, writes and ends as `program` does on a tape that grows both ways.
pub(crate) fn shrink(program: &Balanced) -> Balanced {
    let mut shrunk = one_pass(program);
    for _ in 1..MOST_PASSES {
        let before = shrunk.ops().len();
        shrunk = one_pass(&shrunk);
        if shrunk.ops().len() == before {
            break;
        }
    }
    shrunk
}

fn one_pass(program: &Balanced) -> Balanced {
    let mut kept = Program::<Command>::new();
    for index in Flow::of(program).live().flatten() {
        let command = program.ops()[index];
        match kept.ops().last() {
            Some(last) if last.undoes(command) => kept.truncate(kept.ops().len() - 1),
            _ => kept.push(command, program.origin(index)),
        }
    }
    // Changes to the tape after the last output cannot be observed. A loop stays, since it might
    // never end.
    let is_observable =
        |command: &Command| matches!(command, Command::Output | Command::Input | Command::Close);
    kept.truncate(kept.ops().iter().rposition(is_observable).map_or(0, |last| last + 1));
    Balanced::new(kept).expect("only whole loops are dropped")
}
