//! Cuts a very long program into pieces, to be compiled and run in turn.
//!
//! Code outside all loops runs only once, so each piece can be dropped after it has run. The
//! compiler's memory then grows with the longest loop, and not with the whole program.

use std::iter;

use crate::ir::{Balanced, Command, Loop};

/// A program is left whole up to this many commands.
pub(super) const MAX_WHOLE_LENGTH: usize = 4 << 20;

/// A longer program is cut into pieces of about `MAX_WHOLE_LENGTH / SPLIT_FACTOR` commands, to suit
/// the caches.
const SPLIT_FACTOR: usize = 16;

/// A part of a program that starts and ends outside all loops.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    program: &'a Balanced,
    pub(super) commands: &'a [Command],
    /// The index of the first of them in the program.
    pub(super) start: usize,
}

impl<'a> Piece<'a> {
    pub(super) fn whole(program: &'a Balanced) -> Self {
        Self { program, commands: program.ops(), start: 0 }
    }

    /// The whole program, or several pieces if it has more commands than `long`.
    pub(super) fn all(program: &'a Balanced, long: usize) -> impl Iterator<Item = Self> {
        let mut rest = Self::whole(program);
        let least = if rest.commands.len() > long { long / SPLIT_FACTOR + 1 } else { long };
        iter::from_fn(move || {
            let end = rest.start + least.min(rest.commands.len());
            let loops = program.table().starting_in(rest.start..end).iter();
            let length = loops.map(|it| it.close() + 1).fold(end, usize::max) - rest.start;
            let piece = Self { commands: rest.commands.split_off(..length)?, ..rest };
            rest.start += length;
            (length > 0).then_some(piece)
        })
    }

    /// Its part of the table of loops. Their indices count from the start of the program.
    pub(super) fn loops(&self) -> &'a [Loop] {
        self.program.table().starting_in(self.start..self.start + self.commands.len())
    }

    /// The bracket that matches the one at `index`. Both count from the start of the piece.
    pub(super) fn partner(&self, index: usize) -> usize {
        self.program.table().partner(self.start + index).expect("brackets balance") - self.start
    }
}
