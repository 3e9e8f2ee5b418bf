//! Chooses how each band is filtered and compressed.

use std::{cmp, io};

use super::filter::Filter;
use super::zlib::{Method, Piece};
use crate::picture::{Compression, Header};

/// Below this, a search costs too little to be worth avoiding.
const SMALL_BAND: usize = 16 << 10;

const QUICK: Method = Method::Matches(2);

pub(super) struct Packer<'h> {
    header: &'h Header,
    compression: Compression,
    filtered: Vec<u8>,
    scratch: Vec<u8>,
}

impl<'h> Packer<'h> {
    pub(super) fn new(header: &'h Header, compression: Compression) -> Self {
        Self { header, compression, filtered: Vec::new(), scratch: Vec::new() }
    }

    pub(super) fn pack(&mut self, band: &[u8]) -> io::Result<Piece> {
        use Filter::{Average, None, Sub, Up};
        use Method::{Literals, Matches};
        let literals = self.attempt(band, Average, Literals)?;
        let is_small = band.len() < SMALL_BAND;
        let is_artwork = is_small || self.repeats(band) || self.probe(band, &literals)?;
        let matched = match self.compression {
            Compression::Small => {
                let (filter, _) = self.trial(band, [Average, Up, Sub, None])?;
                self.attempt(band, filter, Matches(9))?
            }
            _ if !is_artwork => return Ok(literals),
            Compression::Fast => self.attempt(band, None, QUICK)?,
            Compression::Suited => match self.trial(band, [Up, None])? {
                // A long search is quick only where the repeats are long.
                (filter, piece) if is_small || 16 * piece.len() < band.len() => {
                    self.attempt(band, filter, Matches(7))?
                }
                (_, piece) => piece,
            },
        };
        Ok(cmp::min_by_key(matched, literals, Piece::len))
    }

    /// Whether a search does far better than `literals` on a sample, as it does on dense text and
    /// patterns, where a pixel is seldom like its neighbours.
    fn probe(&mut self, band: &[u8], literals: &Piece) -> io::Result<bool> {
        const SAMPLE: usize = 4 << 10;
        let matched = Piece::of(&band[band.len() / 2..][..SAMPLE], QUICK, &mut self.scratch)?;
        Ok(3 * matched.len() * band.len() < 2 * literals.len() * SAMPLE)
    }

    /// The filter that does best in a quick search, and its result.
    fn trial<const N: usize>(
        &mut self,
        band: &[u8],
        filters: [Filter; N],
    ) -> io::Result<(Filter, Piece)> {
        let mut attempt = |filter| self.attempt(band, filter, QUICK).map(|piece| (filter, piece));
        filters[1..].iter().try_fold(attempt(filters[0])?, |best, &filter| {
            Ok(cmp::min_by_key(best, attempt(filter)?, |(_, piece)| piece.len()))
        })
    }

    fn attempt(&mut self, band: &[u8], filter: Filter, method: Method) -> io::Result<Piece> {
        filter.apply(band, self.header, &mut self.filtered);
        Piece::of(&self.filtered, method, &mut self.scratch)
    }

    /// Whether most of the band repeats what is beside it or above it, as in drawings and
    /// screenshots. A literal costs at least a bit, so there matching does far better. Even the clear
    /// sky of a photo repeats only about half the time, and is slow to search.
    fn repeats(&self, band: &[u8]) -> bool {
        const STRETCH: usize = 16;
        let repeats_at = |at: usize, distance: usize| {
            at >= distance && band[at - distance..][..STRETCH] == band[at..][..STRETCH]
        };
        let samples = (0..band.len() - STRETCH).step_by(509);
        let distances = [self.header.channels as usize, self.header.row_bytes()];
        let total = samples.len();
        3 * samples.filter(|&at| distances.iter().any(|&distance| repeats_at(at, distance))).count()
            > 2 * total
    }
}
