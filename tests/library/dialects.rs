//! Telling Braincopter from Brainloller, at any enlargement.

use boustro::{Canvas, CompileOptions, Input, Language, Module, Picture, ReadOptions, RunOptions};
use image::{ImageFormat, RgbImage};
use proptest::prelude::*;

use crate::{commands, read, seeded};

const BRAINLOLLER: [[u8; 3]; 11] = [
    [255, 0, 0],
    [128, 0, 0],
    [0, 255, 0],
    [0, 128, 0],
    [0, 0, 255],
    [0, 0, 128],
    [255, 255, 0],
    [128, 128, 0],
    [0, 255, 255],
    [0, 128, 128],
    [90, 90, 90],
];

fn png(image: &RgbImage) -> Vec<u8> {
    crate::pictures::encode(image.clone(), ImageFormat::Png)
}

fn compile(source: &str, backend: &str, options: CompileOptions) -> Vec<u8> {
    let mut image = Vec::new();
    read("a.bf", source)
        .unwrap()
        .compile(boustro::backend(backend).unwrap(), options, &mut image)
        .unwrap();
    image
}

#[test]
fn our_images_read_back_from_flat_carriers_in_brainloller_colours() {
    for colour in BRAINLOLLER {
        let carrier = png(&RgbImage::from_pixel(24, 12, colour.into()));
        for layout in boustro::Registry::default().layouts() {
            for (source, backend) in [",[.,]", "+.", "", &"+>".repeat(60)]
                .map(|it| [(it, "braincopter"), (it, "brainloller")])
                .concat()
            {
                let carrier =
                    Picture::open(Input::from_bytes("flat.png", carrier.clone())).unwrap();
                let mut options = CompileOptions::from(Canvas::Carrier(carrier));
                options.layout = Some(layout);
                let found = read("a.png", compile(source, backend, options))
                    .map(|module| commands(&module));
                assert_eq!(
                    found.ok().as_deref(),
                    Some(source),
                    "{colour:?} {} {backend}",
                    layout.name
                );
            }
        }
    }
}

#[test]
fn a_turn_that_both_dialects_share_does_not_hide_the_commands() {
    let (image, _) =
        crate::hide("+.", &png(&RgbImage::from_pixel(2, 2, [0, 255, 255].into()))).unwrap();
    assert_eq!(commands(&read("a.png", image).unwrap()), "+.");
}

#[test]
fn an_unmatched_bracket_is_placed_at_its_pixel_in_an_enlarged_image() {
    let cells = [2, 2, 8, 10, 7, 8];
    let image =
        RgbImage::from_fn(15, 10, |x, y| BRAINLOLLER[cells[(y / 5 * 3 + x / 5) as usize]].into());
    let mut options = ReadOptions::default();
    options.language = Language::named("brainloller");
    let report = boustro::Registry::default()
        .parse(Input::from_bytes("a.png", png(&image)), &options)
        .and_then(Module::new)
        .unwrap_err()
        .report()
        .to_string();
    assert!(report.contains("(pixel x=5, y=5)") && report.contains("N ] ↲"), "{report}");
}

/// Runs a grid as the languages define it, walking back along the path at a `]`. It gives up on a
/// long run.
fn run_in_two_dimensions(width: i32, cells: &[usize]) -> Option<Vec<u8>> {
    let (mut tape, mut head, mut output) = ([0u8; 4096], 2048, Vec::new());
    let (mut pointer, mut returns, mut skipping) = ((0, 0, 1, 0), Vec::new(), 0);
    for _ in 0..2000 {
        let (x, y, mut dx, mut dy) = pointer;
        let Some(&cell) = cells.get((y * width + x) as usize).filter(|_| (0..width).contains(&x))
        else {
            return Some(output);
        };
        match cell {
            8 => (dx, dy) = (-dy, dx),
            9 => (dx, dy) = (dy, -dx),
            6 if skipping > 0 || tape[head] == 0 => skipping += 1,
            7 if skipping > 0 => skipping -= 1,
            _ if skipping > 0 => {}
            0 => head += 1,
            1 => head -= 1,
            2 => tape[head] = tape[head].wrapping_add(1),
            3 => tape[head] = tape[head].wrapping_sub(1),
            4 => output.push(tape[head]),
            6 => returns.push(pointer),
            7 => {
                pointer = returns.pop()?;
                continue;
            }
            _ => {}
        }
        pointer = (x + dx, y + dy, dx, dy);
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 50_000, ..seeded(600) })]

    #[test]
    fn tracing_agrees_with_running_in_two_dimensions(
        (width, mut cells) in (2..9usize, 2..9usize).prop_flat_map(|(width, height)| {
            let cell = prop::sample::select(vec![0, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 9, 9, 10]);
            (Just(width), prop::collection::vec(cell, width * height))
        }),
        scale in 1..4usize,
        is_brainloller: bool,
    ) {
        // Most random paths leave at once, so this one is led to the middle.
        cells[width / 2] = 8;
        let colour = |x: u32, y: u32| {
            let cell = cells[y as usize / scale * width + x as usize / scale];
            if is_brainloller { BRAINLOLLER[cell] } else { [11, 22, 33 + cell as u8] }
        };
        let (across, down) = (width * scale, cells.len() / width * scale);
        let image = RgbImage::from_fn(across as u32, down as u32, |x, y| colour(x, y).into());
        let mut options = ReadOptions::default();
        options.language = Language::named(if is_brainloller { "brainloller" } else { "braincopter" });
        let module = boustro::Registry::default().parse(Input::from_bytes("a.png", png(&image)), &options).and_then(Module::new).ok();
        let Some((module, expected)) = module.zip(run_in_two_dimensions(width as i32, &cells).filter(|it| !it.is_empty())) else {
            return Err(TestCaseError::reject("unbalanced, endless or silent"));
        };
        let mut output = Vec::new();
        module.run(RunOptions::default(), std::io::empty(), &mut output).unwrap();
        prop_assert_eq!(output, expected);
    }

    #[test]
    fn brainloller_reads_back_at_any_size_and_scale(
        source in r"[-+<>.,]{0,6}(\[[-+<>.,]{0,3}\])?", width in 13..16u32, height in 1..4u32, scale in 1..5u32, layout in 0..2usize,
    ) {
        // One row of NOPs is a blank picture, whose cells have no size.
        prop_assume!(!source.is_empty() || height > 1);
        let mut options = CompileOptions::from(Canvas::Sized(boustro::Size::new(width, height).unwrap()));
        options.backend_options.insert("scale", scale.to_string());
        options.layout = Some(boustro::Registry::default().layouts()[layout]);
        let image = compile(&source, "brainloller", options);
        let pixels = image::load_from_memory(&image).unwrap().into_rgb8();
        prop_assert_eq!(pixels.dimensions(), (width * scale, height * scale));
        if let Some(first) = source.chars().next() {
            prop_assert_eq!(pixels[(scale - 1, scale - 1)].0, BRAINLOLLER["><+-.,[]".find(first).unwrap()]);
        }
        prop_assert_eq!(commands(&read("a.png", image).unwrap()), source);
    }
}
