//! Lets a scan jump back over cells that an earlier loop has just found not to be zero.
//!
//! BF has no pointers, so code that works along an array gets back by searching for its start.
//! But the loop that walked out tested each of those cells. If nothing has written to them since,
//! the search can begin where the outward loop began.

use crate::optimiser::{Inst, Kind, Scan};

/// A longer loop is not examined, which keeps the pass linear.
const MOST_INSTS: usize = 32;

/// A row of cells that are not zero, of unknown length.
#[derive(Clone, Copy)]
struct NonZeroRow {
    /// The index of the instruction that walked the row.
    start: usize,
    stride: i32,
    /// The cell at which the walk stopped, one stride past the row.
    end: i32,
    /// Whether the `end` cell has since been set to something other than zero.
    end_is_set: bool,
}

/// Pairs of indices: an instruction that walks along a row, and the scan that goes back.
pub(super) fn round_trips(insts: &[Inst]) -> Vec<(usize, usize)> {
    let (mut pairs, mut row, mut index) = (Vec::new(), None::<NonZeroRow>, 0);
    while let Some(inst) = insts.get(index) {
        let mut length = 1;
        row = match inst.kind {
            Kind::Scan(Scan { cell, stride, adding: 0 }) => {
                let reversed = row.filter(|row| row.is_reversed_by(cell, stride));
                pairs.extend(reversed.map(|row| (row.start, index)));
                // A scan that skips ahead starts no new row: it would need to save the base that it
                // was about to replace.
                reversed.is_none().then(|| NonZeroRow::new(index, cell, stride))
            }
            Kind::Open(opened, _) if !opened.at_most_once => {
                walking_loop(&insts[index..], opened.cell).map(|(stride, count)| {
                    length = count;
                    NonZeroRow::new(index, opened.cell, stride)
                })
            }
            Kind::Guard(_) => row,
            Kind::Assign(ref block) => row.and_then(|mut row| {
                row.end_is_set = block.get(row.end).map_or(row.end_is_set, |value| {
                    value.as_constant().is_some_and(|constant| constant != 0)
                });
                let breaks = |cell| lies_behind(cell, row.end - row.stride, row.stride);
                (!block.stores().iter().any(|store| breaks(store.cell))).then_some(row)
            }),
            _ => None,
        };
        index += length;
    }
    pairs
}

impl NonZeroRow {
    fn new(start: usize, end: i32, stride: i32) -> Self {
        Self { start, stride, end, end_is_set: false }
    }

    fn is_reversed_by(&self, cell: i32, stride: i32) -> bool {
        stride == -self.stride && (cell == self.end + stride || cell == self.end && self.end_is_set)
    }
}

/// The stride and the length of the loop on `tested` that starts `insts`, if each iteration
/// moves by the same stride and leaves the cells that have been tested as they were.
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
                        if block.stores().iter().any(|store| lies_behind(store.cell, tested, stride)))
                });
                return (!breaks).then_some((stride, index + 2));
            }
            _ => break,
        }
    }
    None
}

/// Whether a walk by `stride` that has come to `last` may have passed over `cell`, or is on it.
fn lies_behind(cell: i32, last: i32, stride: i32) -> bool {
    (last - cell) % stride == 0 && (last - cell) / stride >= 0
}
