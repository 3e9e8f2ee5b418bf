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
    Save,
    /// May move the base to where it was last saved.
    Restore,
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
    states[0] = Some(State { known: CellRange::at(0), saved: None });
    let mut changed = BinaryHeap::from([Reverse(0)]);
    while let Some(Reverse(start)) = changed.pop() {
        // A step that is queued twice is followed from its last entry.
        let mut state =
            states[slots[start] as usize].filter(|_| changed.peek() != Some(&Reverse(start)));
        for index in start..count {
            let (Some(before), transfer) = (state, step(index)) else { break };
            let Some(after) = before.after(&transfer) else { return Some(index) };
            let join = (slots[index + 1] != 0).then_some(index + 1);
            for next in [transfer.target, join].into_iter().flatten() {
                let known = &mut states[slots[next] as usize];
                let met = known.map_or(after, |state| state.meet(after));
                if known.replace(met) != Some(met) {
                    changed.push(Reverse(next));
                }
            }
            state = join.is_none().then_some(after);
        }
    }
    None
}

/// What holds on every path to a step.
#[derive(Clone, Copy, PartialEq)]
struct State {
    /// The tape starts at `low` or further left, and ends at `high` or further right.
    known: CellRange,
    saved: Option<Saved>,
}

#[derive(Clone, Copy, PartialEq)]
struct Saved {
    /// What was known when the base was saved.
    known: CellRange,
    has_moved_left: bool,
    has_moved_right: bool,
}

impl State {
    /// The state after a step, or `None` if the step might leave the tape.
    fn after(mut self, transfer: &Transfer) -> Option<Self> {
        let known = self.known;
        transfer.accesses.is_none_or(|cells| known.contains(cells)).then_some(())?;
        match transfer.motion {
            None => {}
            Some(Motion::Shift(distance)) => self.moves(distance, known.shifted(-distance)),
            // A scan passes only non-zero cells, so it stops at most one stride into the margin.
            Some(Motion::Scan(Scan { cell, stride, .. })) => {
                let (low, high) =
                    if stride > 0 { (cell, cell - stride) } else { (cell - stride, cell) };
                let is_safe = stride.abs() <= Scan::LONGEST_STRIDE;
                (is_safe && known.contains(CellRange { low, high })).then_some(())?;
                let after = if stride > 0 {
                    CellRange { high, ..known }
                } else {
                    CellRange { low, ..known }
                };
                self.moves(stride, after);
            }
            Some(Motion::Guard(Guard { reach, tests_low, tests_high, .. })) => {
                let holds = (tests_low || known.low <= reach.low)
                    && (tests_high || known.high >= reach.high);
                self.known = holds.then_some(reach)?;
            }
            Some(Motion::Clamp(cell)) => {
                self.moves(1, CellRange { high: known.high.min(cell), ..known });
            }
            Some(Motion::Save) => {
                self.saved = Some(Saved { known, has_moved_left: false, has_moved_right: false });
            }
            Some(Motion::Restore) => {
                if let Some(Saved { known: then, has_moved_left, has_moved_right }) = self.saved {
                    let both = known.intersection(then);
                    self.known.low = if has_moved_right { both.low } else { known.low };
                    self.known.high = if has_moved_left { both.high } else { known.high };
                }
            }
        }
        Some(self)
    }

    fn moves(&mut self, direction: i32, known: CellRange) {
        self.known = known;
        if let Some(saved) = &mut self.saved {
            saved.has_moved_left |= direction < 0;
            saved.has_moved_right |= direction > 0;
        }
    }

    fn meet(self, other: Self) -> Self {
        let saved = [self.saved, other.saved].into_iter().flatten().reduce(|one, other| Saved {
            known: one.known.intersection(other.known),
            has_moved_left: one.has_moved_left || other.has_moved_left,
            has_moved_right: one.has_moved_right || other.has_moved_right,
        });
        Self { known: self.known.intersection(other.known), saved }
    }
}
