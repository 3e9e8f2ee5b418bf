//! Programs in images that were altered, here by the image crate's filters and encoder.

use boustro::{Canvas, Code, CompileOptions, Layout, Pixel};
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;

use crate::pictures::{decode, encode, noise};
use crate::{commands, read, read_as, refusal, seeded};

/// The image of a message, and its program.
fn image_of(message: &str, dialect: &str, layout: &str, size: Option<&str>) -> (RgbImage, String) {
    let (module, mut png) = (read_as("message", message).unwrap(), Vec::new());
    let canvas = size.map_or(Canvas::Natural, |size| Canvas::Sized(size.parse().unwrap()));
    let mut options = CompileOptions::from(canvas);
    options.layout = Layout::named(layout);
    module.compile(boustro::backend(dialect).unwrap(), options, &mut png).unwrap();
    (decode(&png).into_rgb8(), commands(&module))
}

fn brainloller(message: &str) -> (RgbImage, String) {
    image_of(message, "brainloller", "serpentine", None)
}

fn enlarged(image: &RgbImage, factor: f64, filter: FilterType) -> RgbImage {
    let [width, height] = [image.width(), image.height()].map(|it| f64::from(it) * factor);
    imageops::resize(image, width.round() as u32, height.round() as u32, filter)
}

fn framed(image: &RgbImage, [left, top, right, bottom]: [u32; 4], colour: [u8; 3]) -> RgbImage {
    let (width, height) = (left + image.width() + right, top + image.height() + bottom);
    let mut frame = RgbImage::from_pixel(width, height, Rgb(colour));
    imageops::replace(&mut frame, image, left.into(), top.into());
    frame
}

/// `exif` is the number of an orientation, from 1 to 8.
fn oriented(image: RgbImage, exif: u8) -> RgbImage {
    let mut image = DynamicImage::from(image);
    image.apply_orientation(Orientation::from_exif(exif).unwrap());
    image.into()
}

fn png(image: RgbImage) -> Vec<u8> {
    encode(image, ImageFormat::Png)
}

fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(image).unwrap();
    file
}

/// Returns what the warning says was undone.
#[track_caller]
fn recover(file: Vec<u8>, program: &str) -> String {
    let module = read("altered", file).unwrap();
    assert_eq!(commands(&module), program);
    let warnings = module.warnings();
    let [warning] = warnings.diagnostics() else { panic!("{warnings}") };
    assert_eq!(warning.code, Code::RECOVERED_IMAGE);
    warning.message.split_once("undoing ").unwrap().1.into()
}

const MESSAGE: &str = "[a-z ]{10,30}";

fn frames() -> impl Strategy<Value = ([u32; 4], [u8; 3])> {
    let colours = vec![[255; 3], [0; 3], [40, 44, 52], [240, 160, 20], [255, 0, 0]];
    ([1..30u32, 1..30, 1..30, 1..30], prop::sample::select(colours))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_layout_is_found_turned_and_framed(
        message in MESSAGE,
        dialect in "braincopter|brainloller",
        layout in "serpentine|compact|wander",
        size in "4[01]x2[45]",
        (exif, frame) in (2..9u8, prop::option::of(frames())),
    ) {
        let (image, program) = image_of(&message, &dialect, &layout, Some(&size));
        let image = oriented(image, exif);
        let image = frame.map_or(image.clone(), |(margins, colour)| framed(&image, margins, colour));
        recover(png(image), &program);
    }

    #[test]
    fn a_screenshot_of_brainloller_runs(
        message in MESSAGE, cell in 8..14u8, (margins, colour) in frames(), size in prop::option::of("[34][05]x[12]9"),
    ) {
        let (image, program) = image_of(&message, "brainloller", "serpentine", size.as_deref());
        let image = enlarged(&image, cell.into(), FilterType::Nearest);
        let image = framed(&enlarged(&image, 1.37, FilterType::CatmullRom), margins, colour);
        recover(jpeg(&image, 75), &program);
    }

    #[test]
    fn single_pixels_are_found_after_any_filter(
        message in MESSAGE,
        factor in (6..15u8, 0.1..0.9).prop_map(|(whole, part)| f64::from(whole) + part),
        filter in prop::sample::select(vec![FilterType::Nearest, FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3]),
    ) {
        let (image, program) = brainloller(&message);
        recover(png(enlarged(&image, factor, filter)), &program);
    }
}

#[test]
fn a_sharp_enlargement_is_never_misread() {
    // It is no note, which would be refused.
    let module = read("a.bf", include_str!("../../examples/hello.bf")).unwrap();
    let (file, _) = crate::emit(&module, "brainloller", Canvas::Natural).unwrap();
    let (image, program) = (decode(&file).into_rgb8(), commands(&module));
    for factor in (110..500).step_by(3).map(|it| f64::from(it) / 100.0) {
        match read("a.png", png(enlarged(&image, factor, FilterType::Nearest))) {
            Ok(module) => assert_eq!(commands(&module), program, "{factor}"),
            Err(error) => assert!(factor < 2.0, "{error:?}"),
        }
    }
}

#[test]
fn a_program_with_no_loops_is_not_read_backwards() {
    let source = ["+".repeat(72), "-".repeat(9), "+".repeat(30), String::new()].join(".");
    let module = read("a.bf", source.as_str()).unwrap();
    // The program fills the last grid, so its mirror image is what another program compiles to.
    for (layout, size) in [("serpentine", "24x20"), ("wander", "24x20"), ("serpentine", "30x4")] {
        let (mut options, mut file) =
            (CompileOptions::from(Canvas::Sized(size.parse().unwrap())), Vec::new());
        options.layout = Layout::named(layout);
        module.compile(boustro::backend("brainloller").unwrap(), options, &mut file).unwrap();
        for exif in 1..9 {
            let image = oriented(decode(&file).into_rgb8(), exif);
            recover(png(framed(&image, [5; 4], [255; 3])), &source);
            match read("a.png", png(image)) {
                Ok(found) => assert_eq!(commands(&found), source, "{layout} {size} {exif}"),
                refused => assert_eq!((refusal(refused), size), (Code::AMBIGUOUS, "30x4")),
            }
        }
    }
}

#[test]
fn a_change_to_the_dark_colours_alone_is_undone_in_one_row_or_two() {
    let source = "+".repeat(75) + ".---.+++++++.--.";
    for size in ["91x1", "95x1", "48x2"] {
        let canvas = Canvas::Sized(size.parse().unwrap());
        let (file, _) =
            crate::emit(&read("a.bf", source.as_str()).unwrap(), "brainloller", canvas).unwrap();
        let mut image = decode(&file).into_rgb8();
        image.iter_mut().filter(|it| **it == 128).for_each(|it| *it = 150);
        match read("a.png", png(image)) {
            Ok(found) => assert_eq!(commands(&found), source, "{size}"),
            refused => assert_eq!(refusal(refused), Code::AMBIGUOUS, "{size}"),
        }
    }
}

#[test]
fn a_thin_border_is_not_taken_for_an_empty_program() {
    for dialect in ["braincopter", "brainloller"] {
        let (image, program) = image_of("thinly framed", dialect, "serpentine", None);
        for grey in 230..=240 {
            assert_eq!(recover(png(framed(&image, [1; 4], [grey; 3])), &program), "a border");
        }
    }
}

#[test]
fn a_sparse_path_is_not_trimmed_with_a_dark_border() {
    let (image, program) = image_of("far out on the edge", "brainloller", "wander", Some("60x40"));
    let image = enlarged(&enlarged(&image, 8.0, FilterType::Nearest), 1.37, FilterType::CatmullRom);
    recover(jpeg(&framed(&image, [9; 4], [0; 3]), 75), &program);
}

#[test]
fn the_pitch_is_found_from_few_edges() {
    let source = [104, 7, 41, 0, 25].map(|count| "+".repeat(count) + ".").concat();
    for size in ["31x38", "35x34", "40x34", "48x30"] {
        let canvas = Canvas::Sized(size.parse().unwrap());
        let (file, _) =
            crate::emit(&read("a.bf", source.as_str()).unwrap(), "brainloller", canvas).unwrap();
        let image = enlarged(&decode(&file).into_rgb8(), 8.0, FilterType::Nearest);
        let image = framed(&enlarged(&image, 1.37, FilterType::CatmullRom), [9; 4], [255; 3]);
        recover(jpeg(&image, 75), &source);
    }
}

#[test]
fn the_warning_names_what_was_undone() {
    let (image, program) = brainloller("field notes");
    for (exif, name) in [
        (2, "a mirroring from left to right"),
        (3, "a half turn"),
        (4, "a mirroring from top to bottom"),
        (5, "a mirroring along a diagonal"),
        (6, "a quarter turn clockwise"),
        (8, "a quarter turn counterclockwise"),
    ] {
        assert_eq!(recover(png(oriented(image.clone(), exif)), &program), name);
    }
    let tenfold = enlarged(&image, 10.0, FilterType::Nearest);
    let cells = "an enlargement to cells of 10x10 pixels";
    let bordered = framed(&tenfold, [7, 0, 7, 3], [255; 3]);
    assert_eq!(recover(png(bordered), &program), format!("a border and {cells}"));
    assert_eq!(recover(jpeg(&tenfold, 60), &program), format!("lossy compression and {cells}"));
    let barely = recover(png(enlarged(&image, 1.7, FilterType::Nearest)), &program);
    assert!(barely.starts_with("an enlargement to cells of 1.7"), "{barely}");
}

#[test]
fn shifted_colours_are_read_with_or_without_the_dialect() {
    // With no loop, what a change of gamma leaves of the first two rows is a sound program too.
    let source = "+++.>++++.".repeat(3) + &"<--.>-.".repeat(9);
    let (file, _) =
        crate::emit(&read("a.bf", source.as_str()).unwrap(), "brainloller", Canvas::Natural)
            .unwrap();
    let shifts: [fn([u8; 3]) -> [u8; 3]; 3] = [
        |colour| colour.map(|it| if it == 128 { 150 } else { it }),
        |colour| colour.map(|it| 20 + it / 5 * 4),
        |[red, green, blue]| [red.saturating_add(green / 3), green, blue.saturating_add(green / 4)],
    ];
    for shift in shifts {
        let mut image = decode(&file).into_rgb8();
        image.pixels_mut().for_each(|pixel| pixel.0 = shift(pixel.0));
        assert_eq!(commands(&read_as("brainloller", png(image.clone())).unwrap()), source);
        assert_eq!(recover(png(image), &source), "a shift of colours");
    }
}

#[test]
fn a_picture_is_found_in_a_window_with_other_colours() {
    let (image, program) = brainloller("in a viewer");
    let mut window =
        framed(&enlarged(&image, 9.3, FilterType::Nearest), [90, 60, 40, 30], [245; 3]);
    imageops::replace(&mut window, &RgbImage::from_pixel(400, 24, Rgb([20, 60, 220])), 0, 0);
    imageops::replace(&mut window, &RgbImage::from_pixel(16, 16, Rgb([255, 0, 0])), 8, 40);
    recover(png(window), &program);
}

#[test]
fn a_place_is_given_as_the_pixel_in_the_altered_file() {
    let (image, _) = brainloller("where am I");
    let turned = oriented(enlarged(&image, 4.0, FilterType::Nearest), 6);
    let module = read("a.png", png(framed(&turned, [5, 3, 1, 1], [255; 3]))).unwrap();
    let second = module.source().pixel(module.program().unwrap().origin(1));
    assert_eq!(second, Some(Pixel { x: 5 + turned.width() - 4, y: 3 + 4 }));
}

#[test]
fn a_part_of_a_damaged_program_is_not_passed_off_as_the_program() {
    let (image, program) = brainloller("the last rows of this have no loop in them");
    let yellow = image.pixels().position(|pixel| pixel.0 == [255, 255, 0]).unwrap() as u32;
    assert!(program.contains('['));
    for exif in 1..9 {
        let mut damaged = image.clone();
        damaged[(yellow % image.width(), yellow / image.width())] = Rgb([0; 3]);
        assert_eq!(refusal(read("a.png", png(oriented(damaged, exif)))), Code::DAMAGED_NOTE);
    }
}

#[test]
fn what_smoothing_spares_of_a_first_row_is_not_passed_off_as_the_program() {
    for source in [",[.,]", ">++++++++++++++++++++++++[<++>-]<+.+.+."] {
        let module = read("a.bf", source).unwrap();
        let (file, _) = crate::emit(&module, "brainloller", Canvas::Natural).unwrap();
        for factor in [1.1, 1.37, 1.5, 2.0, 2.5] {
            for filter in [FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3] {
                let smooth = enlarged(&decode(&file).into_rgb8(), factor, filter);
                let Ok(found) = read("a.png", png(smooth)) else { continue };
                assert_eq!(commands(&found), source, "{factor} {filter:?}");
            }
        }
    }
}

#[test]
fn the_help_says_what_was_tried() {
    let (image, _) = image_of("lost for good", "braincopter", "serpentine", Some("60x40"));
    for file in [jpeg(&image, 90), png(enlarged(&image, 1.5, FilterType::Triangle))] {
        let report = read("a", file).unwrap_err().report().to_string();
        assert!(
            ["[no-program]", "mirrored", "--from"].iter().all(|it| report.contains(it)),
            "{report}"
        );
    }
}

#[test]
fn a_path_that_prints_only_zeros_is_no_program() {
    let mut image = DynamicImage::from(noise(8, 8)).into_rgb8();
    // `+>..` and a turn out of the top.
    (0..).zip([2, 0, 4, 4, 9]).for_each(|(x, cell)| image[(x, 0)] = Rgb([0, 0, cell]));
    assert_eq!(refusal(read("a.png", png(image.clone()))), Code::NO_PROGRAM);
    image[(1, 0)] = Rgb([0, 0, 6]);
    assert_eq!(refusal(read("a.png", png(image))), Code::NO_PROGRAM);
}

/// Runs of equal commands let a coarser lattice fit, and there is no text to show which is right.
/// So a refusal will do, but another program will not.
#[test]
fn a_program_with_no_text_is_not_read_on_a_lattice_that_drops_commands() {
    let written = |program: &str, layout, size: &str| {
        let mut options = CompileOptions::from(Canvas::Sized(size.parse().unwrap()));
        options.layout = Layout::named(layout);
        let (backend, mut file) = (boustro::backend("brainloller").unwrap(), Vec::new());
        read_as("bf", program).unwrap().compile(backend, options, &mut file).unwrap();
        decode(&file).into_rgb8()
    };
    let sparse = ">>>>,+++[>+<-]>>>>----++<<,--.+.--->+++++<<>>>>>>>><>>>>+.>>";
    let small = "+>>++,+++>>>.<<<<+++.[<<<++++]---,++++-------++.+>-->>>+++++";
    for (program, image) in [
        (sparse, oriented(written(sparse, "wander", "60x40"), 2)),
        (small, enlarged(&written(small, "serpentine", "9x9"), 1.55, FilterType::Nearest)),
    ] {
        let found = read("altered", png(image)).map(|it| commands(&it));
        assert!(found.iter().all(|it| it == program), "{found:?}");
    }
}
