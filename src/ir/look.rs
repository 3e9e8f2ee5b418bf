//! How a cell is drawn.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::Heading;
use crate::wording::printable;

/// All that a drawing backend may know about a cell, whatever the source's language.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    // Text and not `char`, since one visible character can be several code points.
    ascii: Cow<'static, str>,
    unicode: Cow<'static, str>,
    style: &'static Style,
    /// The sides through which a line passes, by way of the cell's centre.
    line: Sides,
    /// The cell's outline.
    pub shape: Shape,
    /// Whether the cell is drawn with emphasis.
    pub is_marked: bool,
    /// The fewest columns that the cell takes in a text. Spaces follow a narrower glyph.
    pub columns: u8,
}

/// What the cells of one kind share.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Style {
    /// The kind's name in a legend and in JSON.
    pub kind: &'static str,
    /// The cells' colour, or `None` if the page shows through.
    pub fill: Option<Colour>,
    /// What is drawn on top of the fill.
    pub figure: Figure,
}

/// What a picture shows on top of a cell's fill. Colour alone never tells two kinds apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Figure {
    /// Only the fill.
    Nothing,
    /// The cell's Unicode glyph.
    Glyph,
    /// A small dark diamond.
    Diamond,
}

/// The outline of a cell. A triangle is two cells wide at its base, so that a row of them
/// interlocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// A square.
    Square,
    /// A triangle with its apex at the top.
    TriangleUp,
    /// A triangle with its apex at the bottom.
    TriangleDown,
}

/// Red, green and blue. A colour is shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// Some of a cell's four sides, each named by the heading that leads out through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides(u8);

impl Look {
    pub(crate) const BLANK: Self = Self::new(&Style::BLANK, " ", " ");

    /// A square cell with a glyph for each kind of text.
    pub const fn new(style: &'static Style, ascii: &'static str, unicode: &'static str) -> Self {
        Self {
            ascii: Cow::Borrowed(ascii),
            unicode: Cow::Borrowed(unicode),
            style,
            shape: Shape::Square,
            line: Sides(0),
            is_marked: false,
            columns: 0,
        }
    }

    /// A square cell that shows some of the user's characters, made [`printable`].
    pub fn lettered(style: &'static Style, letters: &str) -> Self {
        let is_plain = |letter: &str| letter.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let ascii: String =
            letters.graphemes(true).map(|it| if is_plain(it) { it } else { "?" }).collect();
        Self { ascii: ascii.into(), unicode: printable(letters).into(), ..Self::new(style, "", "") }
    }

    pub(crate) fn crossed(self, line: Sides) -> Self {
        Self { line, ..self }
    }

    /// The cell's glyph where only ASCII will do.
    pub fn ascii(&self) -> &str {
        &self.ascii
    }

    /// The cell's glyph in Unicode.
    pub fn unicode(&self) -> &str {
        &self.unicode
    }

    /// The cell's kind, such as `turn`, `wall` or `face 3`.
    pub fn kind(&self) -> &'static str {
        self.style.kind
    }

    /// The cell's colour, or `None` if the page shows through.
    pub fn fill(&self) -> Option<Colour> {
        self.style.fill
    }

    /// What a picture shows on top of the cell's fill.
    pub fn figure(&self) -> Figure {
        self.style.figure
    }

    /// The sides through which a path crosses the cell, each named by the heading that leads out.
    pub fn crossed_sides(&self) -> impl Iterator<Item = Heading> {
        self.line.iter()
    }
}

impl Style {
    const BLANK: Self = Self { kind: "blank", fill: None, figure: Figure::Nothing };

    /// A kind of cell that is filled with a colour, written `0xRRGGBB`.
    pub const fn new(kind: &'static str, fill: u32, figure: Figure) -> Self {
        Self { kind, fill: Some(Colour::hex(fill)), figure }
    }
}

impl Colour {
    /// From `0xRRGGBB`.
    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// How bright the colour looks, from 0 to 255,000.
    pub fn brightness(self) -> u32 {
        luma(self.0.map(i32::from)).unsigned_abs()
    }
}

/// A thousand times the brightness (ITU-R BT.601) of a colour, or of a change of colour.
#[inline]
pub(crate) fn luma([red, green, blue]: [i32; 3]) -> i32 {
    299 * red + 587 * green + 114 * blue
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self([red, green, blue]) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Sides {
    /// Adds the two sides that a path crosses, given its headings on the way in and on the way out.
    pub(crate) fn passed(self, arriving: Heading, leaving: Heading) -> Self {
        Self(self.0 | 1 << arriving.reversed() as u8 | 1 << leaving as u8)
    }

    pub(crate) fn has(self, side: Heading) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Heading> {
        Heading::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

impl FromIterator<Heading> for Sides {
    fn from_iter<I: IntoIterator<Item = Heading>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |all, side| all | 1 << side as u8))
    }
}
