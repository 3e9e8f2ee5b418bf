//! The form on which the passes work: a flat sequence of instructions.

use std::ops::Range;

use super::block::Block;
use super::checkpoint::Checkpoint;
use super::facts::Facts;
use super::value::Values;
use crate::ir::{CellBits, CellRange, FootprintBuilder, TapeRule};

/// What a program does, on a tape that has no ends.
///
/// A cell is named by its offset from a pointer, the *base*, which moves far less often than BF's
/// head. [`Display`](std::fmt::Display) gives the text form.
#[derive(Debug)]
pub struct Ir {
    pub(crate) insts: Vec<Inst>,
    pub(crate) values: Values,
    /// The part of the program that the IR stands for.
    pub(crate) commands: Extent,
    pub(crate) settings: Settings,
    pub(super) stage: Stage,
}

/// How the instructions say which cells the head goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The base is the head, and makes every move.
    Moves,
    /// Each region has [visits](Kind::Visit).
    Offsets,
    /// [Guards](Kind::Guard) have taken the place of visits.
    Guarded,
}

/// All that the passes need to know besides the program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) cell_bits: CellBits,
    /// The rule to [write into the program](super::left_edge).
    pub(crate) left_edge: TapeRule,
    /// Whether each block gets its [`Cost`](super::cost::Cost).
    pub(crate) counts_steps: bool,
    /// Whether a loop that is the whole of the IR must run its iterations one by one.
    pub(crate) keeps_outer_loop: bool,
    /// How many cells there are left of the head, if the tape ends there. A loop that moves further
    /// then counts as drifting, and gets a guard of its own, which fails only if the loop runs.
    pub(crate) room: Option<i32>,
}

impl Ir {
    pub(super) fn empty(commands: Extent, settings: Settings) -> Self {
        let values = Values::new(settings.cell_bits);
        Self { insts: Vec::new(), values, commands, settings, stage: Stage::Moves }
    }

    /// Whether the loop that comes from `commands` may do many iterations in one block.
    pub(super) fn may_skip_iterations(&self, commands: Extent) -> bool {
        !self.settings.keeps_outer_loop || commands != self.commands
    }

    /// Inserts each instruction before the instruction now at its index. Indices must be in order.
    pub(super) fn insert(&mut self, insertions: Vec<(usize, Inst)>) {
        let mut end = self.insts.len();
        self.insts.resize_with(end + insertions.len(), || Kind::Shift(0).at(self.commands));
        for (earlier, (index, inst)) in insertions.into_iter().enumerate().rev() {
            (index..end).rev().for_each(|from| self.insts.swap(from, from + earlier + 1));
            self.insts[index + earlier] = inst;
            end = index;
        }
    }
}

#[derive(Debug)]
pub(crate) struct Inst {
    pub(crate) kind: Kind,
    /// The commands that the instruction comes from. Both ends of a loop have the whole loop.
    pub(crate) commands: Extent,
}

/// A large program has hundreds of thousands of instructions, so large, rare variants are boxed.
#[derive(Debug)]
pub(crate) enum Kind {
    Add {
        cell: i32,
        amount: u32,
    },
    Assign(Box<Block>),
    Io(Io),
    /// Moves the base.
    Shift(i32),
    Scan(Scan),
    /// The start of a loop, and what an iteration leaves in the cells, once that is known.
    Open(Loop, Option<Box<Facts>>),
    Close(Loop),
    /// The head may go to these cells in this [region](Self::ends_region). A visit is what remains
    /// of moves that have become offsets, and decides whether a tape that has ends is long enough.
    Visit(CellRange),
    /// Fails if this cell is left of cell 0.
    Check(i32),
    /// If this cell is left of cell 0, moves the base right until the cell is cell 0.
    Clamp(i32),
    Guard(Box<Guard>),
}

const _: () = assert!(size_of::<Inst>() <= 24);

impl Kind {
    pub(super) fn at(self, commands: Extent) -> Inst {
        Inst { kind: self, commands }
    }

    /// A *region* is a stretch in which every cell has a fixed offset. A region holds stationary
    /// loops whole, and ends where the head may move by a distance that is not known.
    ///
    /// Between regions, the tape holds exactly what the source leaves on it. Within a region, a
    /// pass may reorder or add accesses, to any cell that the region [visits](Self::Visit).
    pub(crate) fn ends_region(&self) -> bool {
        match self {
            Self::Open(it, _) | Self::Close(it) => !it.is_stationary(),
            Self::Scan(_) | Self::Clamp(_) => true,
            _ => false,
        }
    }

    /// Tells `footprints` how the instruction moves the head. Brackets are left to the caller.
    pub(super) fn follow(&self, footprints: &mut FootprintBuilder) {
        match *self {
            Self::Shift(distance) => footprints.shift(distance),
            Self::Scan(scan) => footprints.drift(scan.stride),
            Self::Clamp(_) => footprints.drift(1),
            _ => {}
        }
    }
}

impl Inst {
    /// Where the source stands just after a bracket, a scan, a clamp, a read or a write.
    pub(crate) fn checkpoint_after(&self) -> Option<Checkpoint> {
        let Extent { start, end } = self.commands;
        let (command, head) = match self.kind {
            Kind::Open(Loop { cell, .. }, _) => (start + 1, cell),
            Kind::Close(Loop { cell, .. })
            | Kind::Scan(Scan { cell, .. })
            | Kind::Clamp(cell)
            | Kind::Io(Io::Read { cell } | Io::Write { cell, .. }) => (end, cell),
            _ => return None,
        };
        Some(Checkpoint { command, head })
    }
}

/// Some commands of the program, by their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Extent {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl From<Range<usize>> for Extent {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start: start as u32, end: end as u32 }
    }
}

/// Makes sure that the cells of a region exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guard {
    /// Where the source takes over if the tape cannot be made long enough.
    pub(crate) at: Checkpoint,
    /// The cells that the code from here on assumes to exist.
    pub(crate) reach: CellRange,
    /// Whether the guard tests `reach.low`. If not, earlier guards have shown that the cell exists.
    pub(crate) tests_low: bool,
    /// Whether the guard tests `reach.high`. If not, earlier guards have covered that cell.
    pub(crate) tests_high: bool,
    /// Whether the guard starts a loop that moves, and serves for the next iteration too.
    pub(crate) covers_two: bool,
}

impl Guard {
    /// On a side where the tape can grow, a guard checks for at least this many cells. Checking for
    /// more than it needs costs nothing, and lets later guards be dropped.
    pub(crate) const LOOKAHEAD: i32 = 256;
}

/// Both ends of a loop carry the same description.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Loop {
    /// The loop runs while this cell is not zero.
    pub(crate) cell: i32,
    pub(crate) at_least_once: bool,
    pub(crate) at_most_once: bool,
    /// Whether an iteration, or an inner loop's iteration, may end to the left of where it began.
    pub(super) drifts_left: bool,
    pub(super) drifts_right: bool,
}

impl Loop {
    pub(super) fn is_stationary(self) -> bool {
        !self.drifts_left && !self.drifts_right
    }
}

/// Until `cell` is zero, adds `adding` to the cell and moves the base by `stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scan {
    pub(crate) cell: i32,
    pub(crate) stride: i32,
    pub(crate) adding: u32,
}

impl Scan {
    /// A scan has no guard. Zeros beyond each end of the tape stop it, so no stride may leap them.
    pub(crate) const LONGEST_STRIDE: i32 = 256;
}

/// One byte of input or output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Io {
    Read { cell: i32 },
    Write { cell: i32, plus: u8 },
    Print(u8),
}
