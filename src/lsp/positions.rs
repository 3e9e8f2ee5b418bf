//! Between the protocol's lines and characters, and offsets in a text.

use line_index::{LineCol, LineIndex, WideEncoding, WideLineCol};
use lsp_types::{Position, Range};

use crate::diagnostic::Span;

/// What a position's `character` counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    pub(super) fn measure(self, text: &str) -> u32 {
        (if self == Self::Utf8 { text.len() } else { WideEncoding::Utf16.measure(text) }) as u32
    }
}

pub(super) struct Positions {
    index: LineIndex,
    pub(super) encoding: Encoding,
}

impl Positions {
    pub(super) fn new(text: &str, encoding: Encoding) -> Self {
        // The protocol ends a line at a lone CR too, and the index does not.
        let is_lone = |at: usize| !text[at..].starts_with("\r\n");
        let index = if memchr::memchr_iter(b'\r', text.as_bytes()).any(is_lone) {
            LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n"))
        } else {
            LineIndex::new(text)
        };
        Self { index, encoding }
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        let place = self.index.line_col(offset.into());
        let wide = (self.encoding == Encoding::Utf16)
            .then(|| self.index.to_wide(WideEncoding::Utf16, place));
        Position::new(place.line, wide.flatten().map_or(place.col, |wide| wide.col))
    }

    pub(super) fn line(&self, offset: u32) -> u32 {
        self.index.line_col(offset.into()).line
    }

    /// A position past the end of its line means that end, and one inside a character its start.
    pub(super) fn offset(&self, Position { line, character }: Position, text: &str) -> u32 {
        let Some(whole) = self.index.line(line) else { return text.len() as u32 };
        let content = text[whole].trim_end_matches(['\r', '\n']);
        let col = character.min(content.len() as u32);
        let narrow = (self.encoding == Encoding::Utf16)
            .then(|| self.index.to_utf8(WideEncoding::Utf16, WideLineCol { line, col }));
        let LineCol { col, .. } = narrow.flatten().unwrap_or(LineCol { line, col });
        u32::from(whole.start()) + content.floor_char_boundary(col as usize) as u32
    }

    pub(super) fn span(&self, range: Range, text: &str) -> Span {
        let (start, end) = (self.offset(range.start, text), self.offset(range.end, text));
        Span { start: start.min(end), end: start.max(end) }
    }
}
