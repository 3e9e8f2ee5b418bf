//! The cell form: operations on as many cells as are wanted, which have no places on the tape yet.
//!
//! A cell is zero before its first operation and after its last, so the next can take its place.
//! The form is flat, as BF is, so no pass over it recurses.

pub(super) mod constant;
mod generate;
pub(super) mod idiom;
mod lifetime;
pub(super) mod optimise;
mod place;

pub(super) use generate::{Generated, generate};
pub(super) use optimise::optimise;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use boustro::Span;

use super::tree::SiteId;
use idiom::Idiom;

/// Cells are numbered from 0.
pub(super) type Cell = usize;

#[derive(Default)]
pub(super) struct Code {
    pub(super) ops: Vec<(Op, Origin)>,
    /// The groups of cells that must lie side by side, in either direction. Every cell is in one.
    pub(super) frames: Vec<Range<Cell>>,
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) span: Span,
    pub(super) site: SiteId,
}

#[derive(Clone)]
pub(super) enum Op {
    Add(Cell, u8),
    Clear(Cell),
    /// Adds `from` times `factor` to `to`, and leaves `from` zero.
    Move {
        from: Cell,
        to: Cell,
        factor: u8,
    },
    /// The same, but puts `from` back by way of the zero cell `via`.
    Copy {
        from: Cell,
        to: Cell,
        factor: u8,
        via: Cell,
    },
    /// Reads into a zero cell, which stays zero at the end of the input under either usual rule.
    Read(Cell),
    Write(Cell),
    /// Repeats what stands before its `EndLoop`, while the cell is not zero.
    Loop(Cell),
    EndLoop(Cell),
    /// Does what stands before its `EndIf` once, if the cell is not zero. That must make it zero.
    If(Cell),
    EndIf(Cell),
    /// Ready-made BF, for the frame that starts at this cell.
    Idiom(Cell, Arc<Idiom>),
    /// For a debugger: a statement starts here.
    Stop,
    /// For a debugger: these cells are a variable from here on, even while they are zero.
    Reserve(Range<Cell>),
}

impl Code {
    pub(super) fn cell_count(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.end)
    }

    pub(super) fn remove_debugging(&mut self) {
        self.ops.retain(|(op, _)| !matches!(op, Op::Stop | Op::Reserve(_)));
    }

    /// Adds a frame, and returns its first cell.
    pub(super) fn frame(&mut self, width: usize) -> Cell {
        let first = self.cell_count();
        self.frames.push(first..first + width);
        first
    }
}

impl Op {
    /// Every cell that the operation reads or changes.
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (span, others) = match *self {
            Self::Move { from, to, .. } => (from..from + 1, [Some(to), None]),
            Self::Copy { from, to, via, .. } => (from..from + 1, [Some(to), Some(via)]),
            Self::Idiom(first, ref idiom) => (first..first + idiom.width, [None; 2]),
            Self::Reserve(ref cells) => (cells.clone(), [None; 2]),
            Self::Stop => (0..0, [None; 2]),
            Self::Add(cell, _) | Self::Clear(cell) | Self::Read(cell) | Self::Write(cell) => {
                (cell..cell + 1, [None; 2])
            }
            Self::Loop(cell) | Self::EndLoop(cell) | Self::If(cell) | Self::EndIf(cell) => {
                (cell..cell + 1, [None; 2])
            }
        };
        span.chain(others.into_iter().flatten())
    }
}

/// One operation to a line, as the tests of each pass show them.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ops.iter().try_for_each(|(op, _)| match op {
            Op::Add(cell, amount) => writeln!(f, "add c{cell} {}", *amount as i8),
            Op::Clear(cell) => writeln!(f, "clear c{cell}"),
            Op::Move { from, to, factor } => {
                writeln!(f, "move c{from} to c{to} times {}", *factor as i8)
            }
            Op::Copy { from, to, factor, .. } => {
                writeln!(f, "copy c{from} to c{to} times {}", *factor as i8)
            }
            Op::Read(cell) => writeln!(f, "read c{cell}"),
            Op::Write(cell) => writeln!(f, "write c{cell}"),
            Op::Loop(cell) => writeln!(f, "loop c{cell}"),
            Op::If(cell) => writeln!(f, "if c{cell}"),
            Op::EndLoop(_) | Op::EndIf(_) => writeln!(f, "end"),
            Op::Idiom(first, idiom) => writeln!(f, "idiom c{first} {}", idiom.code),
            Op::Stop => writeln!(f, "stop"),
            Op::Reserve(cells) => writeln!(f, "reserve c{}", cells.start),
        })
    }
}
