//! Chooses how each band is filtered and compressed.

use std::io;

use super::filter::Filter;
use super::zlib::{Method, Piece};
use crate::picture::{Compression, Header};

/// Below this, the table of a block of literals costs more than its speed is worth.
const SMALL_BAND: usize = 16 << 10;

pub(super) struct Packer<'h> {
    header: &'h Header,
    compression: Compression,
    filtered: Vec<u8>,
}

impl<'h> Packer<'h> {
    pub(super) fn new(header: &'h Header, compression: Compression) -> Self {
        Self { header, compression, filtered: Vec::new() }
    }

    pub(super) fn pack(&mut self, band: &[u8]) -> io::Result<Piece> {
        use Filter::{Average, None, Sub, Up};
        use Method::{Literals, Matches};
        let is_flat = band.len() < SMALL_BAND || self.repeats(band);
        let (first, others): (_, &[_]) = match (self.compression, is_flat) {
            (Compression::Suited | Compression::Fast, false) => ((Average, Literals), &[]),
            (Compression::Fast, true) => ((Up, Matches(2)), &[]),
            (Compression::Suited, true) => ((Up, Matches(8)), &[(None, Matches(8))]),
            (Compression::Small, _) => (
                (Average, Literals),
                &[(Average, Matches(9)), (Up, Matches(9)), (Sub, Matches(9)), (None, Matches(9))],
            ),
        };
        let mut attempt = |(filter, method): (Filter, Method)| {
            filter.apply(band, self.header, &mut self.filtered);
            Piece::of(&self.filtered, method)
        };
        others.iter().try_fold(attempt(first)?, |best, &other| {
            Ok(std::cmp::min_by_key(best, attempt(other)?, |piece| piece.deflated.len()))
        })
    }

    /// Whether much of the band repeats what is beside it or above it, as in drawings and
    /// screenshots. A literal costs at least a bit, so there matching does far better.
    fn repeats(&self, band: &[u8]) -> bool {
        const STRETCH: usize = 16;
        let repeats_at = |at: usize, distance: usize| {
            at >= distance && band[at - distance..][..STRETCH] == band[at..][..STRETCH]
        };
        let samples = (0..band.len() - STRETCH).step_by(509);
        let distances = [self.header.channels as usize, self.header.row_bytes()];
        let total = samples.len();
        3 * samples.filter(|&at| distances.iter().any(|&distance| repeats_at(at, distance))).count()
            > total
    }
}
