//! How a cell is drawn.

use std::borrow::Cow;

use super::Heading;

/// All that a drawing backend may know about a cell, whatever language it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    // Text and not `char`, since one visible character can be several code points.
    ascii: Cow<'static, str>,
    unicode: Cow<'static, str>,
    pub(crate) style: &'static Style,
    pub(crate) shape: Shape,
    /// The sides through which a line passes, by way of the cell's centre.
    pub(crate) line: Sides,
    pub(crate) marked: bool,
}

/// What the cells of one kind share.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    /// Its name in a legend and in JSON.
    pub(crate) kind: &'static str,
    /// With none, the page shows through.
    pub(crate) fill: Option<Colour>,
    pub(crate) figure: Figure,
}

/// What a picture shows on top of a cell's fill. Colour alone never tells two kinds apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    Nothing,
    Glyph,
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    Square,
    /// A triangle is two cells wide at its base, so that a row of them interlocks.
    TriangleUp,
    TriangleDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

/// Some of a cell's four sides, each named by the heading that leads out through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides(u8);

impl Look {
    pub(crate) const BLANK: Self = Self::new(&Style::BLANK, " ", " ");

    pub(crate) const fn new(
        style: &'static Style,
        ascii: &'static str,
        unicode: &'static str,
    ) -> Self {
        Self {
            ascii: Cow::Borrowed(ascii),
            unicode: Cow::Borrowed(unicode),
            style,
            shape: Shape::Square,
            line: Sides(0),
            marked: false,
        }
    }

    /// A cell that shows one of the user's characters.
    pub(crate) fn lettered(style: &'static Style, letter: String) -> Self {
        let ascii = if letter.is_ascii() { letter.clone().into() } else { "?".into() };
        Self { ascii, unicode: letter.into(), ..Self::new(style, "", "") }
    }

    pub(crate) fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub(crate) fn crossed(self, line: Sides) -> Self {
        Self { line, ..self }
    }

    pub(crate) fn marked_if(self, marked: bool) -> Self {
        Self { marked, ..self }
    }

    /// The cell's glyph where only ASCII will do.
    pub fn ascii(&self) -> &str {
        &self.ascii
    }

    /// The cell's glyph in Unicode.
    pub fn unicode(&self) -> &str {
        &self.unicode
    }

    /// What kind of cell it is, such as `turn`, `wall` or `face 3`.
    pub fn kind(&self) -> &'static str {
        self.style.kind
    }

    /// Its colour as red, green and blue, unless the page shows through it.
    pub fn fill(&self) -> Option<[u8; 3]> {
        self.style.fill.map(|Colour(channels)| channels)
    }
}

impl Style {
    const BLANK: Self = Self { kind: "blank", fill: None, figure: Figure::Nothing };

    pub(crate) const fn new(kind: &'static str, fill: u32, figure: Figure) -> Self {
        Self { kind, fill: Some(Colour::hex(fill)), figure }
    }
}

impl Colour {
    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self([red, green, blue]) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Sides {
    /// With the sides by which something that arrives with one heading leaves with another.
    pub(crate) fn passed(self, arriving: Heading, leaving: Heading) -> Self {
        Self(self.0 | 1 << arriving.reversed() as u8 | 1 << leaving as u8)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Heading> {
        Heading::ALL.into_iter().filter(move |&side| self.0 & 1 << side as u8 != 0)
    }
}
