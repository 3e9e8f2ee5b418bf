//! A flexagon's template, to print, cut, fold and glue. Lengths are in millimetres.
//!
//! The back hangs below the front as its mirror image. Folding the paper along the line between
//! them puts each triangle behind its own front, so the sheet is printed on one side only.

use std::ops::RangeInclusive;

use super::face::{self, Faces};
use super::steps::{self, CUT, FONT, SHARED, SPINE};
use super::{distinct, triangle};
use crate::ir::scene::{Align, Depth, Font, PAPER, Paint, Point, Scene};
use crate::lang::flex::Flexagons;
use crate::lang::flex::flexagon::{Side, Strip};
use crate::{Code, Diagnostic, Error};

const MOST_STRIPS: usize = 300;

/// A triangle's side, unless it is a card's. Either strip then fits A4 and Letter landscape.
const SIDE: f32 = 24.0;
const WIDTH: f32 = 272.0;
const MARGIN: f32 = 4.0;
/// Between one strip and the next.
const GAP: f32 = 8.0;

/// A picture's pixels across a card's face, for 300 to the inch.
const PIXELS: u32 = 1134;

/// The sheets so far, which are at most `tallest` high.
struct Sheets {
    all: Vec<Scene>,
    tallest: f32,
}

impl Sheets {
    /// The last sheet, or a new one if that has too little room.
    fn with_room(&mut self, height: f32) -> &mut Scene {
        if self.all.last().is_none_or(|it| it.height + height > self.tallest) {
            self.all.push(Scene { width: WIDTH, height: MARGIN, ..Scene::default() });
        }
        self.all.last_mut().expect("there is one now")
    }
}

/// Each distinct strip and the steps for it, on sheets that are at most `tallest` high.
pub(super) fn sheets(flexagons: &Flexagons, tallest: f32) -> Result<Vec<Scene>, Error> {
    let strips = distinct(&flexagons.strips);
    if strips.is_empty() {
        let message = "a strip is made from a flex statement, and this file has none";
        let help = "use `--emit svg` to draw any other source";
        return Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into());
    }
    if let Some(extra) = strips.get(MOST_STRIPS) {
        let message = format!("a template holds at most {MOST_STRIPS} strips");
        let help = "put the statements that you want to print in a file of their own";
        let diagnostic = Diagnostic::new(Code::TOO_LARGE, message, help)
            .with_label(extra[0].origin, "the limit is passed here");
        return Err(diagnostic.into());
    }
    let (cards, lettered): (Vec<_>, Vec<_>) =
        strips.iter().map(|it| it[0]).partition(|it| it.is_card());
    let (mut sheets, mut faces) =
        (Sheets { all: Vec::new(), tallest }, Faces::new(&flexagons.folder, PIXELS));
    lettered.first().inspect(|it| steps::draw(it, sheets.with_room(0.0), MARGIN));
    for strip in lettered {
        let sheet = sheets.with_room(2.0 * SIDE * triangle::HEIGHT + MARGIN);
        draw(strip, 0..=Strip::LETTERS, &mut faces, sheet)?;
    }
    for card in cards {
        // A card has pages of its own.
        let sheet = sheets.with_room(tallest);
        draw(card, 0..=SHARED, &mut faces, sheet)?;
        if steps::is_halved(card) {
            draw(card, SHARED..=Strip::LETTERS, &mut faces, sheet)?;
            sheets.with_room(tallest);
        }
        steps::draw(card, sheets.with_room(0.0), MARGIN);
    }
    Ok(sheets.all)
}

/// Adds one piece to cut out, with these triangles of the strip.
fn draw<'s>(
    strip: &'s Strip,
    part: RangeInclusive<usize>,
    faces: &mut Faces<'s>,
    scene: &mut Scene,
) -> Result<(), Error> {
    let (model, (first, last)) = (strip.model(), part.clone().into_inner());
    let length = if strip.is_card() { face::SIDE } else { SIDE };
    let origin = [
        (WIDTH - (first + last + 2) as f32 * length / 2.0) / 2.0,
        scene.height + length * triangle::HEIGHT,
    ];
    scene.height = origin[1] + length * triangle::HEIGHT + GAP;
    let placed = |point: Point| [0, 1].map(|axis| origin[axis] + length * point[axis]);
    let corners = |side, index| triangle::corners(side, index).map(placed);
    let corner = |side, number| placed(triangle::corner(side, number));

    // The halves of a strip are joined from the back of the first to the front of the second.
    let is_joint = |side, index| {
        steps::is_halved(strip) && index == SHARED && (side == Side::Back) == (first == 0)
    };
    for &face in strip.faces() {
        let whole = strip.is_card().then(|| faces.scene(strip, face)).transpose()?;
        for (place, (side, index)) in model.triangles(face).into_iter().enumerate() {
            match &whole {
                _ if !part.contains(&index) || is_joint(side, index) => {}
                Some(whole) => {
                    triangle::cut_from(whole, scene, strip, face, place, corners(side, index))
                }
                None => triangle::draw(scene, strip, face, place, corners(side, index)),
            }
        }
    }
    for side in [Side::Front, Side::Back] {
        for index in
            part.clone().filter(|&it| model.face_at(side, it).is_none() || is_joint(side, it))
        {
            let (corners, label) =
                (corners(side, index), if is_joint(side, index) { "join" } else { "glue" });
            scene.shape(Depth::Ground, Paint::Fill(strip.colour(None)), corners);
            scene.text(Font { align: Align::Middle, ..FONT }, triangle::centroid(corners), label);
        }
        for index in first..last {
            let line = [index + 1, index + 2].map(|it| corner(side, it));
            let paint = steps::line_after(model, side, index);
            if let (true, Paint::Stroke { width, dashes, .. }) = (strip.is_card(), paint) {
                // A pale edge shows on a dark photo.
                scene.shape(
                    Depth::Ground,
                    Paint::Stroke { colour: PAPER, width: width + 0.25, dashes },
                    line,
                );
            }
            scene.shape(Depth::Line, paint, line);
        }
        scene.shape(Depth::Figure, CUT, triangle::outline(&part).map(|it| corner(side, it)));
    }
    let [start, .., end] = triangle::outline(&part);
    scene.shape(Depth::Figure, SPINE, [start, end].map(|it| corner(Side::Front, it)));
    Ok(())
}
