//! Drops the stores that are overwritten before anything reads them.

use smallvec::SmallVec;

use super::inst::{Io, Ir, Kind};

/// The most cells that are remembered as dead.
const MOST_CELLS: usize = 32;

/// The most levels of loops around an instruction for which dead cells are remembered.
const MOST_LEVELS: usize = 64;

type CellSet = SmallVec<[i32; MOST_CELLS]>;

pub(super) fn run(Ir { insts, values, .. }: &mut Ir) {
    // The walk goes backwards. A cell is dead if every way on from here writes it first.
    let mut dead = CellSet::new();
    let (mut after_loops, mut depth) = (Vec::<CellSet>::new(), 0);
    for inst in insts.iter_mut().rev() {
        if inst.kind.ends_region() {
            dead.clear();
        }
        match &mut inst.kind {
            Kind::Assign(block) => {
                block.retain(|store| !dead.contains(&store.cell));
                dead.extend(block.stores().iter().map(|store| store.cell));
                for store in block.stores() {
                    values.for_each_read(store.value, |cell| revive(&mut dead, cell));
                }
                // If the steps run out here, the stepper needs every cell.
                let kept = if block.cost.is_some() { 0 } else { MOST_CELLS };
                dead.drain(..dead.len().saturating_sub(kept));
            }
            // A run may be stopped while it waits for input, and then shows the tape.
            Kind::Io(Io::Read { .. }) => dead.clear(),
            Kind::Add { cell, .. } | Kind::Io(Io::Write { cell, .. }) => revive(&mut dead, *cell),
            Kind::Io(Io::Print(_)) | Kind::Visit(_) | Kind::Check(_) => {}
            Kind::Scan(_) | Kind::Clamp(_) | Kind::Guard(_) => {}
            Kind::Shift(distance) => dead.iter_mut().for_each(|cell| *cell += *distance),
            Kind::Close(closed) => {
                depth += 1;
                if depth <= MOST_LEVELS {
                    after_loops.push(dead.clone());
                }
                if !closed.at_most_once {
                    dead.clear();
                }
            }
            Kind::Open(opened, _) => {
                let if_skipped = if depth <= MOST_LEVELS { after_loops.pop() } else { None };
                depth -= 1;
                if !opened.at_least_once {
                    dead.retain(|cell| if_skipped.as_ref().is_some_and(|dead| dead.contains(cell)));
                    revive(&mut dead, opened.cell);
                }
            }
        }
    }
    insts.retain(|inst| !matches!(&inst.kind, Kind::Assign(block) if block.is_empty()));
}

fn revive(dead: &mut CellSet, cell: i32) {
    dead.retain(|other| *other != cell);
}
