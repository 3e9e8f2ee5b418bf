//! Turns moves into offsets, so that the base moves only where a loop drifts.

use super::inst::{Extent, Inst, Io, Ir, Kind, Scan, Stage};
use super::value::Values;
use crate::ir::CellRange;

/// Between regions, the base moves to a head that is further off than this, to keep offsets short.
const LONGEST_LAG: i32 = 48;

pub(super) fn run(ir: &mut Ir) {
    let mut pass = Offsets {
        values: &mut ir.values,
        kept: 0,
        insertions: Vec::new(),
        head: 0,
        visited: CellRange::at(0),
        last_move: ir.commands,
        open: Vec::new(),
    };
    ir.insts.retain_mut(|inst| pass.inst(inst));
    pass.end_region(pass.head);
    let insertions = pass.insertions;
    ir.insert(insertions);
    ir.stage = Stage::Offsets;
}

struct Offsets<'a> {
    values: &'a mut Values,
    /// How many instructions have been kept so far.
    kept: usize,
    insertions: Vec<(usize, Inst)>,
    head: i32,
    /// The cells that the head has visited in this region.
    visited: CellRange,
    last_move: Extent,
    /// The cell of each open loop.
    open: Vec<i32>,
}

impl Offsets<'_> {
    /// Returns whether the instruction stays.
    fn inst(&mut self, Inst { kind, commands }: &mut Inst) -> bool {
        if kind.ends_region() {
            self.end_region(match (&*kind, self.open.last()) {
                (Kind::Close(_), Some(cell)) => self.head - cell,
                _ if self.head.abs() > LONGEST_LAG => self.head,
                _ => 0,
            });
        }
        match kind {
            Kind::Shift(distance) => {
                (self.head, self.last_move) = (self.head + *distance, *commands);
                self.visit(CellRange::at(0));
                return false;
            }
            Kind::Visit(cells) => {
                self.visit(*cells);
                return false;
            }
            Kind::Add { cell, .. }
            | Kind::Io(Io::Read { cell } | Io::Write { cell, .. })
            | Kind::Scan(Scan { cell, .. })
            | Kind::Check(cell)
            | Kind::Clamp(cell) => *cell += self.head,
            Kind::Io(Io::Print(_)) | Kind::Guard(_) => {}
            Kind::Assign(block) => **block = block.shifted(self.values, self.head),
            Kind::Open(opened, _) => {
                opened.cell = self.head;
                self.open.push(self.head);
            }
            Kind::Close(closed) => closed.cell = self.open.pop().expect("brackets balance"),
        }
        self.kept += 1;
        true
    }

    fn visit(&mut self, cells: CellRange) {
        self.visited = self.visited.hull(cells.shifted(self.head));
    }

    /// Says what the region has visited, and moves the base by `distance`.
    fn end_region(&mut self, distance: i32) {
        self.insertions.push((self.kept, Kind::Visit(self.visited).at(self.last_move)));
        if distance != 0 {
            self.insertions.push((self.kept, Kind::Shift(distance).at(self.last_move)));
            self.head -= distance;
        }
        self.visited = CellRange::at(self.head);
    }
}
