//! The optimised program, as the interpreter runs it and an emitter translates it.
//!
//! It is code for a machine with registers and a *base*, which points into the tape. A cell is
//! named by its offset from the base, so the base moves far less often than BF's head. To *pause*
//! is to return to the [runtime](super::runtime), which may resume the code later.

use std::ops::Range;

use super::checkpoint::Checkpoint;

#[derive(Debug, Default)]
pub(super) struct Bytecode {
    /// The last is [`Op::Halt`].
    pub(super) ops: Vec<Op>,
    pub(super) io: Vec<Io>,
    pub(super) checkpoints: Vec<Checkpoint>,
    /// How many registers the ops use. The lowest are used most.
    pub(super) registers: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Cell(i32),
    /// As wide as a cell. It holds nothing across a pause.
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
    Set {
        to: Place,
        value: u32,
    },
    /// `to += amount`
    Add {
        to: Place,
        amount: u32,
    },
    /// `to = from × factor`
    SetScaled {
        to: Place,
        from: Place,
        factor: u32,
    },
    /// `to += from × factor`
    AddScaled {
        to: Place,
        from: Place,
        factor: u32,
    },
    /// `register = operator(register, with)`
    Combine {
        operator: Operator,
        register: u32,
        with: Operand,
    },
    /// Moves the base.
    Shift(i32),
    Scan(Scan),
    /// Remembers where the base is.
    SaveBase,
    /// Moves the base to where it was last saved, unless there has been a pause since.
    RestoreBase,
    /// Jumps forwards if `test` is zero.
    JumpIfZero {
        test: Place,
        target: u32,
    },
    /// Jumps backwards unless `test` is zero.
    JumpUnlessZero {
        test: Place,
        target: u32,
    },
    /// Pauses unless the checkpoint with this index has all its cells on the tape, and enough steps
    /// left.
    Guard(u32),
    /// Pauses for the runtime to perform this range of [`Bytecode::io`].
    Io(Range<u32>),
    /// Ends the program.
    Halt,
}

/// Until `cell` is zero, adds to it and moves the base by `stride`. It may stop in the tape's
/// margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scan {
    pub(super) cell: i32,
    pub(super) stride: i32,
    pub(super) adding: u32,
}

/// The binary operators other than addition. Operands are unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Product,
    /// The left operand, or zero if the right one is zero.
    Select,
    /// The left operand, or zero unless the right one is zero.
    SelectZero,
    Min,
    /// Rounds down. A divisor of zero counts as one.
    Quotient,
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, left: u32, right: u32) -> u32 {
        match self {
            Self::Product => left.wrapping_mul(right),
            Self::Select => left * u32::from(right != 0),
            Self::SelectZero => left * u32::from(right == 0),
            Self::Min => left.min(right),
            Self::Quotient => left / right.max(1),
        }
    }
}

/// One byte of input or output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Io {
    Read { cell: i32 },
    Write { cell: i32, plus: u8 },
    Print(u8),
}
