//! Turns moves into offsets, so that the base moves only where a loop drifts.

use super::inst::{Extent, Inst, Io, Ir, Kind, Scan, Stage};
use crate::ir::CellRange;

/// Between regions, the base is moved to the head if that is further off than this. It keeps
/// offsets short.
const LONGEST_LAG: i32 = 48;

pub(super) fn run(ir: &mut Ir) {
    ir.stage = Stage::Offsets;
    let (insts, last_move) = (ir.take_insts(), ir.commands);
    let mut pass = Offsets { ir, head: 0, visited: CellRange::at(0), last_move, open: Vec::new() };
    insts.for_each(|inst| pass.inst(inst));
    pass.end_region(pass.head);
}

struct Offsets<'a> {
    /// Its instructions are the output so far.
    ir: &'a mut Ir,
    head: i32,
    /// The cells that the head has visited in this region.
    visited: CellRange,
    last_move: Extent,
    /// The cell of each open loop.
    open: Vec<i32>,
}

impl Offsets<'_> {
    fn inst(&mut self, Inst { mut kind, commands }: Inst) {
        if kind.ends_region() {
            self.end_region(match (&kind, self.open.last()) {
                (Kind::Close(_), Some(cell)) => self.head - cell,
                _ if self.head.abs() > LONGEST_LAG => self.head,
                _ => 0,
            });
        }
        match &mut kind {
            Kind::Shift(distance) => {
                (self.head, self.last_move) = (self.head + *distance, commands);
                return self.visit(CellRange::at(0));
            }
            Kind::Visit(cells) => return self.visit(*cells),
            Kind::Add { cell, .. }
            | Kind::Io(Io::Read { cell } | Io::Write { cell, .. })
            | Kind::Scan(Scan { cell, .. })
            | Kind::Check(cell)
            | Kind::Clamp(cell) => *cell += self.head,
            Kind::Io(Io::Print(_)) | Kind::Guard(_) => {}
            Kind::Assign(block) => *block = block.shifted(&mut self.ir.values, self.head),
            Kind::Open(opened, _) => {
                opened.cell = self.head;
                self.open.push(self.head);
            }
            Kind::Close(closed) => closed.cell = self.open.pop().expect("brackets balance"),
        }
        self.ir.insts.push(kind.at(commands));
    }

    fn visit(&mut self, cells: CellRange) {
        self.visited = self.visited.hull(cells.shifted(self.head));
    }

    /// Says what the region has visited, and moves the base by `distance`.
    fn end_region(&mut self, distance: i32) {
        self.ir.insts.push(Kind::Visit(self.visited).at(self.last_move));
        if distance != 0 {
            self.ir.insts.push(Kind::Shift(distance).at(self.last_move));
            self.head -= distance;
        }
        self.visited = CellRange::at(self.head);
    }
}
