//! The editor's text, in the protocol's lines and characters and in byte offsets.
//!
//! The text is a rope, so an edit or a position takes logarithmic time however long the line. ropey
//! counts the UTF-16 units, since the text changes. A `Source` counts its units once, in an index.

use gen_lsp_types::{Position, Range};
use ropey::Rope;

/// What a position's `character` counts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum PositionEncoding {
    Utf8,
    #[default]
    Utf16,
}

impl PositionEncoding {
    pub(super) fn measure(self, text: &str) -> u32 {
        (if self == Self::Utf8 { text.len() } else { text.encode_utf16().count() }) as u32
    }
}

/// One edit of a `didChange`. The library's type takes a malformed range for a missing range.
#[derive(serde::Deserialize)]
pub(super) struct Edit {
    /// With none, the whole text is replaced.
    range: Option<Range>,
    text: String,
}

pub(super) struct Buffer {
    rope: Rope,
    encoding: PositionEncoding,
}

impl Buffer {
    pub(super) fn new(text: &str, encoding: PositionEncoding) -> Self {
        Self { rope: Rope::from_str(text), encoding }
    }

    pub(super) fn text(&self) -> String {
        String::from(&self.rope)
    }

    pub(super) fn apply(&mut self, Edit { range, text }: Edit) {
        let Some(Range { start, end }) = range else { return self.rope = Rope::from_str(&text) };
        let [start, end] = [start.min(end), start.max(end)].map(|at| self.cut(at));
        self.rope.remove(start..end);
        self.rope.insert(start, &text);
    }

    /// The index of the `char` at which an edit starts or ends. A cut between two surrogates makes
    /// each U+FFFD, so that the text stays as long as the editor's.
    fn cut(&mut self, position: Position) -> usize {
        let index = self.index(position);
        let is_a_pair = self.rope.get_char(index).is_some_and(|it| it.len_utf16() == 2);
        if is_a_pair
            && self.encoding == PositionEncoding::Utf16
            && self.position_of(index) != position
        {
            self.rope.remove(index..=index);
            self.rope.insert(index, "\u{fffd}\u{fffd}");
            return index + 1;
        }
        index
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        self.position_of(self.rope.byte_to_char(self.clamp(offset)))
    }

    pub(super) fn line(&self, offset: u32) -> u32 {
        self.rope.byte_to_line(self.clamp(offset)) as u32
    }

    pub(super) fn offset(&self, position: Position) -> u32 {
        self.rope.char_to_byte(self.index(position)) as u32
    }

    fn clamp(&self, offset: u32) -> usize {
        self.rope.len_bytes().min(offset as usize)
    }

    fn position_of(&self, index: usize) -> Position {
        let line = self.rope.char_to_line(index);
        let character = self.units_before(index) - self.units_before(self.rope.line_to_char(line));
        Position::new(line as u32, character as u32)
    }

    /// The index of the `char` at a position. A position past the end of its line means the line's
    /// end, and a position inside a character means the character's start.
    fn index(&self, Position { line, character }: Position) -> usize {
        let Some(whole) = self.rope.get_line(line as usize) else { return self.rope.len_chars() };
        let backwards = whole.chars_at(whole.len_chars()).reversed();
        let ending = backwards.take_while(|it| matches!(it, '\r' | '\n')).count();
        let start = self.rope.line_to_char(line as usize);
        let end = self.units_before(start + whole.len_chars() - ending);
        let units = self.units_before(start).saturating_add(character as usize).min(end);
        match self.encoding {
            PositionEncoding::Utf8 => self.rope.byte_to_char(units),
            PositionEncoding::Utf16 => self.rope.utf16_cu_to_char(units),
        }
    }

    fn units_before(&self, index: usize) -> usize {
        match self.encoding {
            PositionEncoding::Utf8 => self.rope.char_to_byte(index),
            PositionEncoding::Utf16 => self.rope.char_to_utf16_cu(index),
        }
    }
}
