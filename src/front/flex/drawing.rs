//! From flexagons to their drawing: both sides of each strip, with the visible face marked.

use super::Flexagons;
use super::moves::State;
use crate::diagnostic::Span;
use crate::ir::{Face, Figure, Grid, Look, Position, Side, Size, Strip, Style};

static NUMBER: Style = Style::unfilled("face number", Figure::Glyph);
static VISIBLE: Style = Style::unfilled("visible", Figure::Diamond);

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

impl Flexagons {
    /// The strip that row `y` belongs to, its visible face unless a move is illegal, and the kind
    /// of row.
    fn row(&self, y: u32) -> Option<(&Strip, Option<Face>, Row)> {
        let (statement, row) = (y as usize / ROWS.len(), y as usize % ROWS.len());
        Some((
            self.strips.get(statement)?,
            self.outcomes[statement].ok().map(State::visible),
            ROWS[row],
        ))
    }
}

impl Grid<Look> for Flexagons {
    fn size(&self) -> Size {
        let rows = (self.strips.len() * ROWS.len()).saturating_sub(1);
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
        strip.triangle(side, x as usize).map(|(_, (_, origin))| origin)
    }
}
