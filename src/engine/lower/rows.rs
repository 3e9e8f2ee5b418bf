//! Lets a scan jump over cells that the last walk found not to be zero.
//!
//! BF has no pointers, so code that works on an array goes to and fro along a *row* of cells that
//! are not zero. A *walk* is a scan, or a loop that moves by a fixed stride. It tests each cell that
//! it passes. So a scan that turns back can begin where that walk began, at the row's *origin*.
//!
//! Only the origin is kept at run time. The other end of the row is a fixed offset from the base,
//! which a forward dataflow analysis follows.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::engine::bytecode::Op;
use crate::optimiser::{Block, Inst, Kind, Scan};

/// A longer loop is not taken for a walk, which keeps the pass linear.
const MOST_INSTS: usize = 32;

/// A row that more walks than this may have made is forgotten, for the same reason.
const MOST_SOURCES: usize = 4;

#[derive(Default)]
struct Plan {
    ops: FxHashMap<usize, Op>,
    /// The row at the `]` of each loop that has one there, by the index of the `[`.
    carried: FxHashMap<usize, Row>,
}

/// No cell is zero from the origin, by strides, up to `end`.
#[derive(Clone)]
struct Row {
    stride: i32,
    /// The first cell that may be zero.
    end: i32,
    /// Each place that may have set the origin, and its op.
    sources: SmallVec<[(usize, Source); MOST_SOURCES]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A walk that tests this cell.
    Walk(i32),
    /// A loop whose first iteration has no row yet.
    Entry,
}

/// The ops that keep track of rows, each by the index of its scan or loop.
pub(super) fn plan(insts: &[Inst]) -> FxHashMap<usize, Op> {
    // A row that is found with nothing known at any `[` is found again with more known. So the
    // second pass may assume at each `[` what the first found at the `]`.
    let mut plan = Plan::default();
    plan.follow(insts);
    if !plan.carried.is_empty() {
        plan.follow(insts);
    }
    plan.ops
}

impl Plan {
    fn follow(&mut self, insts: &[Inst]) {
        let (mut row, mut open, mut index) = (None::<Row>, Vec::new(), 0);
        while let Some(inst) = insts.get(index) {
            match inst.kind {
                Kind::Scan(scan @ Scan { cell, stride, adding: 0 }) => {
                    if let Some(row) = row.filter(|row| row.leads_back(scan)) {
                        self.retrace(index, scan, &row);
                    }
                    row = Some(Row::walked(index, cell, stride));
                }
                Kind::Open(opened, _) => {
                    let repeats = !opened.at_most_once;
                    let walk = repeats.then(|| walking_loop(&insts[index..], opened.cell));
                    if let Some((stride, length)) = walk.flatten() {
                        row = Some(Row::walked(index, opened.cell, stride));
                        index += length;
                        continue;
                    }
                    open.push((index, row.clone()));
                    if repeats {
                        row = self.carried.get(&index).cloned();
                        row.iter_mut().for_each(|row| row.sources.push((index, Source::Entry)));
                    }
                    row.iter_mut().for_each(|row| row.extend_over(opened.cell));
                }
                Kind::Close(closed) => {
                    let (start, if_skipped) = open.pop().expect("brackets balance");
                    if !closed.at_most_once {
                        self.carried.extend(row.clone().map(|row| (start, row)));
                    }
                    if !closed.at_least_once {
                        row = row.zip(if_skipped).and_then(|(one, other)| one.meet(other));
                    }
                }
                Kind::Assign(ref block) => row.iter_mut().for_each(|row| row.assign(block)),
                Kind::Shift(distance) => row.iter_mut().for_each(|row| row.end -= distance),
                Kind::Guard(_) => {}
                _ => row = None,
            }
            index += 1;
        }
    }

    fn retrace(&mut self, index: usize, scan: Scan, row: &Row) {
        self.ops.insert(index, Op::Retrace(scan));
        for &(index, source) in &row.sources {
            // A scan that retraces a row marks its own origin.
            self.ops.entry(index).or_insert(match source {
                Source::Walk(cell) => Op::MarkRow(cell),
                Source::Entry => Op::ForgetRow,
            });
        }
    }
}

impl Row {
    fn walked(index: usize, cell: i32, stride: i32) -> Self {
        Self { stride, end: cell, sources: smallvec![(index, Source::Walk(cell))] }
    }

    /// Whether the scan starts before the row's end, and heads for the origin.
    fn leads_back(&self, scan: Scan) -> bool {
        scan.stride == -self.stride && lies_behind(scan.cell, self.end - self.stride, self.stride)
    }

    /// Notes that `cell` is not zero.
    fn extend_over(&mut self, cell: i32) {
        if cell == self.end {
            self.end += self.stride;
        }
    }

    fn assign(&mut self, block: &Block) {
        for cell in may_clear(block) {
            if lies_behind(cell, self.end, self.stride) {
                self.end = cell;
            }
        }
        while block.get(self.end).is_some_and(|value| value.as_constant() > Some(0)) {
            self.end += self.stride;
        }
    }

    /// What holds where two paths join.
    fn meet(mut self, other: Self) -> Option<Self> {
        if self.stride != other.stride || (self.end - other.end) % self.stride != 0 {
            return None;
        }
        if lies_behind(other.end, self.end, self.stride) {
            self.end = other.end;
        }
        for source in other.sources {
            if !self.sources.contains(&source) {
                self.sources.push(source);
            }
        }
        (self.sources.len() <= MOST_SOURCES).then_some(self)
    }
}

/// The stride and the length of the loop on `tested` that starts `insts`, if each iteration
/// moves by the same stride and clears none of the cells that have been tested.
fn walking_loop(insts: &[Inst], tested: i32) -> Option<(i32, usize)> {
    let mut depth = 0;
    for (index, inst) in insts.iter().enumerate().take(MOST_INSTS) {
        match inst.kind {
            Kind::Open(..) => depth += 1,
            Kind::Close(_) if depth > 1 => depth -= 1,
            Kind::Guard(_) | Kind::Assign(_) => {}
            Kind::Shift(stride)
                if depth == 1 && matches!(insts[index + 1].kind, Kind::Close(_)) =>
            {
                let breaks = insts[..index].iter().any(|inst| {
                    matches!(&inst.kind, Kind::Assign(block)
                        if may_clear(block).any(|cell| lies_behind(cell, tested, stride)))
                });
                return (!breaks).then_some((stride, index + 2));
            }
            _ => break,
        }
    }
    None
}

/// The cells in which the block may store a zero.
fn may_clear(block: &Block) -> impl Iterator<Item = i32> {
    block.stores().iter().filter(|it| it.value.as_constant() <= Some(0)).map(|it| it.cell)
}

/// Whether a walk by `stride` that has come to `last` may have passed over `cell`, or is on it.
fn lies_behind(cell: i32, last: i32, stride: i32) -> bool {
    (last - cell) % stride == 0 && (last - cell) / stride >= 0
}
