//! A DEFLATE block that holds only literals, in a code fitted to them (RFC 1951, section 3.2.7).
//!
//! The nudge leaves a photo with almost no repeats, so looking for matches gains nothing. Without
//! matches the coder needs no branch, and is several times faster than the libraries' fastest.

use super::huffman::{self, Codeword};

const END_OF_BLOCK: usize = 256;

/// Four codes and the bits left over from the last write must fit in a `u64`.
const LONGEST_CODE: u8 = 14;

/// One byte in this many is counted. The step is prime, so that every channel is sampled alike.
const SAMPLE_STEP: usize = 13;

/// Room for all of a block but its literals.
const OVERHEAD: usize = 256;

/// The most that [`block`] can write for this many bytes.
pub(super) fn bound(length: usize) -> usize {
    2 * length + OVERHEAD
}

/// Writes `data` as a non-final block that ends on a whole byte. Returns the block's length.
pub(super) fn block(data: &[u8], out: &mut [u8]) -> usize {
    let mut counts = [0; END_OF_BLOCK + 1];
    data.iter().step_by(SAMPLE_STEP).for_each(|&byte| counts[usize::from(byte)] += 1);
    let codes = huffman::codes(counts, LONGEST_CODE);

    let mut bits = Bits { out, written: 0, pending: 0, count: 0 };
    header(&codes, &mut bits);
    let join = |four: &[u8]| {
        four.iter().rev().fold((0, 0), |(joined, length), &byte| {
            let code = codes[usize::from(byte)];
            (joined << code.length | u64::from(code.bits), length + u32::from(code.length))
        })
    };
    let (eights, rest) = data.as_chunks::<8>();
    for eight in eights {
        let ((first, first_length), (second, second_length)) =
            (join(&eight[..4]), join(&eight[4..]));
        if first_length + second_length <= 56 {
            bits.put(first | second << first_length, first_length + second_length);
        } else {
            bits.put(first, first_length);
            bits.put(second, second_length);
        }
    }
    for symbol in rest.iter().map(|&byte| usize::from(byte)).chain([END_OF_BLOCK]) {
        bits.put(codes[symbol].bits.into(), codes[symbol].length.into());
    }
    // An empty stored block, which is DEFLATE's way to reach a whole byte.
    bits.put(0, 3);
    bits.put(0, bits.count.wrapping_neg() % 8);
    bits.put(0xFFFF_0000, 32);
    bits.written
}

fn header(codes: &[Codeword], bits: &mut Bits<'_>) {
    bits.put(0, 1); // Not the last block.
    bits.put(2, 2); // It brings its own codes.
    bits.put(0, 5); // 257 literal codes.
    bits.put(1, 5); // Two distance codes: unused, but zlib never writes fewer, so all readers accept them.
    bits.put(15, 4); // All 19 codes for code lengths: none for the three repeats, then 4 bits each.
    (0..19).for_each(|index| bits.put(if index < 3 { 0 } else { 4 }, 3));
    for length in codes.iter().map(|code| code.length).chain([1, 1]) {
        bits.put((length.reverse_bits() >> 4).into(), 4);
    }
}

/// Packs bits into bytes, lowest first.
struct Bits<'a> {
    out: &'a mut [u8],
    written: usize,
    /// The last `count` bits, which do not yet fill a byte.
    pending: u64,
    count: u32,
}

impl Bits<'_> {
    /// Takes up to 56 bits. Always stores eight bytes, and then keeps the bytes that are full.
    #[inline(always)]
    fn put(&mut self, bits: u64, count: u32) {
        self.pending |= bits << self.count;
        self.count += count;
        self.out[self.written..self.written + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.written += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count %= 8;
    }
}
