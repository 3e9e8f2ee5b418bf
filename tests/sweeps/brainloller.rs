//! Brainloller after any mix of turns, changes of colour, enlargements, borders and JPEG.

use boustro::{Canvas, CompileOptions, Input, Language, Layout, Module, Size};
use image::imageops::FilterType;

use crate::alter::{Altered, SMOOTH};
use crate::{Case, Random, emit, programs, seeds, sweep, text};

fn written(random: &mut Random) -> (Altered, String) {
    let message = programs::message(random);
    let (language, source) = match random.chance(0.15) {
        true => ("message", message),
        false => ("bf", programs::printing(&message, random)),
    };
    let input = Input::from_bytes("a", source);
    let module =
        Module::new(Language::named(language).unwrap().parse(input, &Default::default()).unwrap())
            .unwrap();
    let length = module.program().unwrap().ops().len() as u32;
    let layout = random.pick(&["serpentine", "serpentine", "serpentine", "compact", "wander"]);
    let height = match layout {
        "wander" => length.isqrt() + 4,
        _ if length < 250 && random.chance(0.2) => random.whole(1..3),
        _ => random.whole(length.isqrt() / 2..3 * length.isqrt() / 2),
    };
    let width =
        length.div_ceil(height) * if layout == "wander" { 2 } else { 1 } + random.whole(2..5);
    let size = Size::new(width, height).unwrap();
    let mut options = CompileOptions::from(Canvas::Sized(size));
    options.layout = Layout::named(layout);
    let Some(file) = emit(&module, "brainloller", options) else { return written(random) };
    let image = image::load_from_memory(&file).unwrap().into_rgb8();
    (
        Altered { image, history: vec![format!("{language} in {layout} {size}")] },
        text(&module, "bf"),
    )
}

fn case(random: &mut Random) -> Case {
    let (mut it, program) = written(random);
    if random.chance(0.4) {
        it.turn(random);
    }
    let (gamma, dark) = (random.between(0.75..1.3), random.whole(105..160) as u8);
    let bent = |value: u8| (255.0 * (f64::from(value) / 255.0).powf(gamma)).round() as u8;
    match random.whole(0..10) {
        0 => it.recolour("red and blue exchanged", |[red, green, blue]| [blue, green, red]),
        1 => it.recolour("another gamma", |colour| colour.map(bent)),
        2 => {
            it.recolour("other darks", |colour| colour.map(|it| if it == 128 { dark } else { it }))
        }
        3 => it.recolour("less contrast", |colour| colour.map(|it| 20 + it / 5 * 4)),
        _ => {}
    }
    let (kind, mut pitch) = (random.whole(0..10), 1.0);
    let steps = match kind {
        0 => vec![],
        1 => vec![(random.between(1.1..2.0), FilterType::Nearest)],
        2..5 => vec![(random.between(2.0..12.0), FilterType::Nearest)],
        5..7 => vec![(random.between(5.0..16.0), random.pick(&SMOOTH))],
        _ => vec![
            (random.whole(4..11).into(), FilterType::Nearest),
            (random.between(0.8..1.6), random.pick(&SMOOTH)),
        ],
    };
    for (factor, filter) in steps {
        it.resize(factor, filter);
        pitch *= factor;
    }
    if random.chance(0.5) {
        let colour = random.pick(&[[255; 3], [255; 3], [0; 3], [40, 44, 52], [240, 160, 20]]);
        it.frame(random, colour);
    }
    it.saved((pitch >= 6.0 && random.chance(0.4)).then(|| random.whole(60..96)), program)
}

fn program(module: &Module) -> String {
    text(module, "bf")
}

/// What `compile` writes must never lose to a reading that undoes something.
#[test]
fn an_unaltered_program_is_never_doubted() {
    let case = |random: &mut Random| {
        let (it, program) = written(random);
        it.saved(None, program)
    };
    assert_eq!(sweep("unaltered", &seeds(300), case, program), 0.0);
}

#[test]
fn a_few_altered_programs_are_recovered() {
    assert!(sweep("brainloller", &seeds(100), case, program) <= 0.05);
}

/// Frames that hide where a slight enlargement ends, a `.` that JPEG has dimmed, a path with a gap, and
/// two rows that pass for one.
#[test]
fn hard_altered_programs_are_not_misread() {
    let hard = [11_278, 102_960, 204_349, 206_044, 300_499, 309_794, 315_291];
    assert!(sweep("brainloller", &hard, case, program) <= 0.5);
}

/// The middle of a small blue cell may come out as dark as a `,`.
#[test]
fn small_cells_survive_coarse_jpeg() {
    let case = |random: &mut Random| {
        let (mut it, program) = written(random);
        it.resize(random.between(6.0..9.0), FilterType::Nearest);
        it.saved(Some(random.whole(55..72)), program)
    };
    assert!(sweep("coarse", &seeds(100), case, program) <= 0.01);
}

/// The rim of a cell of five pixels is most of it, and has its neighbours' hues.
#[test]
fn tiny_cells_with_subsampled_hue_are_not_misread() {
    let case = |random: &mut Random| {
        let (mut it, program) = written(random);
        it.resize(random.between(4.3..5.6), FilterType::Nearest);
        it.subsample();
        it.saved(Some(random.whole(70..96)), program)
    };
    assert!(sweep("subsampled", &seeds(300), case, program) <= 0.6);
}

#[test]
#[ignore = "takes a while"]
fn ten_thousand_altered_programs_are_recovered() {
    assert!(sweep("brainloller", &seeds(10_000), case, program) <= 0.01);
}
