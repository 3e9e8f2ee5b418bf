//! Cuts a very long program into pieces, to be compiled and run in turn.
//!
//! Code outside all loops runs only once, so each piece can be dropped after it has run. The
//! compiler's memory then does not grow with the whole program.

use std::iter;
use std::ops::Range;

use crate::ir::Balanced;

/// A program is cut into pieces this many times shorter than the longest, to suit the caches.
const SPLIT_FACTOR: usize = 16;

/// The whole program, or several pieces if it has more commands than `longest`. Each piece starts
/// and ends outside all loops, so a piece that holds a long loop is longer.
pub(super) fn pieces(program: &Balanced, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let (mut start, length) = (0, program.ops().len());
    iter::from_fn(move || {
        let end = if length <= longest {
            length
        } else {
            let end = length.min(start + longest / SPLIT_FACTOR + 1);
            let loops = program.table().starting_in(start..end).iter();
            loops.map(|it| it.close() + 1).fold(end, usize::max)
        };
        let piece = start..end;
        start = end;
        (!piece.is_empty()).then_some(piece)
    })
}
