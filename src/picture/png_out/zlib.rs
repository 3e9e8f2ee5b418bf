//! A zlib stream (RFC 1950) in which each piece is compressed in the way that suits it.

use std::io;

use flate2::{Compress, Compression, FlushCompress};
use simd_adler32::Adler32;

use super::literals;

pub(super) const LARGEST_PIECE: usize = 1 << 20;

/// Below this, the table of a block of literals costs more than its speed is worth.
const SMALL_PIECE: usize = 16 << 10;

/// DEFLATE with a 32 KiB window.
const HEADER: [u8; 2] = [0x78, 0x01];

pub(super) struct Zlib {
    pixel_bytes: usize,
    started: bool,
    checksum: Adler32,
    matcher: Compress,
    buffer: Vec<u8>,
}

impl Zlib {
    pub(super) fn new(pixel_bytes: usize) -> Self {
        let matcher = Compress::new(Compression::new(2), false);
        Self { pixel_bytes, started: false, checksum: Adler32::new(), matcher, buffer: Vec::new() }
    }

    /// The stream's next bytes, which hold all of `piece`.
    pub(super) fn compress(&mut self, piece: &[u8]) -> io::Result<&[u8]> {
        self.checksum.write(piece);
        self.buffer.resize(HEADER.len() + literals::bound(piece.len()), 0);
        self.buffer[..HEADER.len()].copy_from_slice(&HEADER);
        let out = &mut self.buffer[HEADER.len()..];
        let length = if piece.len() < SMALL_PIECE || is_flat(piece, self.pixel_bytes) {
            // A match must not reach back over pieces that the matcher did not see.
            self.matcher.reset();
            self.matcher.compress(piece, out, FlushCompress::Sync)?;
            self.matcher.total_out() as usize
        } else {
            literals::block(piece, out)
        };
        let start = if std::mem::replace(&mut self.started, true) { HEADER.len() } else { 0 };
        Ok(&self.buffer[start..HEADER.len() + length])
    }

    /// The stream's last bytes.
    pub(super) fn finish(self) -> Vec<u8> {
        const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
        [EMPTY_LAST_BLOCK.as_slice(), &self.checksum.finish().to_be_bytes()].concat()
    }
}

/// Whether much of `piece` repeats the pixel before it, as in drawings and screenshots. A literal
/// costs at least a bit, so there matching does far better.
fn is_flat(piece: &[u8], pixel_bytes: usize) -> bool {
    const STRETCH: usize = 16;
    let samples = piece.windows(pixel_bytes + STRETCH).step_by(509);
    let total = samples.len();
    3 * samples.filter(|sample| sample[..STRETCH] == sample[pixel_bytes..]).count() > total
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;

    #[track_caller]
    fn round_trip(pieces: &[Vec<u8>]) -> usize {
        let (mut zlib, mut stream) = (Zlib::new(3), Vec::new());
        pieces.iter().for_each(|piece| stream.extend(zlib.compress(piece).unwrap()));
        stream.extend(zlib.finish());
        let mut restored = Vec::new();
        flate2::read::ZlibDecoder::new(stream.as_slice()).read_to_end(&mut restored).unwrap();
        assert!(restored == pieces.concat());
        stream.len()
    }

    /// Numbers with no pattern.
    fn noise(seed: u64, length: usize) -> impl Iterator<Item = u32> {
        let next =
            |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        std::iter::successors(Some(seed), next).map(|state| (state >> 32) as u32).take(length)
    }

    fn piece() -> impl Strategy<Value = Vec<u8>> {
        let shapes: &[fn(u32) -> u8] =
            &[|_| 7, |n| n as u8, |n| n as u8 % 5, |n| n.leading_zeros() as u8];
        (prop::sample::select(shapes), any::<u64>(), 1..3 * SMALL_PIECE)
            .prop_map(|(shape, seed, length)| noise(seed, length).map(shape).collect())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn any_mix_of_pieces_inflates_to_itself(pieces in prop::collection::vec(piece(), 1..5)) {
            round_trip(&pieces);
        }
    }

    #[test]
    fn bytes_that_the_sample_misses_and_a_lopsided_sample_are_coded() {
        let lopsided = |(index, n): (usize, u32)| {
            if index % 13 == 0 { n.leading_zeros() as u8 } else { n as u8 | 64 }
        };
        round_trip(&[noise(1, LARGEST_PIECE).enumerate().map(lopsided).collect()]);
    }

    #[test]
    fn noise_shrinks_to_near_its_entropy_and_flat_data_much_further() {
        let four_bits: Vec<_> = noise(2, 200_000).map(|n| n as u8 % 16).collect();
        assert!(round_trip(&[four_bits]) < 103_000);
        assert!(round_trip(&[[1, 2, 3].repeat(100_000)]) < 3_000);
    }
}
