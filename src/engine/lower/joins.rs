//! Uses what is known on the path that skips an `if`, just after that `if`.
//!
//! The optimiser forgets a fact at a join unless both paths have it. Here the path that knows a
//! cell gets code of its own, so that it need not wait for a store that it has only just made.

use rustc_hash::FxHashMap;

use crate::optimiser::{Inst, Kind, Loop, Scan, Values};

#[derive(Clone, Copy)]
pub(super) enum Join {
    /// The next block reads `cell`. Both paths bring it in a register, and the skipping path has
    /// it as a constant.
    Forward { cell: i32, value: u32 },
    /// The next loop is skipped too, so the jump goes past both: *jump threading*.
    Thread,
}

/// What to do about each `if` that has such a fact, by the index of its `Open`.
pub(super) fn plan(insts: &[Inst], values: &Values) -> FxHashMap<usize, Join> {
    let (mut joins, mut open) = (FxHashMap::default(), Vec::new());
    for (index, inst) in insts.iter().enumerate() {
        match inst.kind {
            Kind::Open(..) => open.push(index),
            Kind::Close(closed) => {
                let start = open.pop().expect("brackets balance");
                let is_if = closed.at_most_once && !closed.at_least_once;
                let next = insts.get(index + 1).filter(|_| is_if);
                let found = next.and_then(|next| join(&insts[..start], &next.kind, values));
                joins.extend(found.map(|join| (start, join)));
            }
            _ => {}
        }
    }
    joins
}

fn join(before: &[Inst], next: &Kind, values: &Values) -> Option<Join> {
    let last = before.iter().map(|it| &it.kind).rfind(|it| !matches!(it, Kind::Guard(_)))?;
    let known = |wanted: i32| match *last {
        Kind::Assign(ref block) => block.get(wanted)?.as_constant(),
        Kind::Scan(Scan { cell, .. }) => (cell == wanted).then_some(0),
        _ => None,
    };
    match *next {
        Kind::Open(Loop { cell, at_least_once: false, at_most_once: true, .. }, _) => {
            (known(cell)? == 0).then_some(Join::Thread)
        }
        Kind::Assign(ref block) => {
            let mut found = None;
            for value in block.values() {
                values.for_each_read(value, |cell| {
                    found = found.or(known(cell).map(|value| Join::Forward { cell, value }));
                });
            }
            found
        }
        _ => None,
    }
}
