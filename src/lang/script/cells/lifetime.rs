//! When each cell needs its place on the tape.

use super::{Cell, Code, Op};

/// A cell must have its place to itself from operation `first` to `last`, both included.
#[derive(Clone, Copy)]
pub(super) struct Lifetime {
    pub(super) cell: Cell,
    pub(super) first: usize,
    pub(super) last: usize,
}

/// The lifetimes of the cells that are used, in the order of the cells.
///
/// The cell of an `If` is zero for most of its part, and is lent to others until the `EndIf` tests it.
/// So it has two lifetimes.
pub(super) fn lifetimes(code: &Code) -> Vec<Lifetime> {
    let (mut last_use, mut lifetimes) = (vec![0; code.cell_count()], Vec::new());
    let uses = || {
        code.ops.iter().map(|(op, _)| op).enumerate().filter(|(_, op)| !matches!(op, Op::EndIf(_)))
    };
    let (mut ends, mut open) = (vec![0; code.ops.len()], Vec::new());
    for (at, op) in uses() {
        op.cells().for_each(|cell| last_use[cell] = at);
        open.extend(matches!(op, Op::Loop(_)).then_some(at));
        if let Some(start) = open.pop_if(|_| matches!(op, Op::EndLoop(_))) {
            ends[start] = at;
        }
    }
    let mut is_born = vec![false; code.cell_count()];
    for (at, op) in uses() {
        for cell in op.cells().filter(|&cell| !std::mem::replace(&mut is_born[cell], true)) {
            // A value that outlives a loop also lives through the start of its next round.
            let last = last_use[cell];
            let outlived = open.get(open.partition_point(|&start| ends[start] >= last));
            lifetimes.push(Lifetime { cell, first: outlived.copied().unwrap_or(at), last });
        }
        open.extend(matches!(op, Op::Loop(_)).then_some(at));
        open.pop_if(|_| matches!(op, Op::EndLoop(_)));
    }
    for (at, (op, _)) in code.ops.iter().enumerate() {
        if let Op::EndIf(cell) = *op
            && last_use[cell] < at
        {
            lifetimes.push(Lifetime { cell, first: at, last: at });
        }
    }
    lifetimes.sort_by_key(|lifetime| lifetime.cell);
    lifetimes
}
