//! One triangle of a face. The template and the folded hexagons differ only in where its corners lie.

use std::ops::RangeInclusive;
use std::sync::Arc;

use textwrap::core::display_width;
use unicode_segmentation::UnicodeSegmentation;

use crate::back::drawing::scene::diamond;
use crate::ir::scene::{
    Align, Depth, Font, INK, Inset, PAPER, Paint, Point, Scene, distance, towards,
};
use crate::lang::flex::flexagon::{Face, Side, Strip};
use crate::printable;

/// A triangle's height, as a share of its side.
pub(super) const HEIGHT: f32 = 0.866_025;

/// A triangle with more characters than this has two lines.
const LONGEST_LINE: usize = 10;

/// A corner of the flat strip, in sides. The even ones lie on the line between the front and the back.
pub(super) fn corner(side: Side, number: usize) -> Point {
    let outwards = if side == Side::Front { -HEIGHT } else { HEIGHT };
    [number as f32 / 2.0, (number % 2) as f32 * outwards]
}

/// A triangle's corners, by their numbers modulo 3.
pub(super) fn corners(side: Side, index: usize) -> [Point; 3] {
    [0, 1, 2].map(|it| corner(side, index + (it + 3 - index % 3) % 3))
}

pub(super) fn centroid([a, b, c]: [Point; 3]) -> Point {
    towards(a, towards(b, c, 0.5), 2.0 / 3.0)
}

/// The numbers of the corners round one side of some triangles, from the middle line back to it.
pub(super) fn outline(part: &RangeInclusive<usize>) -> [usize; 4] {
    let (first, last) = (*part.start(), *part.end() + 1);
    [first.next_multiple_of(2), first | 1, last | 1, last.next_multiple_of(2)]
}

/// The direction from one point to another, in degrees clockwise from straight up.
pub(super) fn bearing([x, y]: Point, [to_x, to_y]: Point) -> f32 {
    (to_x - x).atan2(y - to_y).to_degrees()
}

/// Draws a face's triangle number `place`. `corners` are by their numbers in the strip, modulo 3.
///
/// The text stands with its feet towards the corner that is in the middle when the face is upright.
pub(super) fn draw(
    scene: &mut Scene,
    strip: &Strip,
    face: Face,
    place: usize,
    corners: [Point; 3],
) {
    scene.shape(Depth::Ground, Paint::Fill(strip.colour(Some(face))), corners);

    let [apex, next, pinched] = from_the_middle(strip, face, corners);
    let (base, length) = (towards(next, pinched, 0.5), distance(next, pinched));
    let angle = bearing(apex, base).round();
    // Lengths are shares of the side from here on.
    let above_apex = |height: f32| towards(apex, base, height / HEIGHT);
    let font = |colour, size: f32| Font { colour, size: size * length, align: Align::Middle };

    let lines = strip.pieces(face).map(lines);
    let size = lines.iter().map(|it| fitting_size(it)).fold(0.36, f32::min);
    for (row, line) in lines[place].iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let at = above_apex(HEIGHT - 0.08 - (row as f32 + 0.5) * size);
        scene.text(font(INK, size), at, line).angle = angle;
    }

    let number = above_apex(0.22);
    if place == 0 {
        scene.shape(Depth::Figure, Paint::line(INK, 0.16 * length), [number; 2]);
    }
    scene
        .text(font(if place == 0 { PAPER } else { INK }, 0.115), number, strip.digit(face))
        .angle = angle;
    let mark = towards(pinched, towards(apex, next, 0.5), 0.13);
    scene.shape(Depth::Figure, Paint::Fill(INK), diamond(mark, 0.035 * length));
}

/// Draws a card's triangle number `place`, as that part of the `whole` face.
pub(super) fn cut_from(
    whole: &Arc<Scene>,
    scene: &mut Scene,
    card: &Strip,
    face: Face,
    place: usize,
    corners: [Point; 3],
) {
    let [apex, next, pinched] = from_the_middle(card, face, corners);
    let angle = bearing(apex, towards(next, pinched, 0.5)).round();
    let (sine, cosine) = (angle - 60.0 * place as f32).to_radians().sin_cos();
    let [x, y] = [whole.width / 2.0, whole.height / 2.0];
    let shift = [apex[0] - cosine * x + sine * y, apex[1] - sine * x - cosine * y];
    let transform = [cosine, sine, -sine, cosine, shift[0], shift[1]];
    scene.insets.push(Inset { scene: Arc::clone(whole), transform, outline: corners.into() });

    // Small marks in the outer corners, on discs so that they show on any picture.
    let [number, mark] = [[next, pinched], [pinched, next]]
        .map(|[at, other]| towards(at, towards(apex, other, 0.5), 0.075));
    [number, mark]
        .into_iter()
        .for_each(|at| scene.shape(Depth::Line, Paint::line(PAPER, 2.8), [at; 2]));
    scene
        .text(Font { colour: INK, size: 2.3, align: Align::Middle }, number, card.digit(face))
        .angle = angle;
    scene.shape(Depth::Figure, Paint::Fill(INK), diamond(mark, 1.05));
}

/// The corner that is in the middle when the face is upright, and then the other two. Up pinches the last.
fn from_the_middle(strip: &Strip, face: Face, mut corners: [Point; 3]) -> [Point; 3] {
    corners.rotate_left(strip.model().upright(face).middle_corner());
    corners
}

/// How many characters of the monospaced font a text is wide.
pub(super) fn columns(text: &str) -> usize {
    text.graphemes(true).map(|it| display_width(it).clamp(1, 2)).sum()
}

fn lines(piece: &str) -> Vec<String> {
    let characters: Vec<_> = piece.graphemes(true).collect();
    let length =
        if characters.len() > LONGEST_LINE { characters.len().div_ceil(2) } else { LONGEST_LINE };
    characters.chunks(length).map(|line| printable(&line.concat())).collect()
}

/// The largest size at which the last line clears the slanting sides, and the first the corners.
fn fitting_size(lines: &[String]) -> f32 {
    let half_width =
        lines.iter().map(|it| columns(it)).max().unwrap_or(0) as f32 * Font::ADVANCE / 2.0;
    (0.43 / (half_width + 0.55 * lines.len() as f32)).min(0.3 / half_width)
}
