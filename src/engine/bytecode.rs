//! The optimised program, as the interpreter runs it and an emitter translates it.
//!
//! The code is for a machine with registers and a *base*, which points into the tape. A cell is
//! named by its offset from the base, so the base moves far less often than BF's head. To *pause*
//! is to return to the [caller](super::compiled), which may resume the code later.

use std::ops::Range;

use smallvec::SmallVec;

use crate::optimiser::{Checkpoint, Guard, Io, Operator, Scan};

#[derive(Debug, Default)]
pub(super) struct Bytecode {
    /// The last op is [`Op::Halt`].
    pub(super) ops: Vec<Op>,
    /// Each read or write, with the index of its command.
    pub(super) io: Vec<(Io, u32)>,
    /// Each guard, with the index of the op at which to resume once the tape has grown.
    pub(super) guards: Vec<(Guard, u32)>,
    pub(super) charges: Vec<Charge>,
    /// In the order of their ops.
    pub(super) polls: Vec<Poll>,
    /// In the order of their ops.
    pub(super) spills: Vec<Spill>,
    /// The first op of each instruction of the IR, and then the `Halt`.
    pub(super) starts: Vec<u32>,
    pub(super) counts_steps: bool,
    /// How many registers the ops use. The lowest registers are used most.
    pub(super) registers: usize,
}

impl Bytecode {
    /// The poll that stands before the op with this index.
    pub(super) fn poll_at(&self, op: usize) -> Option<&Poll> {
        Some(&self.polls[self.polls.binary_search_by_key(&op, |poll| poll.op as usize).ok()?])
    }

    /// The registers that go to their cells if the op with this index pauses.
    pub(super) fn spills_at(&self, op: usize) -> impl Iterator<Item = &Spill> {
        let first = self.spills.partition_point(|spill| (spill.op as usize) < op);
        self.spills[first..].iter().take_while(move |spill| spill.op as usize == op)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Cell(i32),
    /// A register is as wide as a cell, and holds nothing across a pause.
    Register(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Place(Place),
    Constant(u32),
}

/// Arithmetic wraps at the width of a cell. Jumps nest like the loops that they come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// `to = value`
    Set { to: Place, value: u32 },
    /// `to += amount`
    Add { to: Place, amount: u32 },
    /// `to = from × factor`
    SetScaled { to: Place, from: Place, factor: u32 },
    /// `to += from × factor`
    AddScaled { to: Place, from: Place, factor: u32 },
    /// `register = operator(register, with)`
    Combine { operator: Operator, register: u32, with: Operand },
    /// Moves the base.
    Shift(i32),
    /// A scan, which may stop in the tape's margin.
    Scan(Scan),
    /// Makes this cell the origin of the [row](super::lower::rows).
    MarkRow(i32),
    /// Leaves the row with no origin, as any pause does.
    ForgetRow,
    /// Moves the base until the scan's cell is the origin, if that lies ahead of the scan. The cell
    /// that the scan was on becomes the origin.
    Retrace(Scan),
    /// Jumps forwards if `test` is zero.
    JumpIfZero { test: Place, target: u32 },
    /// Jumps backwards unless `test` is zero.
    JumpUnlessZero { test: Place, target: u32 },
    /// Pauses unless all the cells of the guard with this index are on the tape.
    Guard { index: u32, is_two_sided: bool },
    /// Takes the steps of the charge with this index. If too few are left, or their number does not
    /// fit an `i64`, the op takes none and pauses.
    Charge(u32),
    /// Remembers where a scan starts.
    MarkScan,
    /// Takes `steps` for each stride since the mark. If too few are left, the count wraps and the
    /// op pauses.
    ChargeScan { stride: i32, steps: u32, end: Checkpoint },
    /// Pauses for the caller to perform this range of [`Bytecode::io`].
    Io(Range<u32>),
    /// Ends the program.
    Halt,
}

/// A number of steps: a sum of products, each of a weight and some places. Nothing wraps.
#[derive(Debug)]
pub(super) struct Charge {
    /// Where the source takes over if too few steps are left.
    pub(super) start: Checkpoint,
    pub(super) terms: SmallVec<[(u64, SmallVec<[Place; 2]>); 1]>,
}

/// A place where a run can be stopped, with the tape as the source leaves it. If the stop flag
/// is set, a machine pauses there. The run cannot be resumed.
#[derive(Debug)]
pub(super) struct Poll {
    /// The index of the op that the poll stands before. That op never pauses by itself.
    pub(super) op: u32,
    /// The index of the bracket that is next.
    pub(super) command: u32,
    /// The head, from the base.
    pub(super) head: i32,
}

/// A cell whose value is only in a register. A machine stores it before a poll or a guard pauses.
#[derive(Debug)]
pub(super) struct Spill {
    pub(super) op: u32,
    pub(super) cell: i32,
    pub(super) register: u32,
}
