//! Places in a source.

use std::fmt;
use std::ops::Range;

/// A half-open range of a source: bytes of decoded text, or cells of an image in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The offset of the first byte or cell.
    pub start: u32,
    /// The offset just past the last byte or cell.
    pub end: u32,
}

impl Span {
    /// The one byte or cell at `offset`.
    pub fn at(offset: u32) -> Self {
        Self { start: offset, end: offset + 1 }
    }

    /// The place just before `offset`, where something is missing.
    pub fn before(offset: u32) -> Self {
        Self { start: offset, end: offset }
    }

    /// Where `part` lies in `text`.
    ///
    /// # Panics
    /// If `part` is not a slice of `text` itself.
    #[inline]
    pub fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        assert!(start <= text.len(), "the part is not a slice of the text");
        Self::from(start..start + part.len())
    }

    /// The span's offsets, for slicing a text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of a later span.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Whether the byte or cell at `offset` is in the span.
    pub fn contains(self, offset: u32) -> bool {
        (self.start..self.end).contains(&offset)
    }

    pub(crate) fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }
}

/// From a range of offsets, as a lexer gives.
impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// A place as people count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Location {
    /// The line, from 1. In an image, the row of cells.
    pub line: u32,
    /// The column, from 1, in code points or in cells.
    pub column: u32,
}

impl Location {
    pub(super) const START: Self = Self { line: 1, column: 1 };
}

/// Writes `LINE:COLUMN`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Reads `LINE:COLUMN`, or `LINE` for the start of that line.
impl std::str::FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (line, column) = text.split_once(':').unwrap_or((text, "1"));
        match [line, column].map(|number| number.trim().parse()) {
            [Ok(line @ 1..), Ok(column @ 1..)] => Ok(Self { line, column }),
            _ => Err("a place is LINE:COL, counted from 1, such as 12:5"),
        }
    }
}

/// A pixel as image editors count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Pixel {
    /// From 0 at the left.
    pub x: u32,
    /// From 0 at the top.
    pub y: u32,
}
