//! A carrier that held a note gives nothing of it away.

use boustro::Instruction;
use image::metadata::Orientation;
use image::{DynamicImage, Rgb, RgbImage, imageops};
use proptest::prelude::*;

use crate::pictures::{decode, noise};
use crate::seeded;
use crate::writing::{DIALECTS, LAYOUTS, bf, photos, read, write};

const OLD: &[u8] = b"The spare key is under the third flowerpot, and the alarm's code is 4821.";

fn cell(pixel: Rgb<u8>, dialect: &str) -> Option<usize> {
    match dialect {
        "braincopter" => Some(u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]) as usize % 11),
        // The eye takes a colour that is nearly one of the ten for that one.
        _ => Instruction::ALL[..10].iter().position(|&it| {
            let own = boustro::Dialect::Brainloller.colour([0; 3], it);
            (0..3).all(|c| own[c].abs_diff(pixel[c]) <= 16)
        }),
    }
}

fn oriented(image: RgbImage, exif: u8) -> RgbImage {
    let mut image = DynamicImage::from(image);
    image.apply_orientation(Orientation::from_exif(exif).unwrap());
    image.into()
}

/// The pixel of each command of an image.
fn commands(image: &[u8]) -> Vec<(u32, u32)> {
    let module = read(image, None).unwrap();
    let (program, source) = (module.program().unwrap(), module.source());
    let pixels = (0..program.ops().len()).map(|index| source.pixel(program.origin(index)).unwrap());
    pixels.map(|pixel| (pixel.x, pixel.y)).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_more_of_the_old_commands_are_left_than_by_chance(
        photo in photos(),
        ([old_layout, layout], [old_dialect, dialect]) in ([0..3usize, 0..3usize], [0..2usize, 0..2usize]),
        (exif, is_note) in (1..9u8, any::<bool>()),
    ) {
        let old = write(("message", OLD), Some(&photo), LAYOUTS[old_layout], DIALECTS[old_dialect]);
        let before = decode(&old.image).into_rgb8();
        let source = if is_note { ("message", &b"no"[..]) } else { ("bf", &b",[.,]"[..]) };
        let carrier = oriented(before.clone(), exif);
        let new = write(source, Some(&carrier), LAYOUTS[layout], DIALECTS[dialect]);
        prop_assert_eq!(bf(&read(&new.image, None).unwrap()), new.program);

        let after = oriented(decode(&new.image).into_rgb8(), [1, 2, 3, 4, 5, 8, 7, 6][usize::from(exif - 1)]);
        let places = commands(&old.image);
        let is_left = |&&at: &&(u32, u32)| cell(before[at], DIALECTS[old_dialect]) == cell(after[at], DIALECTS[old_dialect]);
        // A new note may take the very pixels of the old one's seal for its own.
        let left = places[100..].iter().filter(is_left).count();
        // BF in a serpentine overwrites Braincopter, with no search.
        let is_searched = is_note || layout > 0 || dialect > 0 || (old_dialect, old_layout) == (1, 0);
        prop_assert!(new.summary.scrubbed || !is_searched);
        prop_assert!(4 * left < places.len(), "{} of {}", left, places.len());
    }

    #[test]
    fn a_carrier_with_no_program_is_not_scrubbed(photo in photos()) {
        let written = write(("message", b"hi"), Some(&photo), "wander", "braincopter");
        prop_assert!(!written.summary.scrubbed);
    }
}

/// Each cell is a nudge of its own from the one colour, which would show through a second nudge.
#[test]
fn a_flat_carrier_does_not_show_what_was_nudged() {
    let flat = RgbImage::from_pixel(40, 30, Rgb([120, 130, 140]));
    let [first, second] = ["+-><", "><-+"].map(|secret| {
        let program = format!("++++++++[>++++++++<-]>.{}", secret.repeat(50));
        let old = write(("bf", program.as_bytes()), Some(&flat), "compact", "braincopter");
        let carrier = oriented(decode(&old.image).into_rgb8(), 3);
        write(("message", b""), Some(&carrier), "compact", "braincopter").image
    });
    assert!(first == second);
}

#[test]
fn a_grey_carrier_does_not_show_what_was_nudged() {
    let grey = RgbImage::from_fn(40, 30, |x, y| Rgb([(20 + (x * 37 + y * 91) % 200) as u8; 3]));
    let old = write(("message", OLD), Some(&grey), "wander", "braincopter");
    let before = decode(&old.image).into_rgb8();
    let after = decode(&write(("message", b""), Some(&before), "compact", "braincopter").image);
    // It is as if the old note had been any other.
    let other = write(("message", &[b'~'; 200]), Some(&grey), "serpentine", "braincopter");
    let carrier = decode(&other.image).into_rgb8();
    let blank = decode(&write(("message", b""), Some(&carrier), "compact", "braincopter").image);
    let (places, shared) = (commands(&old.image), commands(&other.image));
    let both: Vec<_> = places.iter().filter(|at| at.1 > 3 && shared.contains(at)).collect();
    let (after, blank) = (after.into_rgb8(), blank.into_rgb8());
    let same = both.iter().filter(|&&&at| after[at] == blank[at]).count();
    // Two nudges in eleven also lead from the next grey.
    assert!(both.len() > 20 && 10 * same >= 7 * both.len(), "{same} of {}", both.len());
}

#[test]
fn what_lies_beyond_the_damage_in_a_note_is_scrubbed_too() {
    let photo = RgbImage::from_fn(60, 40, |x, y| Rgb([(x * 4) as u8, (x * y) as u8, 100]));
    for layout in LAYOUTS {
        let old = write(("message", OLD), Some(&photo), layout, "braincopter");
        let (mut before, places) = (decode(&old.image).into_rgb8(), commands(&old.image));
        while cell(before[places[40]], "braincopter") != Some(9) {
            before[places[40]][2] += 1;
        }
        let new = write(("message", b""), Some(&before), "compact", "braincopter");
        let after = decode(&new.image).into_rgb8();
        let is_left = |&&at: &&_| cell(before[at], "braincopter") == cell(after[at], "braincopter");
        let left = places[100..].iter().filter(is_left).count();
        assert!(4 * left < places.len() - 100, "{layout}: {left} of {}", places.len());
    }
}

fn grain(width: u32, height: u32) -> RgbImage {
    let mut random = 1u32;
    RgbImage::from_fn(width, height, |_, _| {
        random = random.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        Rgb([24, 16, 8].map(|shift| 100 + (random >> shift) as u8 % 64))
    })
}

/// Hides `note`, crops the picture to `[left, top, right, bottom]`, and hides another note in that.
#[track_caller]
fn check_crop(
    note: &[u8],
    [layout, dialect]: [&str; 2],
    [left, top, right, bottom]: [u32; 4],
    exif: u8,
) {
    let old = write(("message", note), Some(&grain(200, 120)), layout, dialect);
    let whole = decode(&old.image).into_rgb8();
    let before = imageops::crop_imm(&whole, left, top, right - left, bottom - top).to_image();
    let carrier = oriented(before.clone(), exif);
    let new = write(("message", b""), Some(&carrier), "wander", "braincopter");
    let after = oriented(decode(&new.image).into_rgb8(), if exif == 6 { 8 } else { exif });
    let is_kept = |(x, y): &(u32, u32)| (left..right).contains(x) && (top..bottom).contains(y);
    let kept = commands(&old.image).into_iter().filter(is_kept);
    let kept = Vec::from_iter(kept.map(|(x, y)| (x - left, y - top)));
    let is_left = |&&at: &&_| cell(before[at], dialect) == cell(after[at], dialect);
    let same = kept.iter().filter(is_left).count();
    assert!(kept.len() > 40 && 4 * same < kept.len(), "{exif}: {same} of {}", kept.len());
}

#[test]
fn a_note_that_a_crop_has_cut_off_from_the_corner_is_scrubbed() {
    for exif in [1, 2, 6] {
        check_crop(&OLD.repeat(4), ["wander", "braincopter"], [3, 0, 200, 120], exif);
        // This has too little text to be known by, so only its last marks show it.
        check_crop(b"4821", ["wander", "braincopter"], [20, 0, 200, 120], exif);
    }
}

#[test]
fn the_middle_of_a_note_is_scrubbed_though_it_has_no_mark() {
    let of = |symbols: &[u8]| {
        Vec::from_iter(noise(150, 1).iter().map(|&it| symbols[usize::from(it) % symbols.len()]))
    };
    for exif in [1, 2, 3, 6] {
        // Dense data is packed, and not printed byte by byte.
        let bits = Vec::from_iter(of(b"01").into_iter().flat_map(|it| [it, b',']));
        for note in [OLD.repeat(4), noise(40, 1).into_raw(), of(b"0123456789"), of(b".- "), bits] {
            for dialect in DIALECTS {
                check_crop(&note, ["compact", dialect], [30, 2, 170, 4], exif);
            }
            check_crop(&note, ["wander", "braincopter"], [100, 0, 195, 60], exif);
        }
    }
}

#[test]
fn the_middle_of_a_banner_is_scrubbed() {
    let random = noise(200, 1).into_raw();
    let runs = b"# ".iter().cycle().zip(random).map(|(&it, n)| vec![it; 5 + usize::from(n % 4)]);
    let banner = runs.flatten().collect::<Vec<_>>();
    let old =
        decode(&write(("message", &banner), Some(&grain(900, 12)), "compact", "braincopter").image);
    for exif in [1, 2] {
        let carrier = oriented(old.crop_imm(30, 1, 840, 3).into_rgb8(), exif);
        assert!(write(("message", b""), Some(&carrier), "wander", "braincopter").summary.scrubbed);
    }
}

#[test]
fn an_enlarged_note_is_scrubbed_though_a_crop_has_cut_through_its_cells() {
    for (dialect, cut) in DIALECTS.into_iter().flat_map(|it| [(it, 33), (it, 34), (it, 39)]) {
        let old = write(("message", &OLD.repeat(8)), Some(&grain(150, 60)), "compact", dialect);
        let whole = decode(&old.image).resize_exact(1500, 600, imageops::FilterType::Nearest);
        let before = whole.crop_imm(cut, cut, 1400, 200).into_rgb8();
        let new = write(("message", b""), Some(&before), "wander", "braincopter");
        let after = decode(&new.image).into_rgb8();
        let middle =
            |(x, y): (u32, u32)| (10 * x + 5).checked_sub(cut).zip((10 * y + 5).checked_sub(cut));
        let kept = commands(&old.image).into_iter().filter_map(middle);
        let kept = Vec::from_iter(kept.filter(|at| at.0 < 1399 && at.1 < 200));
        let is_left = |&&at: &&_| cell(before[at], dialect) == cell(after[at], dialect);
        let same = kept.iter().filter(is_left).count();
        assert!(
            kept.len() > 1000 && 4 * same < kept.len(),
            "{dialect} {cut}: {same} of {}",
            kept.len()
        );
        // Different nudges within a cell would show the colour in their midst.
        let even = kept.iter().filter(|&&(x, y)| after[(x, y)] == after[(x + 1, y)]).count();
        assert!(10 * even > 9 * kept.len(), "{dialect} {cut}: {even} of {}", kept.len());
    }
}

/// Specks of `+` and `-` on a ground of `.` or `>` come in a note's order, and in endless variety.
#[test]
fn specks_are_not_taken_for_a_cropped_note() {
    let random = noise(200, 120);
    for ground in [0, 4] {
        let specks = RgbImage::from_fn(200, 120, |x, y| match (x, random[(x, y)][0] % 16) {
            // The path from the corner leaves at once.
            (0, _) => Rgb([0, 0, 9]),
            (_, speck @ (2 | 3)) => Rgb([0, 0, speck]),
            _ => Rgb([0, 0, ground]),
        });
        assert!(
            !write(("message", b"hi"), Some(&specks), "wander", "braincopter").summary.scrubbed
        );
    }
}
