//! The strip of paper that folds into a hexahexaflexagon.

use std::ops::Range;

use super::{Face, State};
use crate::diagnostic::Span;
use crate::ir::{Figure, Look, Shape, Style};

impl Face {
    /// The face's six triangles in strip order, which is clockwise once the strip is folded.
    pub(crate) fn triangles(self) -> [(Side, usize); 6] {
        std::array::from_fn(|place| match self as usize - 1 {
            face @ ..3 => (Side::Front, 1 + face + 3 * place),
            face => (Side::Back, 2 * (face - 3) + 6 * (place / 2) + place % 2),
        })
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
    /// Carries faces 1 to 3.
    Front,
    /// Carries faces 4 to 6.
    Back,
}

/// The paper that folds into a hexahexaflexagon, with a piece of text on each side of each triangle.
#[derive(Debug)]
pub(crate) struct Strip {
    pub(crate) front: Lettering,
    pub(crate) back: Lettering,
    /// The statement that describes the strip.
    pub(crate) origin: Span,
    /// Where the statement's moves lead, unless one is illegal.
    pub(crate) state: Option<State>,
}

/// The text on one side.
#[derive(Debug)]
pub(crate) struct Lettering {
    text: String,
    /// Each piece's bytes in `text`, and its origin.
    pieces: [(Range<u32>, Span); Strip::LETTERS],
}

/// The characters on one triangle, and where they are written.
pub(crate) type Piece<'s> = (&'s str, Span);

impl Lettering {
    pub(crate) fn new(pieces: [Piece<'_>; Strip::LETTERS]) -> Self {
        let mut text = String::with_capacity(Strip::LETTERS);
        let pieces = pieces.map(|(piece, origin)| {
            let start = text.len() as u32;
            text.push_str(piece);
            (start..text.len() as u32, origin)
        });
        Self { text, pieces }
    }

    /// The front and the back that give each face these pieces.
    pub(crate) fn of_faces(faces: [[Piece<'_>; 6]; 6]) -> [Self; 2] {
        let mut sides = [[faces[0][0]; Strip::LETTERS]; 2];
        for (face, pieces) in Face::ALL.into_iter().zip(faces) {
            for ((side, index), piece) in face.triangles().into_iter().zip(pieces) {
                sides[side as usize][index - usize::from(side == Side::Front)] = piece;
            }
        }
        sides.map(Self::new)
    }

    fn get(&self, index: usize) -> Option<Piece<'_>> {
        let (bytes, origin) = self.pieces.get(index)?;
        Some((&self.text[bytes.start as usize..bytes.end as usize], *origin))
    }
}

impl Strip {
    pub(crate) const LETTERS: usize = 18;
    /// The first and the last triangle are glued into one.
    pub(crate) const TRIANGLES: usize = Self::LETTERS + 1;

    /// The text on each of a face's [triangles](Face::triangles), as the user wrote it.
    pub(crate) fn pieces(&self, face: Face) -> [&str; 6] {
        face.triangles()
            .map(|(side, index)| self.triangle(side, index).map_or("", |(_, (text, _))| text))
    }

    /// What one side of a triangle carries, or nothing if it takes glue.
    pub(crate) fn triangle(&self, side: Side, index: usize) -> Option<(Face, Piece<'_>)> {
        match side {
            Side::Front => {
                index.checked_sub(1).and_then(|at| Some((Face::ALL[at % 3], self.front.get(at)?)))
            }
            Side::Back => self.back.get(index).map(|letter| (Face::ALL[3 + index / 2 % 3], letter)),
        }
    }

    pub(crate) fn reading(&self, face: Face) -> String {
        self.pieces(face).concat()
    }

    /// One side of a triangle. The back is drawn as it appears when the strip is turned over its
    /// long edge.
    pub(crate) fn look(&self, side: Side, index: usize) -> Look {
        static GLUE: Style = Style::new("glue", 0xE4E4E0, Figure::Nothing);
        let mut look = match self.triangle(side, index) {
            Some((face, (letter, _))) => Look::lettered(face.style(), letter),
            None => Look::new(&GLUE, "~", "░"),
        };
        let points_up = index.is_multiple_of(2) == (side == Side::Front);
        look.shape = if points_up { Shape::TriangleUp } else { Shape::TriangleDown };
        look
    }
}
