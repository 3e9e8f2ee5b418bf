//! Proves that code stays on the tape.
//!
//! The proof is a dataflow analysis over any code that can describe its steps, so it serves both
//! the guarded IR and the engine's bytecode, and takes nothing on trust from the pass that places
//! the guards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::inst::{Guard, Scan};
use crate::ir::CellRange;

/// What one step of the code does to the tape and the base.
#[derive(Default)]
pub(crate) struct Transfer {
    /// The cells that the step reads or writes, before the base moves.
    pub(crate) accesses: Option<CellRange>,
    pub(crate) motion: Option<Motion>,
    /// A step that this step may jump to. Any step may also fall through to the next.
    pub(crate) target: Option<usize>,
}

pub(crate) enum Motion {
    Shift(i32),
    Scan(Scan),
    Guard(Guard),
    /// Moves the base right, at most until this cell is cell 0.
    Clamp(i32),
}

impl Transfer {
    pub(crate) fn accessing(cells: impl IntoIterator<Item = i32>) -> Self {
        let accesses = cells.into_iter().map(CellRange::at).reduce(CellRange::hull);
        Self { accesses, ..Self::default() }
    }
}

impl From<Motion> for Transfer {
    fn from(motion: Motion) -> Self {
        Self { motion: Some(motion), ..Self::default() }
    }
}

/// The index of a step that might leave the tape, among `count` that start with the base on a cell.
pub(crate) fn find_unguarded(count: usize, step: impl Fn(usize) -> Transfer) -> Option<usize> {
    // A state is kept only where paths join. The first step has slot 0, so no other needs that.
    let (mut slots, mut states) = (vec![0u32; count + 1], vec![None]);
    for target in (0..count).filter_map(|index| step(index).target) {
        if target > 0 && slots[target] == 0 {
            slots[target] = states.len() as u32;
            states.push(None);
        }
    }
    states[0] = Some(CellRange::at(0));
    let mut changed = BinaryHeap::from([Reverse(0)]);
    while let Some(Reverse(start)) = changed.pop() {
        // A step that is queued twice is followed from its last entry.
        let mut state =
            states[slots[start] as usize].filter(|_| changed.peek() != Some(&Reverse(start)));
        for index in start..count {
            let (Some(before), transfer) = (state, step(index)) else { break };
            let Some(after) = known_after(&transfer, before) else { return Some(index) };
            let join = (slots[index + 1] != 0).then_some(index + 1);
            for next in [transfer.target, join].into_iter().flatten() {
                let known = &mut states[slots[next] as usize];
                let met = known.map_or(after, |state| state.intersection(after));
                if known.replace(met) != Some(met) {
                    changed.push(Reverse(next));
                }
            }
            state = join.is_none().then_some(after);
        }
    }
    None
}

/// The tape starts at `known.low` or further left, and ends at `known.high` or further right.
/// Returns the same for after the step, or `None` if the step might leave the tape.
fn known_after(transfer: &Transfer, known: CellRange) -> Option<CellRange> {
    transfer.accesses.is_none_or(|cells| known.contains(cells)).then_some(())?;
    match transfer.motion {
        None => Some(known),
        Some(Motion::Shift(distance)) => Some(known.shifted(-distance)),
        // A scan passes only non-zero cells, so it stops at most one stride into the margin.
        Some(Motion::Scan(Scan { cell, stride, .. })) => {
            let (low, high) =
                if stride > 0 { (cell, cell - stride) } else { (cell - stride, cell) };
            let after =
                if stride > 0 { CellRange { high, ..known } } else { CellRange { low, ..known } };
            let is_safe = stride.abs() <= Scan::LONGEST_STRIDE;
            (is_safe && known.contains(CellRange { low, high })).then_some(after)
        }
        Some(Motion::Guard(Guard { reach, tests_low, tests_high, .. })) => {
            let holds =
                (tests_low || known.low <= reach.low) && (tests_high || known.high >= reach.high);
            holds.then_some(reach)
        }
        Some(Motion::Clamp(cell)) => Some(CellRange { high: known.high.min(cell), ..known }),
    }
}
