//! Runs of commands that show a note wherever they are found, forwards or backwards. In a mirrored
//! picture, a path can be followed only backwards.

use rustc_hash::FxHashSet;

use super::{BACKWARDS, MARK};
use crate::ir::Command::{self, Decrement, Increment, Left, Output, Right};

/// A kind of run. Its second command differs from its first.
pub(crate) struct Scrap {
    /// Whether one command may follow another in it.
    pub(crate) has_pair: fn([Command; 2]) -> bool,
    /// Whether a run of such pairs is too like a note for chance.
    pub(crate) is_telling: fn(&[Command]) -> bool,
}

impl Scrap {
    /// How many commands follow the first, at least.
    pub(crate) const SHORTEST: usize = MARK.len() - FIRST_DECREMENTS[0] - 1;

    /// Each kind, under the command that it starts with.
    pub(crate) const ALL: [(Command, [Self; 2]); 2] =
        [(Output, [PRINTED, PRINTED_BACKWARDS]), (Decrement, [PACKED, MARKED])];
}

const PRINTED: Scrap = Scrap { has_pair: is_printed, is_telling: |it| is_varied(it, Output) };
const PRINTED_BACKWARDS: Scrap = Scrap { has_pair: |[a, b]| is_printed([b, a]), ..PRINTED };
const PACKED: Scrap = Scrap { has_pair: is_packed, is_telling: |it| is_varied(it, Right) };

/// A mark is known from its first `-` on, so that one search serves it and packed notes. This is where that
/// is, forwards and backwards.
const FIRST_DECREMENTS: [usize; 2] = [3, 1];
const MARKED: Scrap = Scrap {
    has_pair: |pair| MARK.array_windows().chain(BACKWARDS.array_windows()).any(|it| *it == pair),
    is_telling: |run| {
        [MARK, BACKWARDS].iter().zip(FIRST_DECREMENTS).any(|(it, at)| run.starts_with(&it[at..]))
    },
};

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

/// Whether the commands keep finding new ways to turn back: to move, or to adjust, the other way from last
/// time. A smooth area seldom turns back, and a pattern does so in the same few ways. Specks on a flat
/// ground do so in many, but with long runs of the `separator`, which count against it.
fn is_varied(commands: &[Command], separator: Command) -> bool {
    /// A way is a run that turns back, with so many before it.
    const CONTEXT: usize = 11;
    /// Fewer would find shorter scraps, and take more dithered gradients for notes.
    const ENOUGH: usize = 14;
    const REPEATS_FOR_A_WAY: usize = 4;
    /// So a way outweighs any one run, and a note of long runs of a character is found.
    const MOST_REPEATS: usize = REPEATS_FOR_A_WAY - 1;

    let runs = Vec::from_iter(commands.chunk_by(PartialEq::eq));
    let (mut ways, mut repeats) = (FxHashSet::default(), 0);
    let (mut last_move, mut last_adjustment) = (None, None);
    runs.iter().enumerate().any(|(index, run)| {
        let last = match run[0] {
            Right | Left => last_move.replace(run[0]),
            Increment | Decrement => last_adjustment.replace(run[0]),
            _ => None,
        };
        if last.is_some_and(|last| last != run[0]) {
            ways.insert(&runs[index.saturating_sub(CONTEXT)..=index]);
        }
        repeats += if run[0] == separator { MOST_REPEATS.min(run.len() - 1) } else { 0 };
        ways.len() >= ENOUGH + repeats / REPEATS_FOR_A_WAY
    })
}
