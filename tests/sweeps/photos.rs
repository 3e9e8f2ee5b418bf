//! Pieces of ordinary photos, which hold nothing.

use std::path::PathBuf;
use std::{env, fs, io};

use boustro::{Canvas, Input, Language, Module, Picture};
use image::imageops::{self, FilterType};

use crate::alter::Altered;
use crate::{Random, read};

fn paths() -> Vec<PathBuf> {
    let folder = fs::read_dir(env::var_os("BOUSTRO_PHOTOS").expect("BOUSTRO_PHOTOS")).unwrap();
    let mut paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

#[test]
#[ignore = "needs a folder of photos in BOUSTRO_PHOTOS"]
fn no_photo_is_taken_for_a_cropped_note() {
    let note = Language::named("message").unwrap();
    let note = note.parse(Input::from_bytes("note", "hi"), &Default::default()).unwrap();
    let (note, backend) = (Module::new(note).unwrap(), boustro::backend("braincopter").unwrap());
    for path in paths() {
        let photo = image::open(&path).unwrap();
        let smooth = photo.thumbnail(500, 500).resize(2000, 2000, FilterType::CatmullRom);
        for image in [photo.grayscale(), smooth, photo] {
            let it = Altered { image: image.into_rgb8(), history: Vec::new() };
            let file = Input::from_bytes("photo", it.saved(None, String::new()).file);
            let carrier = Canvas::Carrier(Picture::open(file).unwrap());
            assert!(!note.compile(backend, carrier, io::sink()).unwrap().scrubbed, "{path:?}");
        }
    }
}

#[test]
#[ignore = "needs a folder of photos in BOUSTRO_PHOTOS"]
fn hardly_any_crop_of_a_photo_passes_as_a_program_or_a_maze() {
    let paths = paths();
    let (mut random, mut passed, crops) = (Random::new(0), 0, 500 * paths.len());
    for path in paths {
        let photo = image::open(&path).unwrap().into_rgb8();
        for _ in 0..500 {
            let [width, height] = [(); 2].map(|()| random.whole(16..300));
            let (x, y) =
                (random.whole(0..photo.width() - width), random.whole(0..photo.height() - height));
            let image = imageops::crop_imm(&photo, x, y, width, height).to_image();
            let file = Altered { image, history: Vec::new() }.saved(None, String::new()).file;
            if let Ok(module) = read(&file) {
                println!(
                    "{}: {width}x{height}+{x}+{y} of {}",
                    module.language.name,
                    path.display()
                );
                passed += 1;
            }
        }
    }
    println!("photos: of {crops}, {passed} passed");
    assert!(crops > 0 && 500 * passed <= crops);
}
