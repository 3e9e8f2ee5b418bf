//! Drops the commands that the lints find idle.

use super::Flow;
use crate::ir::{Balanced, Command, Program};

/// Dropping commands can make others idle. Real programs settle in two or three rounds.
const MOST_ROUNDS: usize = 4;

/// A program that reads, writes and ends as `program` does on a tape that grows both ways.
pub(crate) fn shrink(program: &Balanced) -> Balanced {
    let mut shrunk = round(program);
    for _ in 1..MOST_ROUNDS {
        let before = shrunk.ops().len();
        shrunk = round(&shrunk);
        if shrunk.ops().len() == before {
            break;
        }
    }
    shrunk
}

fn round(program: &Balanced) -> Balanced {
    let mut kept = Program::<Command>::new();
    for index in Flow::of(program).live().flatten() {
        let command = program.ops()[index];
        match kept.ops().last() {
            Some(last) if last.undoes(command) => kept.truncate(kept.ops().len() - 1),
            _ => kept.push(command, program.origin(index)),
        }
    }
    // Nobody sees the tape at the end. A loop stays, since it might never end.
    let is_seen =
        |command: &Command| matches!(command, Command::Output | Command::Input | Command::Close);
    kept.truncate(kept.ops().iter().rposition(is_seen).map_or(0, |last| last + 1));
    Balanced::new(kept).expect("only whole loops are dropped")
}
