//! Which characters are walls and which are floor.

use unicode_segmentation::UnicodeSegmentation;

use super::Terrain;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::Program;
use crate::wording::clipped;

pub(super) const DRAWN_WALLS: [char; 2] = ['#', '█'];

/// A drawn row without the spaces at its end.
pub(super) fn trimmed(row: &str) -> &str {
    row.trim_end_matches([' ', '\t'])
}

/// What a reader sees as the characters of a row. An emoji is often several code points.
pub(super) fn symbols(row: &str) -> impl Iterator<Item = &str> {
    row.graphemes(true)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet<'w> {
    Matrix,
    Drawing,
    /// A Moving AI map.
    Map,
    /// These are walls, and all else is floor.
    Chosen(&'w str),
}

impl Alphabet<'_> {
    #[inline]
    pub(super) fn terrain(self, symbol: char) -> Option<Terrain> {
        match (self, symbol) {
            (Self::Matrix, '0') | (Self::Map, '@' | 'O' | 'T' | 'W') => Some(Terrain::Wall),
            (Self::Drawing, _) if DRAWN_WALLS.contains(&symbol) => Some(Terrain::Wall),
            (Self::Chosen(walls), _) if walls.contains(symbol) => Some(Terrain::Wall),
            (Self::Matrix, '1' | 'b')
            | (Self::Drawing, '.' | ' ' | '\u{a0}' | 'S' | 'E' | 'F' | 'G' | '*')
            | (Self::Map, '.' | 'G' | 'S')
            | (Self::Chosen(_), _) => Some(Terrain::Floor),
            _ => None,
        }
    }

    /// The error for `cell`, a part of `text` that is none of these characters.
    pub(super) fn unknown(self, cell: &str, text: &str) -> Diagnostic {
        let rule = match self {
            Self::Matrix => "in a matrix, `0` is a wall and `1` or `b` is floor",
            Self::Drawing => {
                "in a drawing, `#` or `█` is a wall, and `.`, a space or one of `SEFG*` is floor"
            }
            Self::Map => "in a map, one of `@OTW` is a wall and one of `.GS` is floor",
            Self::Chosen(_) => "each field is one character or one digit",
        };
        let message = match cell {
            "" => "this field is empty".into(),
            _ => format!("`{}` is not a wall or floor", clipped(cell)),
        };
        let help = match (self, cell) {
            (_, "") => format!("{rule}; fill every cell of the sheet, floor included"),
            (Self::Chosen(_), _) => format!("{rule}; remove a title, a header or a note"),
            _ => format!(
                "{rule}; remove a title, a header or a note, or name your wall characters with `--walls`"
            ),
        };
        Diagnostic::new(Code::UnknownCell, message, help)
            .with_label(Span::of(cell, text), "the first unknown cell of this row")
    }
}

/// An alphabet, with its answers for ASCII looked up beforehand.
pub(super) struct Table<'w> {
    pub(super) alphabet: Alphabet<'w>,
    bytes: [Option<Terrain>; 256],
}

impl<'w> Table<'w> {
    pub(super) fn new(alphabet: Alphabet<'w>) -> Self {
        let ascii = |byte: usize| (byte < 128).then_some(char::from(byte as u8));
        Self { alphabet, bytes: std::array::from_fn(|byte| alphabet.terrain(ascii(byte)?)) }
    }

    /// Adds a cell for each character of `row`, or returns the first stretch that is unknown.
    pub(super) fn read_row<'s>(
        &self,
        row: &'s str,
        text: &str,
        cells: &mut Program<Terrain>,
    ) -> Result<(), &'s str> {
        let terrain = |byte: u8| self.bytes[usize::from(byte)];
        if row.bytes().all(|byte| terrain(byte).is_some()) {
            let known = row.bytes().map(|byte| terrain(byte).unwrap_or(Terrain::Wall));
            cells.extend_adjacent(known, Span::of(row, text).start);
            return Ok(());
        }
        let terrain = |symbol: &str| self.alphabet.terrain(symbol.chars().next()?);
        for symbol in symbols(row) {
            let rest = &row[Span::of(symbol, row).start as usize..];
            let unknown = symbols(rest).take_while(|symbol| terrain(symbol).is_none());
            let stretch = || &rest[..unknown.map(str::len).sum()];
            cells.push(terrain(symbol).ok_or_else(stretch)?, Span::of(symbol, text));
        }
        Ok(())
    }
}
