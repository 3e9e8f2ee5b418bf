//! A flexagon's template, to print, cut, fold and glue.
//!
//! The back hangs below the front as its mirror image. Folding the paper along the line between
//! them puts each triangle behind its own front, so the sheet is printed on one side only.

use crate::lang::flex::flexagon::{self, Face, Move, Side, State, Strip};
use crate::{Code, Colour, Diagnostic, Error};

use super::distinct;
use super::triangle::{self, towards};
use crate::ir::scene::{Align, Depth, Font, INK, PAPER, Paint, Scene};

const MOST_STRIPS: usize = 300;

/// A triangle's side, in millimetres. The strip is ten times this, to fit A4 and Letter landscape.
const SIDE: f32 = 24.0;
const HEIGHT: f32 = SIDE * triangle::HEIGHT;
const MARGIN: f32 = 8.0;

const FONT: Font = Font { colour: INK, size: 2.8, align: Align::Start };
const LEADING: f32 = 4.3;

const fn dashed(colour: Colour, width: f32, dashes: [f32; 2]) -> Paint {
    Paint::Stroke { colour, width, dashes: Some(dashes) }
}

const CUT: Paint = Paint::line(INK, 0.5);
const SPINE: Paint = dashed(INK, 0.4, [6.0, 2.0]);
const CREASE: Paint = dashed(Colour::hex(0x55607A), 0.25, [0.05, 0.7]);
const FIRST_FOLD: Paint = dashed(INK, 0.45, [1.4, 1.4]);
const SECOND_FOLD: Paint = dashed(Colour::hex(0xC4161C), 1.2, [0.05, 2.35]);

/// The folding steps, each with the kind of line that it names.
const STEPS: [(Option<Paint>, &str); 7] = [
    (Some(CUT), "1. Cut along the SOLID line."),
    (
        Some(SPINE),
        "2. Fold on the LONG DASHES, with the print outside, and glue the two halves together. Let it dry.",
    ),
    (
        Some(CREASE),
        "3. Crease every slanting line both ways, the FINE DOTS too, and lay the strip flat again.",
    ),
    (
        Some(FIRST_FOLD),
        "4. Fold on all nine lines of SHORT DASHES, with the dashes inside: 4 on 4, 5 on 5, 6 on 6. The strip coils up flat.",
    ),
    (
        Some(SECOND_FOLD),
        "5. Behind each of the two lines of HEAVY DOTS is a pair of 3s. Fold each pair together, 3 on 3. This makes a hexagon.",
    ),
    (
        None,
        "6. Where the two ends of the strip cross, a 3 must lie on a 3 too. If it does not, swap which end is on top.",
    ),
    (
        None,
        "7. Fold the flap that sticks out so that grey meets grey, and glue those. One side now shows only 1, the other only 2.",
    ),
];

const MOVES: [(&str, &str); 7] = [
    (
        "",
        "Start with face 1 on top, and never turn it over. Each face reads clockwise from its number in the dark disc.",
    ),
    (
        "Up",
        "Pinch the three creases that end at ◆ into ridges. Push the three corners between them down until they meet",
    ),
    (
        "",
        "underneath. The middle now points up and parts: pull its tips outwards, like a flower, until it lies flat.",
    ),
    (
        "Left",
        "The same, but pinch the three creases that have no ◆. Left and Right work only on faces 1, 2 and 3.",
    ),
    (
        "Down",
        "Do Up twice. Or in one move: lift the three ◆ corners until they meet on top, and open the middle from below.",
    ),
    (
        "Right",
        "Do Left twice. Or in one move: lift the three other corners until they meet on top, and open it from below.",
    ),
    (
        "",
        "Faces 1, 2 and 3 also come up with their letters tilted. Then ignore the ◆: only one pinch opens, and that is Up.",
    ),
];

/// The steps and each distinct strip, in millimetres, on sheets that are at most `tallest` high.
pub(super) fn sheets(strips: &[Strip], tallest: f32) -> Result<Vec<Scene>, Error> {
    let strips = distinct(strips);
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
    let blank = || Scene { width: 10.0 * SIDE + 2.0 * MARGIN, height: MARGIN, ..Scene::default() };
    let (mut sheets, mut sheet) = (Vec::new(), blank());
    instructions(&mut sheet);
    for same in strips {
        if sheet.height + 2.0 * HEIGHT + MARGIN > tallest {
            sheets.push(std::mem::replace(&mut sheet, blank()));
        }
        draw(same[0], sheet.height + HEIGHT, &mut sheet);
        sheet.height += 2.0 * HEIGHT + MARGIN;
    }
    sheets.push(sheet);
    Ok(sheets)
}

fn instructions(scene: &mut Scene) {
    const INDENT: f32 = 17.0;
    let write = |scene: &mut Scene, name: &str, text: &str| {
        for (x, text) in [(MARGIN, name), (MARGIN + INDENT, text)] {
            if !text.is_empty() {
                scene.text(FONT, [x, scene.height], text);
            }
        }
        scene.height += LEADING;
    };
    for (line, step) in STEPS {
        if let Some(line) = line {
            scene.shape(
                Depth::Figure,
                line,
                [MARGIN, MARGIN + INDENT - 3.0].map(|x| [x, scene.height]),
            );
        }
        write(scene, "", step);
    }
    scene.height += LEADING / 2.0;
    MOVES.into_iter().for_each(|(name, text)| write(scene, name, text));
    let way = |face: &Face| format!("To {}: {}.", face.digit(), Move::spell(&face.upright().way()));
    write(scene, "From 1", &Vec::from_iter(Face::ALL[1..].iter().map(way)).join("   "));
    let tour = flexagon::tour();
    let stop =
        |(step, state): (&Move, State)| format!("{} to {}", step.word(), state.visible().digit());
    write(
        scene,
        "All six",
        &(Vec::from_iter(tour.iter().zip(State::START.along(&tour)).map(stop)).join(", ") + "."),
    );
    scene.height += LEADING / 2.0;
}

fn draw(strip: &Strip, middle: f32, scene: &mut Scene) {
    // The even corners lie on the middle line.
    let corner = |side: Side, number: usize| {
        let outwards = if side == Side::Front { -HEIGHT } else { HEIGHT };
        [MARGIN + number as f32 * SIDE / 2.0, middle + (number % 2) as f32 * outwards]
    };
    let corners =
        |side, index: usize| [0, 1, 2].map(|it| corner(side, index + (it + 3 - index % 3) % 3));
    for face in Face::ALL {
        for (place, (side, index)) in face.triangles().into_iter().enumerate() {
            triangle::draw(scene, strip, face, place, corners(side, index));
        }
    }
    let last = Strip::TRIANGLES + 1;
    for (side, glued) in [(Side::Front, 0), (Side::Back, Strip::TRIANGLES - 1)] {
        let (fill, [a, b, c]) = (strip.look(side, glued).fill(), corners(side, glued));
        scene.shape(Depth::Ground, Paint::Fill(fill.unwrap_or(PAPER)), [a, b, c]);
        scene.text(
            Font { align: Align::Middle, ..FONT },
            towards(a, towards(b, c, 0.5), 2.0 / 3.0),
            "glue",
        );

        // The line between a triangle and the next.
        for index in 0..Strip::TRIANGLES - 1 {
            let line = match side {
                Side::Back if index % 2 == 0 => FIRST_FOLD,
                Side::Front if index == 7 || index == 13 => SECOND_FOLD,
                _ => CREASE,
            };
            scene.shape(Depth::Line, line, [index + 1, index + 2].map(|it| corner(side, it)));
        }
        scene.shape(Depth::Figure, CUT, [0, 1, last - 1, last].map(|it| corner(side, it)));
    }
    scene.shape(Depth::Figure, SPINE, [0, last].map(|it| corner(Side::Front, it)));
}
