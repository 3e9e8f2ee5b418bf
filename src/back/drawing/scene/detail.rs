//! A drawing with every cell's shape, line and glyph.

use boustro::scene::{Align, Depth, Font, INK, MARGIN, PAPER, Paint, Point, Scene};
use boustro::{Colour, Drawing, Figure, Look, Position, Shape};
use unicode_segmentation::UnicodeSegmentation;

use super::legend::Legend;
use super::{diamond, rectangle};

const LINE: Colour = Colour([0x7F, 0x93, 0xB8]);

pub(super) fn draw(drawing: &dyn Drawing, legend: &mut Legend) -> Scene {
    let size = drawing.size();
    // Even, so that the middle of a cell falls between pixels as its edges do.
    let pitch = 2.0 * (640 / size.width()).clamp(7, 16) as f32;
    let mut scene = Scene { width: 2.0 * MARGIN + size.width() as f32 * pitch, ..Scene::default() };
    let mut top = MARGIN;
    for y in 0..size.height() {
        let row: Vec<_> = (0..size.width()).map(|x| drawing.annotated(Position { x, y })).collect();
        let is_square = row.iter().all(|look| look.shape == Shape::Square);
        let height = if is_square { pitch } else { (pitch * 3f32.sqrt()).round() };
        let mut left = MARGIN;
        for run in row.chunk_by(|a, b| background(a) == background(b)) {
            let right = left + run.len() as f32 * pitch;
            if let Some(colour) = background(&run[0]) {
                let corners = rectangle([left, top], [right, top + height]);
                scene.shape(Depth::Ground, Paint::Fill(colour), corners);
            }
            left = right;
        }
        for (x, look) in row.iter().enumerate() {
            legend.note(look);
            let centre = [MARGIN + (x as f32 + 0.5) * pitch, top + height / 2.0];
            cell(&mut scene, look, centre, pitch, height);
        }
        top += height;
    }
    Scene { height: top, ..scene }
}

/// The colour of a cell's whole square. A cell with a glyph gets a disc instead, so that lines
/// show.
fn background(look: &Look) -> Option<Colour> {
    look.fill().filter(|_| look.shape == Shape::Square && look.figure() != Figure::Glyph)
}

fn cell(scene: &mut Scene, look: &Look, [x, y]: Point, pitch: f32, height: f32) {
    let ends = look.crossed_sides().map(|side| {
        let (dx, dy) = side.offset();
        [x + dx as f32 * pitch / 2.0, y + dy as f32 * height / 2.0]
    });
    for ends in ends.collect::<Vec<_>>().chunks(2) {
        let line = [ends[0], [x, y], ends[ends.len() - 1]];
        scene.shape(Depth::Line, Paint::line(LINE, pitch / 7.0), line);
    }
    let centre = match (look.shape, look.fill()) {
        (Shape::Square, Some(fill)) if look.figure() == Figure::Glyph => {
            scene.shape(Depth::Figure, Paint::line(fill, pitch * 0.82), [[x, y]; 2]);
            [x, y]
        }
        (Shape::Square, _) => [x, y],
        _ => triangle(scene, look, [x, y], [pitch, height]),
    };
    match look.figure() {
        Figure::Diamond => {
            scene.shape(Depth::Figure, Paint::Fill(INK), diamond(centre, pitch / 4.0))
        }
        Figure::Glyph => {
            let size = pitch * if look.fill().is_some() { 0.66 } else { 0.45 };
            let size =
                size.min(pitch / (Font::ADVANCE * look.unicode().graphemes(true).count() as f32));
            let font = Font { colour: look.fill().map_or(INK, ink_on), size, align: Align::Middle };
            scene.text(font, centre, look.unicode());
        }
        _ => {}
    }
}

/// Draws a triangular cell, given half its base and its height, and returns its centroid.
fn triangle(scene: &mut Scene, look: &Look, [x, y]: Point, [half_base, height]: [f32; 2]) -> Point {
    let to_base = if look.shape == Shape::TriangleUp { height / 2.0 } else { -height / 2.0 };
    let (apex, base) = ([x, y - to_base], y + to_base);
    let outline = [apex, [x + half_base, base], [x - half_base, base], apex];
    scene.shape(Depth::Ground, Paint::Fill(look.fill().unwrap_or(PAPER)), outline);
    if look.is_marked {
        scene.shape(Depth::Figure, Paint::line(INK, half_base / 9.0), outline);
    } else {
        scene.shape(Depth::Line, Paint::line(PAPER, half_base / 20.0), outline);
    }
    [x, y + to_base / 3.0]
}

/// The colour of text that shows on this background.
fn ink_on(background: Colour) -> Colour {
    if background.brightness() < 128_000 { PAPER } else { INK }
}
