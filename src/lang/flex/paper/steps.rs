//! The words of a template: how to fold the strip, and how to flex it.

use super::diagram::{Diagram, Fold};
use crate::Colour;
use crate::ir::scene::{Align, Depth, Font, INK, Paint, Scene};
use crate::lang::flex::flexagon::{Face, Model, Move, Side, State, Strip};

pub(super) const FONT: Font = Font { colour: INK, size: 2.7, align: Align::Start };
const LEADING: f32 = 3.7;

const fn dashed(colour: Colour, width: f32, dashes: [f32; 2]) -> Paint {
    Paint::Stroke { colour, width, dashes: Some(dashes) }
}

pub(super) const CUT: Paint = Paint::line(INK, 0.4);
pub(super) const SPINE: Paint = dashed(INK, 0.3, [6.0, 2.0]);
const CREASE: Paint = dashed(Colour::hex(0x55607A), 0.25, [0.05, 0.7]);
const FIRST_FOLD: Paint = dashed(INK, 0.35, [1.4, 1.4]);
const SECOND_FOLD: Paint = dashed(Colour::hex(0xC4161C), 0.9, [0.05, 2.35]);

/// The triangle that both halves of a large strip have.
pub(super) const SHARED: usize = 9;

/// The folds that leave face 1 on one side and face 2 on the other, in order.
fn folds(model: Model) -> Vec<Fold> {
    match model {
        Model::Tri => vec![(1, Side::Front), (4, Side::Back), (7, Side::Front)],
        Model::Hexa => (0..18).step_by(2).chain([7, 13, 1]).map(|it| (it, Side::Back)).collect(),
    }
}

/// The line to print between a triangle and the next.
pub(super) fn line_after(model: Model, side: Side, index: usize) -> Paint {
    match (model, side) {
        (Model::Tri, _) if folds(model).contains(&(index, side)) => FIRST_FOLD,
        (Model::Hexa, Side::Back) if index.is_multiple_of(2) => FIRST_FOLD,
        (Model::Hexa, Side::Front) if index == 7 || index == 13 => SECOND_FOLD,
        _ => CREASE,
    }
}

/// Whether a strip is printed in two halves, so that it can be twice as large.
pub(super) fn is_halved(strip: &Strip) -> bool {
    strip.is_card() && strip.model() == Model::Hexa
}

/// A title, the kind of line that it names, a diagram, and what to do.
type Step = (&'static str, Option<Paint>, Diagram, String);

fn steps(strip: &Strip) -> Vec<Step> {
    let (model, folds) = (strip.model(), folds(strip.model()));
    let (length, both) =
        if is_halved(strip) { (SHARED + 1, " Do both pieces.") } else { (model.length(), "") };
    let pair = |face| format!("{0} on {0}", strip.digit(face));
    let mut steps = vec![
        (
            "Cut the SOLID line",
            Some(CUT),
            Diagram::cut(model, length),
            format!("Cut all round the outline, and nowhere else.{both}"),
        ),
        (
            "Fold the LONG DASHES",
            Some(SPINE),
            Diagram::spine(model, length),
            format!(
                "Fold the lower half behind, with the print outside. Glue the halves together, and let them dry.{both}"
            ),
        ),
    ];
    steps.extend(is_halved(strip).then(|| {
        let text = "Glue \"join\" to \"join\", so that the pieces make one straight strip with the same faces along its front.";
        ("Join the pieces", None, Diagram::join(model, SHARED), text.into())
    }));
    let creases =
        "Crease every slanting line both ways, whatever its kind. Lay the strip flat again.";
    steps.push(("Crease the FINE DOTS", Some(CREASE), Diagram::creases(model), creases.into()));
    let fold = |done: usize| {
        Diagram::folding(
            model,
            &folds[..done],
            &folds[done..=done],
            model == Model::Hexa && done == 11,
        )
    };
    let last = format!("One side now shows only 1, and the other only {}.", strip.digit(Face::Two));
    if model == Model::Tri {
        let pair = pair(Face::Six);
        steps.extend([
            ("Fold the SHORT DASHES", Some(FIRST_FOLD), fold(0), format!("Fold {pair} at the first of the three, with the dashes inside.")),
            ("Fold the second", None, fold(1), format!("The next pair now faces you. Fold {pair} again.")),
            ("Fold the third", None, fold(2), format!("Fold the last {pair}. This makes a hexagon.")),
            ("Glue the ends", None, Diagram::overlap(model, &folds), format!("Where the ends overlap, grey must face grey; if not, swap which is on top. Glue them. {last}")),
        ]);
    } else {
        let mut first = [Face::Four, Face::Five, Face::Six].map(pair);
        first.sort();
        let (first, pair) = (first.join(", "), pair(Face::Three));
        steps.extend([
            ("Fold the SHORT DASHES", Some(FIRST_FOLD), Diagram::folding(model, &[], &folds[..9], false), format!("Fold all nine with the dashes inside: {first}. The strip coils up flat.")),
            ("Fold the HEAVY DOTS", Some(SECOND_FOLD), fold(9), format!("There are two such lines. Fold the first with the dots outside, so that {pair} lies inside.")),
            ("Fold the second", None, fold(10), format!("Fold the other line likewise. Where the two ends cross, {pair} must lie too; if not, swap which end is on top.")),
            ("Glue the flap", None, fold(11), format!("Fold the flap that sticks out so that grey meets grey, and glue those. {last}")),
        ]);
    }
    let pinch = "Pinch the three creases that end at ◆ into ridges. Push the other corners down and in until they meet, and open the top like a flower.";
    steps.push(("Flex it Up", None, Diagram::pinch(model, &folds), pinch.into()));
    steps
}

/// The other moves, and the ways to the faces.
fn moves(strip: &Strip) -> Vec<(&'static str, String)> {
    let model = strip.model();
    let start = "Start with face 1 on top, and never turn it over.";
    let down = ("Down", "Lift the three ◆ corners until they meet on top, and open the middle from below. This undoes Up.".into());
    let right = ("Right", "The same, but lift the three corners that have no ◆.".into());
    let leg = |(leg, &face): (Vec<Move>, &Face)| {
        format!("{} to {}", Move::join(&leg, " and then "), strip.digit(face))
    };
    let legs = Vec::from_iter(model.legs().into_iter().zip(&model.faces()[1..]).map(leg));
    let in_order = ("In order", format!("{start} {}.", legs.join(", ")));
    let way = |&face: &Face| {
        format!("To {}: {}.", strip.digit(face), Move::spell(&model.upright(face).way()))
    };
    let stop = |(step, state): (&Move, State)| {
        format!("{} to {}", step.word(), strip.digit(state.visible()))
    };
    let tour = model.tour();
    match (strip.is_card(), model) {
        (true, Model::Tri) => vec![in_order, ("", "One more Up leads back to 1. The face underneath is always in pieces.".into())],
        (true, Model::Hexa) => vec![in_order, down, right, ("", "Other moves may bring up a face in pieces. Then ignore the ◆, and pinch whichever three creases will open.".into())],
        (false, _) => vec![
            ("", format!("{start} Each face reads clockwise from its number in the dark disc.")),
            down,
            right,
            ("Left", "Like Up, but pinch the three creases that have no ◆. Left and Right work only on faces 1, 2 and 3.".into()),
            ("", "Down is also Up twice, and Right is Left twice.".into()),
            ("", "Faces 1, 2 and 3 also come up with their letters tilted. Then ignore the ◆: only one pinch opens, and that is Up.".into()),
            ("From 1", Vec::from_iter(strip.faces()[1..].iter().map(way)).join("   ")),
            ("All six", Vec::from_iter(tour.iter().zip(model.start().along(&tour)).map(stop)).join(", ") + "."),
        ],
    }
}

/// Adds the steps below what the scene holds, between margins of this width.
pub(super) fn draw(strip: &Strip, scene: &mut Scene, margin: f32) {
    const GAP: f32 = 5.0;
    // A halved strip leaves a page for its steps.
    let (across, picture) = if is_halved(strip) { (3, 36.0) } else { (4, 24.0) };
    let pitch = (scene.width - 2.0 * margin + GAP) / across as f32;
    let (width, letter) = (pitch - GAP, FONT.size * Font::ADVANCE);
    for (row, steps) in steps(strip).chunks(across).enumerate() {
        let (top, mut most_lines) = (scene.height + LEADING, 0);
        for (column, (title, line, diagram, text)) in steps.iter().enumerate() {
            let (left, title) =
                (margin + column as f32 * pitch, format!("{}. {title}", row * across + column + 1));
            let sample = [left + (title.len() + 2) as f32 * letter, left + width].map(|x| [x, top]);
            line.inspect(|&it| scene.shape(Depth::Figure, it, sample));
            scene.text(FONT, [left, top], title);
            diagram.draw(strip, scene, [left, top + 0.8 * LEADING], [width, picture]);
            for (count, line) in (1..).zip(textwrap::wrap(text, (width / letter) as usize)) {
                scene.text(FONT, [left, top + picture + (0.8 + count as f32) * LEADING], line);
                most_lines = most_lines.max(count);
            }
        }
        scene.height = top + picture + (1.3 + most_lines as f32) * LEADING;
    }
    for (name, text) in moves(strip) {
        scene.height += LEADING;
        for (x, text) in [(margin, name), (margin + 10.0 * letter, &text)]
            .into_iter()
            .filter(|it| !it.1.is_empty())
        {
            scene.text(FONT, [x, scene.height], text);
        }
    }
    scene.height += 2.0 * LEADING;
}
