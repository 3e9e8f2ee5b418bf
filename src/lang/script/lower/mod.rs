//! From the tree to the cell form.
//!
//! Whatever must happen at the end of a construct is put on one stack: closing its brackets, and clearing
//! its cells. So a cell is cleared outside every bracket that was opened after it, whichever ran.

mod array;
mod branch;
mod expression;
mod jump;
mod statement;
mod text;

use boustro::{Source, Span};

use super::cells::{Cell, Code, Op, Origin};
use super::tree::{Facts, Tree};

/// With the code comes the first cell of each variable that is ever declared.
pub(super) fn lower(tree: &Tree, facts: &Facts, source: &Source) -> (Code, Vec<Option<Cell>>) {
    let mut lowerer = Lowerer {
        tree,
        facts,
        source,
        code: Code::default(),
        cells: vec![None; tree.variables.len()],
        origin: Origin { span: Span::before(0), site: 0 },
        has_stop: vec![false; tree.sites.len()],
        deferred: Vec::new(),
        jumps: jump::Jumps::default(),
        desk: text::Desk::default(),
    };
    lowerer.block(&tree.body);
    lowerer.report_faults();
    lowerer.code.ops.retain(|(op, _)| !matches!(op, Op::Add(_, 0)));
    (lowerer.code, lowerer.cells)
}

struct Lowerer<'a> {
    tree: &'a Tree,
    facts: &'a Facts,
    source: &'a Source,
    code: Code,
    cells: Vec<Option<Cell>>,
    origin: Origin,
    /// For each site, whether a debugger can stop at it yet.
    has_stop: Vec<bool>,
    deferred: Vec<(Op, Origin)>,
    jumps: jump::Jumps,
    desk: text::Desk,
}

/// The amount that takes one away.
const MINUS_ONE: u8 = u8::MAX;

impl Lowerer<'_> {
    fn emit(&mut self, op: Op) {
        self.code.ops.push((op, self.origin));
    }

    fn defer(&mut self, op: Op) {
        self.deferred.push((op, self.origin));
    }

    /// Lowers a construct, and then does what that has deferred.
    fn enclosed<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.deferred.len();
        let result = lower(self);
        self.code.ops.extend(self.deferred.drain(depth..).rev());
        result
    }

    /// Lowers a construct whose operations come from `span`.
    fn from<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.origin;
        self.origin.span = span;
        let result = lower(self);
        self.origin = outer;
        result
    }

    /// Adjacent cells that are zero, and are cleared at the end of the construct.
    fn frame(&mut self, width: usize) -> Cell {
        let first = self.code.frame(width);
        (first..first + width).for_each(|cell| self.defer(Op::Clear(cell)));
        first
    }

    fn temporary(&mut self) -> Cell {
        self.frame(1)
    }

    fn copy(&mut self, from: Cell, to: Cell, factor: u8) {
        let via = self.code.frame(1);
        self.emit(Op::Copy { from, to, factor, via });
    }

    /// The rest of the construct runs only if the cell is not zero. It is at most `most`, and is used up.
    fn open_if(&mut self, cell: Cell, most: u8) {
        self.emit(Op::If(cell));
        self.emit(if most <= 1 { Op::Add(cell, MINUS_ONE) } else { Op::Clear(cell) });
        self.defer(Op::EndIf(cell));
    }

    /// The rest of the construct runs as many times as the cell says.
    fn open_countdown(&mut self, cell: Cell) {
        self.emit(Op::Loop(cell));
        self.emit(Op::Add(cell, MINUS_ONE));
        self.defer(Op::EndLoop(cell));
    }

    fn cell(&self, variable: usize) -> Cell {
        self.cells[variable].expect("its declaration comes first")
    }
}
