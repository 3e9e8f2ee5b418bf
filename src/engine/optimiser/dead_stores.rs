//! Drops the stores that are overwritten before anything reads them.

use smallvec::SmallVec;

use super::ir::{Ir, Statement};
use crate::engine::bytecode::Io;

/// The most cells that are remembered as dead.
const MOST_CELLS: usize = 32;

/// The most levels of loops around a statement for which they are remembered.
const MOST_LEVELS: usize = 64;

type CellSet = SmallVec<[i32; MOST_CELLS]>;

pub(super) fn run(Ir { statements, values, .. }: &mut Ir) {
    // The walk goes backwards. A cell is dead if every way on from here writes it first.
    let mut dead = CellSet::new();
    let (mut after_loops, mut depth) = (Vec::<CellSet>::new(), 0);
    for statement in statements.iter_mut().rev() {
        match statement {
            Statement::Assign(block) => {
                block.retain(|store| !dead.contains(&store.cell));
                dead.extend(block.stores().iter().map(|store| store.cell));
                for store in block.stores() {
                    values.for_each_read(store.value, |cell| revive(&mut dead, cell));
                }
                dead.drain(..dead.len().saturating_sub(MOST_CELLS));
            }
            Statement::AddScaled { cell, from, .. } => dead.retain(|it| it != cell && it != from),
            // At the end of the input, a read may keep the cell's value.
            Statement::Add { cell, .. }
            | Statement::Io(Io::Read { cell } | Io::Write { cell, .. }) => {
                revive(&mut dead, *cell);
            }
            Statement::Clear { .. } | Statement::Io(Io::Print(_)) | Statement::SaveBase => {}
            Statement::Shift(distance) => dead.iter_mut().for_each(|cell| *cell += *distance),
            Statement::Scan(_) | Statement::RestoreBase | Statement::Guard(_) => dead.clear(),
            Statement::Close(closed) => {
                depth += 1;
                if depth <= MOST_LEVELS {
                    after_loops.push(dead.clone());
                }
                if !closed.at_most_once {
                    dead.clear();
                }
            }
            Statement::Open(opened, _) => {
                let if_skipped = if depth <= MOST_LEVELS { after_loops.pop() } else { None };
                depth -= 1;
                if !opened.at_least_once {
                    dead.retain(|cell| if_skipped.as_ref().is_some_and(|dead| dead.contains(cell)));
                    revive(&mut dead, opened.cell);
                }
            }
        }
    }
    statements
        .retain(|statement| !matches!(statement, Statement::Assign(block) if block.is_empty()));
}

fn revive(dead: &mut CellSet, cell: i32) {
    dead.retain(|other| *other != cell);
}
