//! Places in a source.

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

    pub(crate) fn len(self) -> u32 {
        self.end - self.start
    }
}

/// A place as people count it: from 1, in code points or pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(super) struct Location {
    pub(super) line: u32,
    pub(super) column: u32,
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
