//! The `strip` backend: a flexagon's template, to print, cut, fold and glue.
//!
//! The back hangs below the front as its mirror image. Folding the paper along the line between
//! them puts each triangle behind its own front, so the sheet is printed on one side only.

use std::io::Write;

use boustro::{Backend, Code, Colour, Diagnostic, Emitted, Error, Job, Shape, Side, Strip};

use super::scene::{Align, Depth, Font, INK, Paint, Point, Scene};
use super::svg;

const MOST_STRIPS: usize = 300;

/// A triangle's side, in millimetres. The strip is ten times this, to fit A4 and Letter landscape.
const SIDE: f32 = 24.0;
const HEIGHT: f32 = SIDE * 0.866_025;
const MARGIN: f32 = 8.0;

const CUT: Paint = Paint::line(INK, 0.5);
const CREASE: Paint =
    Paint::Stroke { colour: Colour::hex(0x55607A), width: 0.2, dashes: Some([0.1, 1.0]) };
const FOLD: Paint = Paint::Stroke { colour: INK, width: 0.4, dashes: Some([2.0, 1.5]) };

const STEPS: [&str; 4] = [
    "1. Cut along the solid outline. Fold along the long dashed line, print outwards, and glue the halves together.",
    "2. Crease every line both ways. Fold on the short dashed lines: 4 on 4, 5 on 5 and 6 on 6.",
    "3. Fold 3 on 3, to make a hexagon that shows only 1 on one side and only 2 on the other.",
    "4. Glue the two grey triangles together.",
];

pub(super) struct Template;

impl Backend for Template {
    fn name(&self) -> &'static str {
        "strip"
    }

    fn description(&self) -> &'static str {
        "A flexagon's template to print, as SVG"
    }

    fn suffix(&self) -> &'static str {
        "svg"
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let Some(strips) = job.ir::<Vec<Strip>>().filter(|strips| !strips.is_empty()) else {
            let message = "a strip is made from a flex statement, and this file has none";
            let help = "use `--emit svg` to draw any other source";
            return Err(Diagnostic::new(Code::NotApplicable, message, help).into());
        };
        if let Some(extra) = strips.get(MOST_STRIPS) {
            let message = format!("a template holds at most {MOST_STRIPS} strips");
            let help = "put the statements that you want to print in a file of their own";
            let diagnostic = Diagnostic::new(Code::TooLarge, message, help)
                .with_label(extra.origin(), "the limit is passed here");
            return Err(diagnostic.into());
        }
        let mut scene =
            Scene { width: 10.0 * SIDE + 2.0 * MARGIN, height: MARGIN, ..Scene::default() };
        for step in STEPS {
            scene.text(
                Font { colour: INK, size: 3.2, align: Align::Start },
                [MARGIN, scene.height],
                step,
            );
            scene.height += 5.0;
        }
        for strip in strips {
            let middle = scene.height + HEIGHT;
            draw(strip, middle, &mut scene);
            scene.height += 2.0 * HEIGHT + MARGIN;
        }
        svg::write(scene, "mm", job, out)?;
        Ok(Emitted::default())
    }
}

fn draw(strip: &Strip, middle: f32, scene: &mut Scene) {
    // A corner of the triangles. The even ones lie on the middle line.
    let corner = |number: usize, outwards: f32| {
        [MARGIN + number as f32 * SIDE / 2.0, middle + (number % 2) as f32 * outwards]
    };
    let last = Strip::TRIANGLES + 1;
    for (side, outwards) in [(Side::Front, -HEIGHT), (Side::Back, HEIGHT)] {
        for index in 0..Strip::TRIANGLES {
            triangle(
                strip,
                side,
                index,
                [corner(index + 1, 0.0)[0], middle + outwards / 2.0],
                scene,
            );
        }
        scene.shape(
            Depth::Figure,
            CUT,
            [0, 1, last - 1, last].map(|number| corner(number, outwards)),
        );
    }
    scene.shape(Depth::Figure, FOLD, [corner(0, 0.0), corner(last, 0.0)]);
    for pair in (0..Strip::TRIANGLES - 1).step_by(2) {
        scene.shape(Depth::Figure, FOLD, [corner(pair + 1, HEIGHT), corner(pair + 2, HEIGHT)]);
    }
}

fn triangle(strip: &Strip, side: Side, index: usize, centre: Point, scene: &mut Scene) {
    let font = |size| Font { colour: INK, size, align: Align::Middle };
    let look = strip.look(side, index);
    let [x, y] = scene.triangle(&look, centre, [SIDE / 2.0, HEIGHT], CREASE);
    let Some(face) = strip.face(side, index) else {
        return scene.text(font(3.2), [x, y], "glue");
    };
    let to_apex = if look.shape() == Shape::TriangleUp { -HEIGHT } else { HEIGHT };
    scene.text(font(8.5), [x, y], look.unicode());
    scene.text(font(2.8), [x, y + 0.4 * to_apex], face.to_string());
}
