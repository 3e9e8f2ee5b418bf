//! From flexagons to their drawing: both sides of each strip, with the visible face marked.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::ir::{Face, Figure, Flexing, Grid, Look, Position, Side, Size, Strip, Style};

static NUMBER: Style = Style { kind: "face number", fill: None, figure: Figure::Glyph };
static VISIBLE: Style = Style { kind: "visible", fill: None, figure: Figure::Diamond };

/// The rows of one statement.
const ROWS: [Row; 5] = [
    Row::Triangles(Side::Front),
    Row::Captions(Side::Front),
    Row::Triangles(Side::Back),
    Row::Captions(Side::Back),
    Row::Gap,
];

#[derive(Clone, Copy)]
enum Row {
    Triangles(Side),
    Captions(Side),
    Gap,
}

pub(crate) struct Strips {
    flexings: Arc<[Flexing]>,
    /// A statement with an illegal move has none.
    visible: Vec<Option<Face>>,
}

impl Strips {
    pub(crate) fn new(flexings: Arc<[Flexing]>) -> Self {
        let visible = |it: &Flexing| super::evaluate(&it.moves).ok().map(|state| state.visible());
        Self { visible: flexings.iter().map(visible).collect(), flexings }
    }

    fn row(&self, y: u32) -> Option<(&Strip, Option<Face>, Row)> {
        let (statement, row) = (y as usize / ROWS.len(), y as usize % ROWS.len());
        Some((&self.flexings.get(statement)?.strip, self.visible[statement], ROWS[row]))
    }
}

impl Grid<Look> for Strips {
    fn size(&self) -> Size {
        let rows = (self.flexings.len() * ROWS.len()).saturating_sub(1);
        Size::new(Strip::TRIANGLES as u32, rows as u32).unwrap_or(Size::ONE)
    }

    fn cell(&self, Position { x, y }: Position) -> Look {
        let face = |strip: &Strip, side| strip.triangle(side, x as usize).map(|(face, _)| face);
        match self.row(y) {
            Some((strip, visible, Row::Triangles(side))) => {
                let is_visible = visible.is_some() && face(strip, side) == visible;
                strip.look(side, x as usize).marked_if(is_visible)
            }
            Some((strip, visible, Row::Captions(side))) => match face(strip, side) {
                Some(face) if Some(face) == visible => Look::new(&VISIBLE, "^", "▲"),
                Some(face) => Look::new(&NUMBER, face.digit(), face.digit()),
                None => Look::BLANK,
            },
            Some((.., Row::Gap)) | None => Look::BLANK,
        }
    }

    fn origin(&self, Position { x, y }: Position) -> Option<Span> {
        let (strip, _, Row::Triangles(side)) = self.row(y)? else { return None };
        strip.triangle(side, x as usize).map(|(_, letter)| letter.origin)
    }
}
