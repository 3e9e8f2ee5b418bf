//! Cuts a very long program into pieces, to be compiled and run in turn.
//!
//! What lies outside all loops runs only once. So the memory that compiling takes can follow the
//! longest loop, and not the whole program.

use std::iter;

use crate::ir::{Balanced, Command};

/// A program is left whole up to this many commands.
pub(super) const LONG: usize = 4 << 20;

/// A longer one has pieces of about this fraction of that, which suits the processor's caches.
const FRACTION: usize = 16;

/// Commands whose brackets balance.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) commands: &'a [Command],
    /// The index of the first of them in the program.
    pub(super) start: usize,
}

impl<'a> Piece<'a> {
    pub(super) fn whole(program: &'a Balanced) -> Self {
        Self { commands: program.ops(), start: 0 }
    }

    /// The whole program, or several pieces if it has more commands than `long`.
    pub(super) fn all(program: &'a Balanced, long: usize) -> impl Iterator<Item = Self> {
        let mut rest = Self::whole(program);
        let is_long = rest.commands.len() > long;
        iter::from_fn(move || {
            let length =
                if is_long { rest.end_after(long / FRACTION) } else { rest.commands.len() };
            let piece = Self { commands: rest.commands.split_off(..length)?, start: rest.start };
            rest.start += length;
            (length > 0).then_some(piece)
        })
    }

    /// The first place after so many commands that is outside all loops.
    fn end_after(&self, least: usize) -> usize {
        let mut depth = 0;
        let last = self.commands.iter().enumerate().position(|(index, &command)| {
            depth += i32::from(command == Command::Open) - i32::from(command == Command::Close);
            depth == 0 && index >= least
        });
        last.map_or(self.commands.len(), |last| last + 1)
    }
}
