//! Register promotion: an innermost loop keeps its busiest cells in registers.

use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use crate::engine::bytecode::{Op, Place};
use crate::optimiser::{Block, Inst, Kind, Values};

/// This leaves some machine registers over for working out values.
const MAX_PROMOTED: usize = 6;

/// Longer loops promote nothing, since their accesses are spread over too many cells to gain much.
const MOST_INSTS: usize = 32;

#[derive(Default)]
pub(super) struct PromotedCells {
    /// A cell's index here is its register.
    promoted: SmallVec<[PromotedCell; MAX_PROMOTED]>,
    /// How far an iteration moves the base.
    stride: i32,
}

struct PromotedCell {
    cell: i32,
    reads: u32,
    writes: u32,
    /// Whether the tape is left out of date. In a loop that moves, it is only for a cell that the
    /// next iteration overwrites, since any other would leave its register unsaved.
    is_dirty: bool,
}

impl PromotedCells {
    /// The cells for a loop on `counter` that does not move the base. `body` starts just after the
    /// `Open`. Nothing is promoted unless the loop holds only assignments and inner loops that run
    /// at most once.
    pub(super) fn for_stationary_loop(values: &Values, counter: i32, body: &[Inst]) -> Self {
        let mut promoted = Self::default();
        promoted.entry(counter).reads += 1;
        for inst in body.iter().take(MOST_INSTS) {
            match &inst.kind {
                Kind::Assign(block) => promoted.count(values, block),
                Kind::Open(inner, _) if inner.at_most_once => promoted.entry(inner.cell).reads += 1,
                Kind::Close(inner) if inner.at_most_once => {}
                Kind::Close(_) => return promoted.busiest(),
                _ => break,
            }
        }
        Self::default()
    }

    /// For the loop on `counter` whose iteration is `block`, and then a move by `stride`.
    pub(super) fn for_moving_loop(
        values: &Values,
        counter: i32,
        block: &Block,
        stride: i32,
    ) -> Self {
        let mut promoted = Self { stride, ..Self::default() };
        promoted.entry(counter).reads += 1;
        promoted.count(values, block);
        promoted.promoted.iter_mut().for_each(|it| it.is_dirty = block.get(it.cell).is_some());
        promoted.busiest()
    }

    /// One cell that is in the first register as well as on the tape.
    pub(super) fn copy_of(cell: i32) -> Self {
        let promoted = smallvec![PromotedCell { cell, reads: 0, writes: 0, is_dirty: false }];
        Self { promoted, stride: 0 }
    }

    fn count(&mut self, values: &Values, block: &Block) {
        for store in block.stores() {
            self.entry(store.cell - self.stride).writes += 1;
            values.for_each_read(store.value, |cell| self.entry(cell).reads += 1);
        }
    }

    /// A register gains most for a cell that carries a value from one iteration to the next.
    fn busiest(mut self) -> Self {
        self.promoted
            .retain(|it| (it.reads > 0 || self.stride != 0 && it.is_dirty) && it.writes > 0);
        self.promoted.sort_by_key(|it| Reverse(it.reads + it.writes));
        self.promoted.truncate(MAX_PROMOTED);
        self
    }

    fn entry(&mut self, cell: i32) -> &mut PromotedCell {
        let index = self.register(cell).unwrap_or_else(|| {
            self.promoted.push(PromotedCell { cell, reads: 0, writes: 0, is_dirty: true });
            self.promoted.len() - 1
        });
        &mut self.promoted[index]
    }

    fn register(&self, cell: i32) -> Option<usize> {
        self.promoted.iter().position(|it| it.cell == cell)
    }

    pub(super) fn len(&self) -> u32 {
        self.promoted.len() as u32
    }

    /// Where to read the cell.
    pub(super) fn location(&self, cell: i32) -> Place {
        self.register(cell).map_or(Place::Cell(cell), |register| Place::Register(register as u32))
    }

    /// The offset that `cell` has in the next iteration, if the cell there is promoted.
    pub(super) fn successor(&self, cell: i32) -> Option<i32> {
        Some(cell - self.stride).filter(|&successor| self.register(successor).is_some())
    }

    /// A key that sorts stores to busier registers later. It is 0 for a cell that is not promoted.
    pub(super) fn rank(&self, cell: i32) -> usize {
        self.register(cell - self.stride).map_or(0, |register| MAX_PROMOTED - register)
    }

    /// Whether a store to the register of `cell` must go to the tape too.
    pub(super) fn is_written_through(&self, cell: i32) -> bool {
        self.promoted.iter().any(|it| it.cell == cell && !it.is_dirty)
    }

    pub(super) fn loads(&self) -> impl Iterator<Item = Op> {
        self.promoted.iter().zip(0..).map(|(it, register)| Op::SetScaled {
            to: Place::Register(register),
            from: Place::Cell(it.cell),
            factor: 1,
        })
    }

    pub(super) fn stores(&self) -> impl Iterator<Item = Op> {
        self.dirty().map(|(cell, register)| Op::SetScaled {
            to: Place::Cell(cell),
            from: Place::Register(register),
            factor: 1,
        })
    }

    /// The cells that the tape does not have up to date, each with its register.
    pub(super) fn dirty(&self) -> impl Iterator<Item = (i32, u32)> {
        let cells = self.promoted.iter().zip(0..);
        cells.filter(|(it, _)| it.is_dirty).map(|(it, register)| (it.cell, register))
    }
}
