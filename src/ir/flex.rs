//! Hexahexaflexagons, and the moves that flex them.

use super::{Figure, Look, Program, Shape, Style};
use crate::diagnostic::Span;
use crate::wording::printable;

/// One flexagon and what is done to it.
#[derive(Debug)]
pub(crate) struct Flexing {
    pub(crate) strip: Strip,
    pub(crate) moves: Program<Move>,
    /// The whole statement.
    pub(crate) origin: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn word(self) -> &'static str {
        ["Up", "Down", "Left", "Right"][self as usize]
    }

    pub(crate) fn letter(self) -> &'static str {
        &self.word()[..1]
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Front,
    Back,
}

/// The paper that is folded: a text on each side, with one character a triangle.
#[derive(Debug)]
pub(crate) struct Strip {
    pub(crate) front: Lettering,
    pub(crate) back: Lettering,
}

pub(crate) type Lettering = Box<[Letter; Strip::LETTERS]>;

/// A grapheme cluster.
#[derive(Debug)]
pub(crate) struct Letter {
    pub(crate) text: Box<str>,
    pub(crate) origin: Span,
}

impl Strip {
    pub(crate) const LETTERS: usize = 18;
    /// The first and the last are glued into one.
    pub(crate) const TRIANGLES: usize = Self::LETTERS + 1;

    /// What one side of a triangle carries, or nothing if it takes glue.
    pub(crate) fn triangle(&self, side: Side, index: usize) -> Option<(Face, &Letter)> {
        match side {
            Side::Front => index.checked_sub(1).map(|at| (Face::ALL[at % 3], &self.front[at])),
            Side::Back => self.back.get(index).map(|letter| (Face::ALL[3 + index / 2 % 3], letter)),
        }
    }

    /// The six characters of a face, in strip order.
    pub(crate) fn reading(&self, face: Face) -> String {
        let triangles = [Side::Front, Side::Back]
            .into_iter()
            .flat_map(|side| (0..Self::TRIANGLES).filter_map(move |at| self.triangle(side, at)));
        triangles.filter(|(on, _)| *on == face).map(|(_, letter)| &*letter.text).collect()
    }

    /// The back is drawn as it appears when the strip is turned over its long edge.
    pub(crate) fn look(&self, side: Side, index: usize) -> Look {
        static GLUE: Style = Style::new("glue", 0xE4E4E0, Figure::Nothing);
        let look = match self.triangle(side, index) {
            Some((face, letter)) => Look::lettered(face.style(), printable(&letter.text)),
            None => Look::new(&GLUE, "~", "░"),
        };
        let points_up = index.is_multiple_of(2) == (side == Side::Front);
        look.shaped(if points_up { Shape::TriangleUp } else { Shape::TriangleDown })
    }
}
