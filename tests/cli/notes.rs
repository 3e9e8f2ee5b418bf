//! Notes: their check, their room, and the carriers that held them.

use image::{Rgb, RgbImage};

use crate::sandbox::Sandbox;

const NOTE: &str = "the-code-is-4821";

fn random_bytes(count: usize) -> Vec<u8> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(next(&7), next).map(|state| (state >> 56) as u8).take(count).collect()
}

/// With `a.png`, which holds the note, and `b.png`, which is that after `change`.
fn damaged(change: impl Fn(RgbImage) -> RgbImage) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("compile --message {NOTE} --size 20x14 -o a.png")).text();
    let image = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    change(image).save(sandbox.path("b.png")).unwrap();
    sandbox
}

/// Makes a NOP of one of the commands that print.
fn one_pixel(mut image: RgbImage) -> RgbImage {
    image[(9, 8)] = Rgb([0, 0, 10]);
    image
}

#[test]
fn only_a_run_is_content_with_the_top_of_a_picture() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("compile --message {NOTE} --size 400x800 --layout wander -o a.png"))
        .text();
    let whole = std::fs::read(sandbox.path("a.png")).unwrap();
    std::fs::write(sandbox.path("b.png"), &whole[..whole.len() / 2]).unwrap();
    assert_eq!(sandbox.run("run b.png").text(), NOTE);
    sandbox.run("check b.png").fails(1, "error[damaged-image]");
    sandbox.run("inspect a.png --at 790:50").text();
}

#[test]
fn a_damaged_note_is_refused_and_nothing_of_it_is_shown() {
    let cropped = |image| image::imageops::crop_imm(&image, 0, 0, 20, 10).to_image();
    for sandbox in [damaged(one_pixel), damaged(cropped)] {
        assert_eq!(sandbox.run("run a.png").text(), NOTE);
        for command in ["run", "check", "inspect", "decompile", "run --allow damaged-note"] {
            let outcome = sandbox.run(&format!("{command} b.png"));
            outcome.fails(1, "error[damaged-note]");
            assert_eq!(outcome.stdout, b"", "{command}");
        }
        let forced = sandbox.run("run b.png --from braincopter");
        forced.fails(0, "warning[damaged-note]");
        assert!(!forced.stdout.is_empty() && forced.stdout != NOTE.as_bytes());
        sandbox.run("compile b.png --from braincopter -o c.png").fails(1, "[unreadable-image]");
    }
}

#[test]
fn shrinking_keeps_the_check() {
    let sandbox = damaged(one_pixel);
    sandbox.run("decompile a.png -o a.bf").text();
    for source in [&format!("--message {NOTE}"), "a.png", "a.bf"] {
        sandbox.run(&format!("compile {source} --shrink -o c.png")).text();
        assert!(sandbox.run("inspect c.png").text().contains("content   note of 16 bytes"));
    }
}

#[test]
fn a_program_that_is_built_on_a_note_is_not_a_damaged_one() {
    let sandbox = Sandbox::new();
    let note = sandbox.run(&format!("compile --message {NOTE} --emit bf")).text();
    for before in ["", ">>", ",[-]>", "[+-[><[-]]]"] {
        sandbox.write("a.bf", format!("{before}{note}>>>>>>>>,."));
        sandbox.run("compile a.bf").fails(0, "edited note");
        assert_eq!(sandbox.run("run a.png --input !!").text(), format!("{NOTE}!"));
    }
}

#[test]
fn a_note_wanders_through_a_carrier_and_a_program_does_not() {
    let sandbox = Sandbox::new();
    let image = |line: &str| sandbox.run(&format!("compile {line} -o -")).stdout;
    for (source, layout) in [
        ("--message hi --carrier photo.png", "wander"),
        ("--message hi --size 40x30", "serpentine"),
        ("hello.bf --carrier photo.png", "serpentine"),
    ] {
        assert!(!image(source).is_empty());
        assert_eq!(image(source), image(&format!("{source} --layout {layout}")), "{source}");
    }
}

#[test]
fn a_short_note_changes_little_of_a_large_photo() {
    let sandbox = Sandbox::new();
    let grain = random_bytes(4099);
    let pixel = |x: u32, y: u32| {
        Rgb([0, 1, 2].map(|c| {
            (x / 16 + y / 12) as u8 / 2 + grain[(x + 977 * y + 31 * c) as usize % 4099] / 16
        }))
    };
    let photo = RgbImage::from_fn(2000, 1000, pixel);
    photo.save(sandbox.path("large.bmp")).unwrap();
    sandbox.write("note", &include_str!("../../LICENSE-MIT")[100..300]);
    sandbox.run("compile --message-file note --carrier large.bmp -o a.bmp").text();
    let hidden = image::open(sandbox.path("a.bmp")).unwrap().into_rgb8();
    let changed = photo.pixels().zip(hidden.pixels()).filter(|(old, new)| old != new).count();
    assert!((1..2000).contains(&changed), "{changed}");
}

#[test]
fn the_summary_says_that_a_carrier_was_scrubbed() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&format!("compile --message {NOTE} --carrier photo.png -o old.png"));
    assert!(!first.stderr.contains("scrubbed"), "{first:?}");
    let image = image::open(sandbox.path("old.png")).unwrap();
    for old in [image.rotate90(), image.flipv(), image] {
        old.save(sandbox.path("old.png")).unwrap();
        for message in ["", "no"] {
            let line = format!("compile --message={message} --carrier old.png -o new.png");
            sandbox.run(&line).fails(0, "was scrubbed from the carrier");
            let outcome = sandbox.run("run new.png");
            assert_eq!((outcome.stderr.clone(), outcome.text()), (String::new(), message.into()));
        }
    }
}

#[test]
fn a_file_comes_back_through_an_image() {
    let (sandbox, bytes) = (Sandbox::new(), random_bytes(3000));
    sandbox.write("secret.bin", &bytes).run("compile --message-file secret.bin").text();
    assert!(sandbox.run("decompile secret.png").text().len() <= 22_500);
    assert_eq!(sandbox.run("run secret.png -o found.bin").text(), "");
    assert_eq!(sandbox.read("found.bin"), bytes);
    assert!(sandbox.run("inspect secret.png photo.png").text().contains("note of 3,000 bytes"));

    sandbox.run("run secret.png -o secret.png").fails(1, "[would-overwrite]");
    sandbox.run("run -e +.< --tape strict -o found.bin").fails(1, "[tape-underflow]");
    assert_eq!(sandbox.read("found.bin"), bytes);
}

#[test]
fn a_note_that_does_not_fit_is_told_its_room_and_not_quoted() {
    let sandbox = Sandbox::new();
    for note in ["my secret word ".repeat(90).into_bytes(), random_bytes(3000)] {
        let line = "compile --message-file note --carrier photo.png -o a.png";
        let refusal = sandbox.write("note", &note).run(line);
        refusal.fails(1, "[does-not-fit]");
        assert!(!refusal.stderr.contains("secret") && !refusal.stderr.contains("╭"), "{refusal:?}");
        let room = refusal.stderr.split("about ").nth(1).unwrap().split(' ').next().unwrap();
        let room: usize = room.parse().unwrap();
        sandbox.write("note", &note[..room]).run(line).text();
        sandbox.write("note", &note[..room * 5 / 4]).run(line).fails(1, "[does-not-fit]");
    }
    let checked = sandbox.write("a", "my secret word").run("check a --from message --size 4x4");
    assert!(checked.status == 1 && !checked.stderr.contains("secret"), "{checked:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_note_is_refused_before_its_program_is_made() {
    let sandbox = Sandbox::new();
    sandbox.write("note", random_bytes(40_000_000));
    // The program alone would take 290 MB.
    let compile = "ulimit -v 280000; boustro compile --message-file note -o a.png";
    sandbox.shell(compile).fails(1, "[too-large]");
    sandbox.shell(&format!("{compile} --carrier photo.png")).fails(1, "[does-not-fit]");
}

#[test]
fn a_picture_with_no_program_is_an_error_until_it_is_vouched_for() {
    let sandbox = Sandbox::new();
    // `+>..` and a turn out of the top.
    sandbox.write(
        "slight.ppm",
        "P3 5 2 255 0 0 2 0 0 0 0 0 4 0 0 4 0 0 9".to_owned() + &" 1".repeat(15),
    );
    for picture in ["photo.png", "photo.jpg", "slight.ppm"] {
        let outcome = sandbox.run(&format!("run {picture}"));
        outcome.fails(1, "error[no-program]");
        assert!(outcome.stdout.is_empty() && outcome.stderr.contains("--from"), "{outcome:?}");
    }
    let vouched = sandbox.run("run slight.ppm --from braincopter");
    assert_eq!((vouched.stderr.clone(), vouched.text()), (String::new(), "\0\0".into()));
}

#[test]
fn a_note_that_is_moved_to_a_small_picture_is_not_quoted() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("compile --message {NOTE} -o a.png")).text();
    let outcome = sandbox.run("compile a.png --size 14x14 -o b.png");
    outcome.fails(1, "bytes of it");
    assert!(!outcome.stderr.contains("+ +"), "{outcome:?}");
}
