//! Braincopter and Brainloller: the cells that a picture holds in each, and which one was meant.
//!
//! Every picture has a path in both, so the choice is a heuristic that readers and writers share.
//! It rests on the top rows alone, so a writer knows what a reader will do before writing a byte.

mod cells;
mod path;
pub(crate) mod read;
mod read_back;
mod score;
mod scrub;
mod signature;

pub(crate) use scrub::{scrub, shows_brainloller};

use crate::ir::{Grid, Instruction};
use crate::picture::nearest;
use cells::{CellPair, enlargement};
use score::{Score, can_print};

/// A way to hold a program in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Every colour holds a cell: see [`Instruction::of_colour`](crate::Instruction::of_colour).
    Braincopter,
    /// Ten colours hold a command or a turn, and any other is a NOP.
    Brainloller,
}

impl Dialect {
    pub(crate) const ALL: [Self; 2] = [Self::Braincopter, Self::Brainloller];

    /// The name that `--from` takes.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Braincopter => "braincopter",
            Self::Brainloller => "brainloller",
        }
    }

    /// What a pixel of this colour becomes, to hold `cell`.
    ///
    /// In Brainloller a NOP keeps its colour, unless that is near one of the dialect's ten. The
    /// colour then moves well clear, because a reader takes a near miss as a sign of Braincopter.
    pub fn colour(self, colour: [u8; 3], cell: Instruction) -> [u8; 3] {
        let is_near = |it: [u8; 3]| it.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 8);
        let mut ten = Instruction::ALL.iter().filter_map(|it| it.brainloller());
        match (self, cell.brainloller()) {
            (Self::Braincopter, _) => nearest::colour(colour, cell),
            (Self::Brainloller, Some(own)) => own,
            (Self::Brainloller, None) if ten.any(is_near) => [colour[0], colour[1], colour[2] ^ 16],
            (Self::Brainloller, None) => colour,
        }
    }
}

/// Both dialects with their scores, the likelier first.
fn rank(cells: &impl Grid<CellPair>) -> [(Dialect, Score); 2] {
    let score = |dialect| Score::of(cells, dialect).with_signature(cells, dialect);
    let mut ranked = Dialect::ALL.map(|dialect| (dialect, score(dialect)));
    ranked.sort_by(|(_, a), (_, b)| b.total().total_cmp(&a.total()));
    ranked
}
