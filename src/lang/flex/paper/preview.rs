//! A card's faces side by side, as they come up.

use super::face::{self, Faces};
use super::{arrow, map};
use crate::Error;
use crate::ir::scene::{Align, Depth, Font, INK, Inset, MARGIN, Paint, Point, Scene};
use crate::lang::flex::flexagon::{Move, Strip};

/// A hexagon's side, in pixels.
const SIDE: f32 = 144.0;
/// Between one hexagon and the next.
const GAP: f32 = 96.0;
const ACROSS: usize = 3;

/// A picture's pixels across a face: two for each, so that an SVG is sharp when it is enlarged.
pub(super) const PIXELS: u32 = 4 * SIDE as u32;

const FONT: Font = Font { align: Align::Middle, ..Font::CAPTION };

pub(super) fn draw_below<'s>(
    scene: &mut Scene,
    card: &'s Strip,
    faces: &mut Faces<'s>,
) -> Result<(), Error> {
    let (scale, legs) = (SIDE / face::SIDE, card.model().legs());
    let [half_width, half_height] = face::MIDDLE.map(|it| it * scale);
    for (rank, &face) in card.faces().iter().enumerate() {
        if rank % ACROSS == 0 {
            scene.height += 2.0 * (half_height + MARGIN);
        }
        // The arrow to the first face of a later row has room before it.
        let indent = if card.faces().len() > ACROSS { GAP } else { 0.0 };
        let left = MARGIN + indent + (rank % ACROSS) as f32 * (2.0 * half_width + GAP);
        let middle: Point = [left + half_width, scene.height - half_height - MARGIN];
        let corner = |number: usize| map::polar(middle, SIDE, 60.0 * number as f32 - 30.0);
        let (outline, transform) = (
            Vec::from_iter((0..=6).map(corner)),
            [scale, 0.0, 0.0, scale, left, middle[1] - half_height],
        );
        scene.shape(Depth::Line, Paint::line(INK, 1.5), &outline[..]);
        scene.insets.push(Inset { scene: faces.scene(card, face)?, transform, outline });
        scene.text(FONT, [middle[0], middle[1] + half_height + 14.0], card.digit(face));
        if let Some(leg) = rank.checked_sub(1).map(|it| &legs[it]) {
            arrow(scene, [left - GAP + 12.0, left - 12.0].map(|x| [x, middle[1]]), map::ARROW, 2.5);
            scene.text(FONT, [left - GAP / 2.0, middle[1] - 18.0], Move::join(leg, ", "));
        }
        scene.width = scene.width.max(left + 2.0 * half_width + MARGIN);
    }
    scene.height += MARGIN / 2.0;
    Ok(())
}
