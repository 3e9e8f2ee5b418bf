//! Chooses how each band is filtered and compressed.

use std::{cmp, io};

use super::filter::Filter;
use super::zlib::{Method, Segment};
use crate::picture::Header;

/// How hard to work at making a PNG small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// As `Fast` on a photo, and nearly as `Small` on flat artwork.
    #[default]
    Suited,
    /// The least time.
    Fast,
    /// The fewest bytes.
    Small,
}

/// A band with fewer bytes than this is always searched for repeats, since that costs little.
const SMALL_BAND: usize = 16 << 10;

const QUICK: Method = Method::Matches(2);

pub(super) struct Compressor<'h> {
    header: &'h Header,
    compression: Compression,
    filtered: Vec<u8>,
    scratch: Vec<u8>,
}

impl<'h> Compressor<'h> {
    pub(super) fn new(header: &'h Header, compression: Compression) -> Self {
        Self { header, compression, filtered: Vec::new(), scratch: Vec::new() }
    }

    pub(super) fn compress(&mut self, band: &[u8]) -> io::Result<Segment> {
        use Filter::{Average, None, Sub, Up};
        use Method::{Literals, Matches};
        let literals = self.attempt(band, Average, Literals)?;
        let is_small = band.len() < SMALL_BAND;
        let compression = self.compression;
        let matched = match compression {
            Compression::Small => {
                let (filter, _) = self.best_filter(band, [Average, Up, Sub, None])?;
                self.attempt(band, filter, Matches(9))?
            }
            _ if !(is_small || self.repeats(band) || self.probe(band, &literals)?) => {
                return Ok(literals);
            }
            Compression::Fast => self.attempt(band, None, QUICK)?,
            Compression::Suited => match self.best_filter(band, [Up, None])? {
                // A long search is quick only where the repeats are long.
                (filter, segment) if is_small || 16 * segment.len() < band.len() => {
                    self.attempt(band, filter, Matches(7))?
                }
                (_, segment) => segment,
            },
        };
        Ok(cmp::min_by_key(matched, literals, Segment::len))
    }

    /// Whether a search does far better than `literals` on a sample, as it does on dense text and
    /// patterns, where a pixel is seldom like its neighbours.
    fn probe(&mut self, band: &[u8], literals: &Segment) -> io::Result<bool> {
        const SAMPLE: usize = 4 << 10;
        let matched = Segment::of(&band[band.len() / 2..][..SAMPLE], QUICK, &mut self.scratch)?;
        let product = |a: usize, b: usize| a as u64 * b as u64;
        Ok(3 * product(matched.len(), band.len()) < 2 * product(literals.len(), SAMPLE))
    }

    /// The filter that does best in a quick search, and its result.
    fn best_filter<const N: usize>(
        &mut self,
        band: &[u8],
        filters: [Filter; N],
    ) -> io::Result<(Filter, Segment)> {
        let mut attempt =
            |filter| self.attempt(band, filter, QUICK).map(|segment| (filter, segment));
        filters[1..].iter().try_fold(attempt(filters[0])?, |best, &filter| {
            Ok(cmp::min_by_key(best, attempt(filter)?, |(_, segment)| segment.len()))
        })
    }

    fn attempt(&mut self, band: &[u8], filter: Filter, method: Method) -> io::Result<Segment> {
        filter.apply(band, self.header, &mut self.filtered);
        Segment::of(&self.filtered, method, &mut self.scratch)
    }

    /// Whether most of the band repeats what is beside it or above it, as in drawings and
    /// screenshots. A literal costs at least a bit, so there matching does far better. Even the
    /// clear sky of a photo repeats only about half the time, and is slow to search.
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
