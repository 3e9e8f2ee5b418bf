//! A zlib stream (RFC 1950), joined from segments that are compressed apart.

use std::io;

use flate2::{Compress, Compression, FlushCompress};

use super::literals;

/// The most bytes in one DEFLATE block of literals.
pub(super) const LARGEST_BLOCK: usize = 1 << 20;

/// DEFLATE with a 32 KiB window.
pub(super) const HEADER: [u8; 2] = [0x78, 0x01];

const ADLER_MODULUS: u64 = 65_521;

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Huffman codes alone.
    Literals,
    /// zlib's search for repeats, at this level.
    Matches(u32),
}

/// Whole DEFLATE blocks that refer to nothing before them.
pub(super) struct Segment {
    pub(super) deflated: Vec<u8>,
    checksum: u32,
    length: usize,
}

impl Segment {
    pub(super) fn len(&self) -> usize {
        self.deflated.len()
    }

    /// `scratch` is kept from segment to segment, because fresh pages cost more than filling them.
    pub(super) fn of(bytes: &[u8], method: Method, scratch: &mut Vec<u8>) -> io::Result<Self> {
        let mut deflated = Vec::new();
        for block in bytes.chunks(LARGEST_BLOCK) {
            scratch.resize(scratch.len().max(literals::bound(block.len())), 0);
            let length = match method {
                Method::Literals => literals::block(block, scratch),
                Method::Matches(level) => {
                    let mut matcher = Compress::new(Compression::new(level), false);
                    matcher.compress(block, scratch, FlushCompress::Sync)?;
                    matcher.total_out() as usize
                }
            };
            deflated.extend_from_slice(&scratch[..length]);
        }
        Ok(Self { deflated, checksum: simd_adler32::adler32(&bytes), length: bytes.len() })
    }
}

/// The end of a stream, which holds the Adler-32 checksum of all its segments.
pub(super) struct Trailer {
    sum: u64,
    sum_of_sums: u64,
}

impl Trailer {
    pub(super) fn new() -> Self {
        Self { sum: 1, sum_of_sums: 0 }
    }

    /// A segment's own sums started from 1. In the stream they start from the sum so far.
    pub(super) fn include(&mut self, segment: &Segment) {
        let head_start = self.sum + ADLER_MODULUS - 1;
        let (sum, sum_of_sums) =
            (u64::from(segment.checksum & 0xFFFF), u64::from(segment.checksum >> 16));
        self.sum_of_sums =
            (self.sum_of_sums + sum_of_sums + head_start * segment.length as u64) % ADLER_MODULUS;
        self.sum = (head_start + sum) % ADLER_MODULUS;
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
        let checksum = (self.sum_of_sums << 16 | self.sum) as u32;
        [EMPTY_LAST_BLOCK.as_slice(), &checksum.to_be_bytes()].concat()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;

    #[track_caller]
    fn round_trip(segments: &[(Vec<u8>, Method)]) -> usize {
        let (mut trailer, mut stream) = (Trailer::new(), HEADER.to_vec());
        for (bytes, method) in segments {
            let segment = Segment::of(bytes, *method, &mut Vec::new()).unwrap();
            trailer.include(&segment);
            stream.extend(segment.deflated);
        }
        stream.extend(trailer.bytes());
        let mut restored = Vec::new();
        flate2::read::ZlibDecoder::new(stream.as_slice()).read_to_end(&mut restored).unwrap();
        assert!(restored.iter().eq(segments.iter().flat_map(|(bytes, _)| bytes)));
        stream.len()
    }

    fn noise(seed: u64, length: usize) -> impl Iterator<Item = u32> {
        let next =
            |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        std::iter::successors(Some(seed), next).map(|state| (state >> 32) as u32).take(length)
    }

    fn segment() -> impl Strategy<Value = (Vec<u8>, Method)> {
        let shapes: &[fn(u32) -> u8] =
            &[|_| 7, |n| n as u8, |n| n as u8 % 5, |n| n.leading_zeros() as u8];
        let bytes = (prop::sample::select(shapes), any::<u64>(), 1..50_000usize)
            .prop_map(|(shape, seed, length)| noise(seed, length).map(shape).collect());
        (bytes, prop::sample::select(&[Method::Literals, Method::Matches(2), Method::Matches(6)]))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn any_mix_of_pieces_inflates_to_itself(segments in prop::collection::vec(segment(), 1..5)) {
            round_trip(&segments);
        }
    }

    #[test]
    fn bytes_that_the_sample_misses_and_a_lopsided_sample_are_coded() {
        let lopsided = |(index, n): (usize, u32)| {
            if index % 13 == 0 { n.leading_zeros() as u8 } else { n as u8 | 64 }
        };
        round_trip(&[(
            noise(1, LARGEST_BLOCK + 9).enumerate().map(lopsided).collect(),
            Method::Literals,
        )]);
    }

    #[test]
    fn noise_shrinks_to_near_its_entropy_and_flat_data_much_further() {
        let four_bits: Vec<_> = noise(2, 200_000).map(|n| n as u8 % 16).collect();
        assert!(round_trip(&[(four_bits, Method::Literals)]) < 103_000);
        assert!(round_trip(&[([1, 2, 3].repeat(100_000), Method::Matches(2))]) < 3_000);
    }
}
