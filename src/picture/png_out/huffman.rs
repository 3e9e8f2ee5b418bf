//! Huffman codes in DEFLATE's canonical form (RFC 1951, section 3.2.2).

use std::array;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A symbol's code, with the bit to be written first as the lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Codeword {
    pub(super) bits: u16,
    pub(super) length: u8,
}

/// A code for every symbol, even an uncounted symbol, and no code longer than `longest`.
pub(super) fn codes<const SYMBOLS: usize>(
    counts: [u32; SYMBOLS],
    longest: u8,
) -> [Codeword; SYMBOLS] {
    // Counting rare symbols as less rare makes the tree shallower, at a tiny cost.
    let mut floor = 1;
    loop {
        let lengths = depths(counts.map(|count| count.max(floor)));
        if lengths.iter().all(|&length| length <= longest) {
            return canonical(lengths);
        }
        floor *= 2;
    }
}

fn depths<const SYMBOLS: usize>(weights: [u32; SYMBOLS]) -> [u8; SYMBOLS] {
    let mut parents = vec![0; 2 * SYMBOLS - 1];
    let mut trees: BinaryHeap<_> = weights.into_iter().zip(0..).map(Reverse).collect();
    for parent in SYMBOLS..parents.len() {
        let mut weight = 0;
        for Reverse((child_weight, child)) in [trees.pop(), trees.pop()].into_iter().flatten() {
            parents[child] = parent;
            weight += child_weight;
        }
        trees.push(Reverse((weight, parent)));
    }
    // A parent comes after its children, and the root is last.
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    array::from_fn(|symbol| depths[symbol])
}

/// Shorter codes come first, and codes of one length are in the order of their symbols.
fn canonical<const SYMBOLS: usize>(lengths: [u8; SYMBOLS]) -> [Codeword; SYMBOLS] {
    let mut symbols: [usize; SYMBOLS] = array::from_fn(|symbol| symbol);
    symbols.sort_by_key(|&symbol| lengths[symbol]);
    let mut codes = [Codeword::default(); SYMBOLS];
    // The next free code, as a binary fraction.
    let mut next = 0u16;
    for symbol in symbols {
        let length = lengths[symbol];
        codes[symbol] = Codeword { bits: next.reverse_bits(), length };
        next = next.wrapping_add(1 << (16 - length));
    }
    codes
}
