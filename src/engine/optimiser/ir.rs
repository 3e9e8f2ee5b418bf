//! The form on which the passes work.

use super::block::Block;
use super::facts::Facts;
use super::value::Values;
use crate::engine::bytecode::{Io, Scan};
use crate::engine::checkpoint::Checkpoint;

/// A flat sequence of statements, in which cells are offsets from the base.
///
/// A pass must not change what the tape holds at any guard or at the end. It may add accesses, but
/// only to cells that statements between the same two guards already name, since only those are
/// known to exist.
pub(in crate::engine) struct Ir {
    pub(in crate::engine) statements: Vec<Statement>,
    pub(in crate::engine) values: Values,
    pub(in crate::engine) checkpoints: Vec<Checkpoint>,
    /// Whether every cell is zero at the start.
    pub(super) starts_blank: bool,
    /// Whether `<` does nothing at cell 0. If so, the stepper may hand back to a guard with the
    /// head on another cell, so facts from before a guard do not hold after it.
    pub(super) tape_clamps: bool,
}

impl Ir {
    /// Puts each statement ahead of the one that now has its index. The indices must be in order.
    pub(super) fn insert(&mut self, insertions: Vec<(usize, Statement)>) {
        let mut end = self.statements.len();
        self.statements.resize_with(end + insertions.len(), || Statement::SaveBase);
        for (earlier, (index, statement)) in insertions.into_iter().enumerate().rev() {
            (index..end).rev().for_each(|from| self.statements.swap(from, from + earlier + 1));
            self.statements[index + earlier] = statement;
            end = index;
        }
    }
}

#[derive(Debug)]
pub(in crate::engine) enum Statement {
    Add {
        cell: i32,
        amount: u32,
    },
    /// `cell += from × factor`
    AddScaled {
        cell: i32,
        from: i32,
        factor: u32,
    },
    Clear {
        cell: i32,
    },
    Assign(Block),
    Io(Io),
    /// Moves the base.
    Shift(i32),
    Scan(Scan),
    /// Remembers where the base is.
    SaveBase,
    /// May move the base back to where it was saved. The next scan ends on the same cell either
    /// way.
    RestoreBase,
    /// The checkpoint with this index.
    Guard(u32),
    /// The start of a loop, and what an iteration of it leaves in the cells, once that is known.
    Open(Loop, Option<Box<Facts>>),
    Close(Loop),
}

/// Both ends of a loop carry the same description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct Loop {
    /// The loop runs while this cell is not zero.
    pub(in crate::engine) cell: i32,
    pub(in crate::engine) at_least_once: bool,
    pub(in crate::engine) at_most_once: bool,
}
