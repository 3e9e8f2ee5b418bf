//! The strip of paper that folds into a hexahexaflexagon.

use std::ops::Range;

use super::{Figure, Look, Shape, Style};
use crate::diagnostic::Span;

/// One of the six faces, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    One = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
}

impl Face {
    pub(crate) const ALL: [Self; 6] =
        [Self::One, Self::Two, Self::Three, Self::Four, Self::Five, Self::Six];

    pub(crate) fn digit(self) -> &'static str {
        ["1", "2", "3", "4", "5", "6"][self as usize - 1]
    }

    fn style(self) -> &'static Style {
        static STYLES: [Style; 6] = [
            Style::new("face 1", 0xF6E87A, Figure::Glyph),
            Style::new("face 2", 0x8CCBF2, Figure::Glyph),
            Style::new("face 3", 0xEE9F4E, Figure::Glyph),
            Style::new("face 4", 0xEBC3DC, Figure::Glyph),
            Style::new("face 5", 0x5DBFA0, Figure::Glyph),
            Style::new("face 6", 0x9A95E2, Figure::Glyph),
        ];
        &STYLES[self as usize - 1]
    }
}

/// A side of a [`Strip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It carries faces 1 to 3.
    Front,
    /// It carries faces 4 to 6.
    Back,
}

/// The paper that folds into a hexahexaflexagon: a text on each side, with one character a
/// triangle.
#[derive(Debug)]
pub struct Strip {
    pub(crate) front: Lettering,
    pub(crate) back: Lettering,
    pub(crate) origin: Span,
}

/// The text on one side.
#[derive(Debug)]
pub(crate) struct Lettering {
    text: String,
    /// Each letter's bytes in `text`, and its origin.
    letters: [(Range<u32>, Span); Strip::LETTERS],
}

/// A grapheme cluster, and where it is written.
pub(crate) type Letter<'s> = (&'s str, Span);

impl Lettering {
    pub(crate) fn new(letters: [Letter<'_>; Strip::LETTERS]) -> Self {
        let mut text = String::with_capacity(Strip::LETTERS);
        let letters = letters.map(|(letter, origin)| {
            let start = text.len() as u32;
            text.push_str(letter);
            (start..text.len() as u32, origin)
        });
        Self { text, letters }
    }

    fn get(&self, index: usize) -> Option<Letter<'_>> {
        let (bytes, origin) = self.letters.get(index)?;
        Some((&self.text[bytes.start as usize..bytes.end as usize], *origin))
    }
}

impl Strip {
    pub(crate) const LETTERS: usize = 18;
    /// How many triangles it has. The first and the last are glued into one.
    pub const TRIANGLES: usize = Self::LETTERS + 1;

    /// The statement that describes it.
    pub fn origin(&self) -> Span {
        self.origin
    }

    /// The face, from 1 to 6, that one side of a triangle belongs to. One that takes glue has none.
    pub fn face(&self, side: Side, index: usize) -> Option<u8> {
        self.triangle(side, index).map(|(face, _)| face as u8)
    }

    /// What one side of a triangle carries, or nothing if it takes glue.
    pub(crate) fn triangle(&self, side: Side, index: usize) -> Option<(Face, Letter<'_>)> {
        match side {
            Side::Front => {
                index.checked_sub(1).and_then(|at| Some((Face::ALL[at % 3], self.front.get(at)?)))
            }
            Side::Back => self.back.get(index).map(|letter| (Face::ALL[3 + index / 2 % 3], letter)),
        }
    }

    /// The six characters of a face, in strip order.
    pub(crate) fn reading(&self, face: Face) -> String {
        let triangles = [Side::Front, Side::Back]
            .into_iter()
            .flat_map(|side| (0..Self::TRIANGLES).filter_map(move |at| self.triangle(side, at)));
        triangles.filter(|(on, _)| *on == face).map(|(_, (letter, _))| letter).collect()
    }

    /// One side of a triangle. The back is drawn as it appears when the strip is turned over its
    /// long edge.
    pub fn look(&self, side: Side, index: usize) -> Look {
        static GLUE: Style = Style::new("glue", 0xE4E4E0, Figure::Nothing);
        let look = match self.triangle(side, index) {
            Some((face, (letter, _))) => Look::lettered(face.style(), letter),
            None => Look::new(&GLUE, "~", "░"),
        };
        let points_up = index.is_multiple_of(2) == (side == Side::Front);
        look.shaped(if points_up { Shape::TriangleUp } else { Shape::TriangleDown })
    }
}
