//! Work that needs only the top of a picture gives what it would with all of the picture.

use boustro::{
    Canvas, CompileOptions, Error, Input, Layout, Module, Picture, ReadOptions, Registry, Summary,
};
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};

use crate::pictures::{decode, encode, noise, spelled};
use crate::writing::{bf, read, write};

fn photo() -> RgbImage {
    let grain = noise(400, 1100);
    RgbImage::from_fn(400, 1100, |x, y| Rgb([0, 1, 2].map(|it| 90 + grain[(x, y)][it] % 24)))
}

fn note(length: usize) -> Module {
    read(&b"Twelve paces north of the well. ".repeat(40)[..length], Some("message")).unwrap()
}

fn hide(module: &Module, carrier: Picture, layout: &str) -> (Vec<u8>, Summary) {
    let (mut options, mut png) = (CompileOptions::from(Canvas::Carrier(carrier)), Vec::new());
    options.layout = Layout::named(layout);
    let summary = module.compile(boustro::backend("braincopter").unwrap(), options, &mut png);
    (png, summary.unwrap())
}

fn open(file: &[u8]) -> Picture {
    Picture::open(Input::from_bytes("carrier", file)).unwrap()
}

fn read_to_run(file: &[u8]) -> Result<Module, Error> {
    let mut options = ReadOptions::default();
    options.only_to_run = true;
    Registry::default().parse(Input::from_bytes("a.png", file), &options).and_then(Module::new)
}

fn map(module: &Module) -> Vec<u8> {
    let mut map = Vec::new();
    module.compile(boustro::backend("ascii").unwrap(), Canvas::Natural, &mut map).unwrap();
    map
}

#[test]
fn a_jpeg_that_streams_gives_the_image_of_one_that_is_held() {
    let jpeg = encode(photo(), ImageFormat::Jpeg);
    for length in [0, 20, 200, 1200] {
        let mut held = open(&jpeg);
        held.pixels().unwrap();
        let [streamed, held] = [open(&jpeg), held].map(|it| hide(&note(length), it, "wander").0);
        assert!(streamed == held, "{length}");
        assert_eq!(spelled(&decode(&streamed).into_rgba8()), bf(&note(length)));
    }
}

#[test]
fn a_jpeg_that_streams_is_scrubbed_to_its_last_row() {
    let old = write(("message", b"the code is 4821"), None, "serpentine", "brainloller");
    let cells = decode(&old.image).into_rgb8();
    let large =
        imageops::resize(&cells, 16 * cells.width(), 16 * cells.height(), FilterType::Nearest);
    let mut carrier = RgbImage::from_pixel(400, 1100, Rgb([255; 3]));
    imageops::replace(&mut carrier, &large, 64, 800);
    let (_, summary) = hide(&note(20), open(&encode(carrier, ImageFormat::Jpeg)), "wander");
    assert!(summary.scrubbed);
}

#[test]
fn only_a_note_that_is_to_be_run_is_read_from_the_top_rows() {
    let carrier = encode(photo(), ImageFormat::Png);
    for (length, layout) in [(0, "compact"), (20, "wander"), (200, "compact"), (200, "wander")] {
        let (png, _) = hide(&note(length), open(&carrier), layout);
        let top = &png[..png.len() / 2];
        let module = read_to_run(top).unwrap();
        assert_eq!(bf(&module), bf(&note(length)), "{length} {layout}");
        assert!(map(&module) == map(&read(&png, None).unwrap()), "{length} {layout}");
        assert!(read(top, None).unwrap_err().to_string().contains("cut off"));
    }
}

#[test]
fn any_other_program_needs_all_of_its_picture() {
    let carrier = encode(photo(), ImageFormat::Png);
    let program = read(b"++++++++[>++++++++<-]>+.+.+.", Some("bf")).unwrap();
    for (module, layout) in [(program, "compact"), (note(20), "serpentine")] {
        let (png, _) = hide(&module, open(&carrier), layout);
        let error = read_to_run(&png[..png.len() / 2]).unwrap_err();
        assert!(error.to_string().contains("cut off"), "{error}");
    }
}
