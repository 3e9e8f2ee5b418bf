//! Which bytes of a vector a scan tests.

/// The bytes that an iteration of a vector loop tests, in two vectors.
pub(super) const SPAN: i32 = 32;

/// Vectors pay if an iteration tests at least this many cells.
const FEWEST_LANES: i32 = 8;

/// The cells of a span that a scan tests. All distances are in bytes.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    /// Where the span starts, from the base.
    pub(super) span: i32,
    /// Where the first lane is in the span: at the start, or for a leftward scan, at the end.
    pub(super) first: i32,
    /// A bit for the byte at which each lane starts.
    pub(super) mask: u32,
    /// How far the base moves to the next span.
    pub(super) advance: i8,
}

impl Lanes {
    pub(super) fn new(width: i32, cell: i32, stride: i32) -> Option<Self> {
        let count = (SPAN - width) / stride.abs() + 1;
        let first = if stride > 0 { 0 } else { SPAN - width };
        (count >= FEWEST_LANES).then(|| Self {
            span: cell - first,
            first,
            mask: (0..count).fold(0, |mask, lane| mask | 1 << (first + lane * stride)),
            advance: (count * stride) as i8,
        })
    }

    /// Four bytes with `amount` in each lane, if the lanes repeat every four bytes.
    pub(super) fn pattern(self, amount: u32) -> Option<u32> {
        let starts = (0..4).filter(|byte| self.mask >> byte & 1 == 1);
        (self.mask.rotate_left(4) == self.mask)
            .then(|| starts.fold(0, |pattern, byte| pattern | amount << (8 * byte)))
    }
}
