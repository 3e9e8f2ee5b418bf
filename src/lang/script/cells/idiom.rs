//! Pieces of BF in which the head's way depends on the data, so that their cells must be adjacent.
//!
//! Each comment draws its frame from left to right. A `0` is a cell that is zero.

use std::ops::Range;
use std::sync::Arc;

use boustro::{Balanced, Command};

pub(crate) struct Idiom {
    pub(crate) code: String,
    pub(crate) width: usize,
    /// The cells of the frame on which the head starts and ends.
    pub(super) entry: usize,
    pub(super) exit: usize,
    /// The cells that may be left other than zero.
    pub(super) results: Range<usize>,
}

fn idiom(
    code: String,
    width: usize,
    [entry, exit]: [usize; 2],
    results: Range<usize>,
) -> Arc<Idiom> {
    Arc::new(Idiom { code, width, entry, exit, results })
}

/// `x 0 y` becomes `0 0 d`, where `d` is `y - x`, or 0 if that would be negative.
///
/// The inner loop steps aside once it has counted `y` down, and `[>]` brings both ways together.
pub(crate) fn difference() -> Arc<Idiom> {
    idiom("[>>[-<]<[>]<-]".into(), 3, [0, 0], 2..3)
}

/// Counts `n` down, and `d` down into `r`. Each time that `d` runs out, `r` refills it.
const DIVIDE: &str = "[->-[>+>>]>[[-<+>]+>+>>]<<<<<]";

/// `n d 1 0 0 0` becomes `0 junk n%d+1 n/d 0 0`.
pub(crate) fn divide() -> Arc<Idiom> {
    idiom(DIVIDE.into(), 6, [0, 0], 1..4)
}

/// `n d 1 0 0` becomes `0 junk n%d+1 0 0`.
pub(crate) fn remainder() -> Arc<Idiom> {
    idiom("[->-[>+>]>[[-<+>]+>>]<<<<]".into(), 5, [0, 0], 1..3)
}

/// `q n s 0 0` becomes `q+n/2 0 s+n%2 0 0`. `s` must not be zero.
pub(crate) fn halve() -> Arc<Idiom> {
    idiom("[-[-<+>>>]>[+>>]<<<]".into(), 5, [1, 1], 0..3)
}

/// Prints the `n` of `0 n 0 0 …` in decimal, unless it is 0.
///
/// Each division by ten leaves a digit and goes on with the quotient. The digits are then printed on
/// the way back, each with 47 added to it.
pub(crate) fn print_number() -> Arc<Idiom> {
    let code = format!("[>++++++++++>+<<{DIVIDE}>[-]>>]<[>-[<+>-----]<----.[-]<<<]");
    idiom(code, 13, [1, 0], 0..0)
}

/// A program that prints a text, in one piece for each stretch of commands that share an origin. The
/// pieces work on one frame, and go on from each other.
pub(crate) fn pieces(program: &Balanced) -> Vec<Arc<Idiom>> {
    let mut heads = vec![0];
    for command in program.ops() {
        let head = heads[heads.len() - 1];
        heads.push(
            head + usize::from(*command == Command::Right) - usize::from(*command == Command::Left),
        );
    }
    let width = 1 + heads.iter().max().unwrap_or(&0);
    let indices = Vec::from_iter(0..program.ops().len());
    let stretches = indices.chunk_by(|&a, &b| program.origin(a) == program.origin(b));
    let piece = |stretch: &[usize]| {
        let code = stretch.iter().map(|&at| program.ops()[at].symbol()).collect();
        idiom(code, width, [heads[stretch[0]], heads[stretch[0] + stretch.len()]], 0..width)
    };
    stretches.map(piece).collect()
}

/// An array of this length, as `0 value index e0 0 e1 0 … 0`.
///
/// The cell before each element is its lane. To reach an element, the index is counted down along the
/// lanes and leaves a trail of ones, which the head can then follow in both directions.
#[derive(Clone, Copy)]
pub(crate) struct Array(pub(crate) u8);

impl Array {
    pub(crate) const VALUE: usize = 1;
    pub(crate) const INDEX: usize = 2;
    pub(crate) const STRIDE: usize = 2;

    pub(crate) fn element(index: u8) -> usize {
        Self::INDEX + 1 + Self::STRIDE * usize::from(index)
    }

    pub(crate) fn width(self) -> usize {
        Self::element(self.0)
    }

    /// Lays the trail, and goes on with `code` from its end.
    fn at_index(self, code: &str, results: Range<usize>) -> Arc<Idiom> {
        idiom(format!("[-[->>+<<]+>>]{code}"), self.width(), [Self::INDEX, 0], results)
    }

    /// Replaces the index with its element.
    pub(crate) fn load(self) -> Arc<Idiom> {
        self.at_index(">[-<+>>+<]>[-<+>]<<<<[->>[-<<+>>]<<<<]", Self::INDEX..self.width())
    }

    /// Moves the value into the element.
    pub(crate) fn store(self) -> Arc<Idiom> {
        self.at_index(">[-]<<<[<<]>[->[>>]>+<<<[<<]>]>[>>]<<[-<<]", Self::element(0)..self.width())
    }

    /// Adds the value to each element before the index.
    pub(crate) fn fill(self) -> Arc<Idiom> {
        self.at_index("<<[<<]>[->[>+>]<<[<<]>]>[>>]<<[-<<]", Self::element(0)..self.width())
    }

    /// Clears each element before the index, which must be the length.
    pub(crate) fn wipe(self) -> Arc<Idiom> {
        self.at_index("<<[->[-]<<<]", 0..0)
    }
}
