//! The form in which the interpreter runs a program.

use std::ops::Range;

/// Commands that run straight through, with the head moving once, at the end.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub(super) reach: Reach,
    pub(super) ops: Vec<Op>,
    /// How far the head moves after the ops.
    pub(super) shift: i32,
    pub(super) exit: Exit,
    /// The commands that it stands for. Any loops among them have none inside.
    pub(super) commands: Range<u32>,
}

/// How far from its starting cell a block may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub(super) left: u32,
    pub(super) right: u32,
}

impl Reach {
    pub(super) fn include(&mut self, offset: i32) {
        let side = if offset < 0 { &mut self.left } else { &mut self.right };
        *side = offset.unsigned_abs().max(*side);
    }

    #[inline]
    pub(super) fn fits(self, head: usize, length: usize) -> bool {
        head >= self.left as usize && head + (self.right as usize) < length
    }
}

/// Cells are named by their offset from the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Add {
        cell: i32,
        amount: u32,
    },
    Set {
        cell: i32,
        value: u32,
    },
    /// `cell += from × factor`
    AddMultiple {
        cell: i32,
        from: i32,
        factor: u32,
    },
    /// The same, and then `from = 0`.
    MoveMultiple {
        cell: i32,
        from: i32,
        factor: u32,
    },
    Output {
        cell: i32,
    },
    Input {
        cell: i32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Exit {
    #[default]
    Halt,
    /// Either bracket of a loop: on to `body` unless the cell is zero, and then to `after`.
    Branch { body: u32, after: u32 },
    /// The block is the whole body of a loop: again unless the cell is zero, and then the next.
    Repeat,
}
