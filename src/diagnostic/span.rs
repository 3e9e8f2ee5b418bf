//! Places in a source.

use std::ops::Range;

/// A half-open range of a source: bytes of decoded text, or pixels of an image in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The offset of the first byte or pixel.
    pub start: u32,
    /// The offset just past the last.
    pub end: u32,
}

impl Span {
    /// The one byte or pixel at `offset`.
    pub(crate) fn at(offset: u32) -> Self {
        Self { start: offset, end: offset + 1 }
    }

    /// The place just before `offset`, where something is missing.
    pub(crate) fn before(offset: u32) -> Self {
        Self { start: offset, end: offset }
    }

    /// Where `part`, which must be a slice of `text`, lies in it.
    pub(crate) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::from_range(start..start + part.len())
    }

    pub(crate) fn from_range(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of a later one.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(crate) fn contains(self, offset: u32) -> bool {
        (self.start..self.end).contains(&offset)
    }

    pub(crate) fn len(self) -> u32 {
        self.end - self.start
    }
}

/// A place as people count it: from 1, in code points or pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Location {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Location {
    pub(super) const START: Self = Self { line: 1, column: 1 };
}

/// A pixel as image editors count it: from 0.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) struct Pixel {
    pub(super) x: u32,
    pub(super) y: u32,
}
