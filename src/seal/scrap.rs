//! Runs of commands that show a note wherever they are found, forwards or backwards. In a mirrored
//! picture, a path can be followed only backwards.

use rustc_hash::FxHashSet;

use super::{BACKWARDS, MARK};
use crate::ir::Command::{self, Decrement, Increment, Left, Output, Right};

/// A kind of run that starts with [`Scrap::FIRST`].
pub(crate) struct Scrap {
    /// Whether one command may follow another in it.
    pub(crate) has_pair: fn([Command; 2]) -> bool,
    /// Whether the commands start with such a run.
    pub(crate) starts: fn(&[Command]) -> bool,
}

impl Scrap {
    pub(crate) const FIRST: Command = Decrement;

    /// How many commands follow the first, at least.
    pub(crate) const SHORTEST: usize = MARK.len() - 4;

    /// A mark, from its first `-` on in either direction.
    pub(crate) const MARK: Self = Self {
        has_pair: |pair| {
            MARK.array_windows().chain(BACKWARDS.array_windows()).any(|it| *it == pair)
        },
        starts: |commands| {
            commands.starts_with(&MARK[3..]) || commands.starts_with(&BACKWARDS[1..])
        },
    };

    /// The commands for a dozen or so of a note's bytes. The smooth parts of a photo can have long runs of
    /// the right pairs, but have little variety.
    pub(crate) const BYTES: Self = Self {
        has_pair: |[a, b]| is_printed([a, b]) || is_printed([b, a]),
        starts: |commands| {
            kinds_of_byte(run(commands, is_printed)) >= 6
                || kinds_of_byte(run(commands, |[a, b]| is_printed([b, a]))) >= 6
                || kinds_of_sign_change(run(commands, is_packed)) >= 10
        },
    };
}

/// For each byte, the printer moves one way, adjusts one way, and prints.
fn is_printed(pair: [Command; 2]) -> bool {
    match pair {
        [Right | Left, Increment | Decrement] => true,
        [a @ (Right | Left | Increment | Decrement), b] => b == a || b == Output,
        [Output, b] => matches!(b, Right | Left | Increment | Decrement | Output),
        _ => false,
    }
}

/// For each digit, a packed note moves right and adjusts one way.
fn is_packed(pair: [Command; 2]) -> bool {
    match pair {
        [a @ (Increment | Decrement), b] => b == a || b == Right,
        [Right, b] => matches!(b, Right | Increment | Decrement),
        _ => false,
    }
}

/// The first commands, as far as each pair of them passes.
fn run(commands: &[Command], passes: fn([Command; 2]) -> bool) -> &[Command] {
    &commands[..commands.array_windows().take_while(|&&pair| passes(pair)).count()]
}

/// In how many ways a byte is both moved to and adjusted.
fn kinds_of_byte(commands: &[Command]) -> usize {
    let bytes = commands.split(|&it| it == Output).filter(|it| it.first() != it.last());
    FxHashSet::from_iter(bytes).len()
}

/// In how many ways a digit is followed by one of the other sign.
fn kinds_of_sign_change(commands: &[Command]) -> usize {
    let runs = Vec::from_iter(commands.chunk_by(PartialEq::eq));
    FxHashSet::from_iter(runs.array_windows().filter(|[a, _, b]| a[0] != b[0])).len()
}
