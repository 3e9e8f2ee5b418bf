//! One triangle of a face. The template and the folded hexagons differ only in where its corners lie.

use crate::lang::flex::flexagon::{Face, Strip};
use crate::printable;
use textwrap::core::display_width;
use unicode_segmentation::UnicodeSegmentation;

use crate::back::drawing::scene::diamond;
use crate::ir::scene::{Align, Depth, Font, INK, PAPER, Paint, Point, Scene};

/// A triangle's height, as a share of its side.
pub(super) const HEIGHT: f32 = 0.866_025;

/// A triangle with more characters than this has two lines.
const LONGEST_LINE: usize = 10;

/// From one point towards another, by a share of the way.
pub(super) fn towards([x, y]: Point, [to_x, to_y]: Point, share: f32) -> Point {
    [x + (to_x - x) * share, y + (to_y - y) * share]
}

pub(super) fn distance([x, y]: Point, [to_x, to_y]: Point) -> f32 {
    (to_x - x).hypot(to_y - y)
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
    let (side, index) = face.triangles()[place];
    scene.shape(
        Depth::Ground,
        Paint::Fill(strip.look(side, index).fill().unwrap_or(PAPER)),
        corners,
    );

    let [apex, next, pinched] =
        [0, 1, 2].map(|it| corners[(face.upright().middle_corner() + it) % 3]);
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
    scene.text(font(if place == 0 { PAPER } else { INK }, 0.115), number, face.digit()).angle =
        angle;
    let mark = towards(pinched, towards(apex, next, 0.5), 0.13);
    scene.shape(Depth::Figure, Paint::Fill(INK), diamond(mark, 0.035 * length));
}

fn lines(piece: &str) -> Vec<String> {
    let characters: Vec<_> = piece.graphemes(true).collect();
    let length =
        if characters.len() > LONGEST_LINE { characters.len().div_ceil(2) } else { LONGEST_LINE };
    characters.chunks(length).map(|line| printable(&line.concat())).collect()
}

/// The largest size at which the last line clears the slanting sides, and the first the corners.
fn fitting_size(lines: &[String]) -> f32 {
    let columns =
        |line: &String| line.graphemes(true).map(|it| display_width(it).clamp(1, 2)).sum::<usize>();
    let half_width = lines.iter().map(columns).max().unwrap_or(0) as f32 * Font::ADVANCE / 2.0;
    (0.43 / (half_width + 0.55 * lines.len() as f32)).min(0.3 / half_width)
}
