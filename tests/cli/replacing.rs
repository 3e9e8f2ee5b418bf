//! What an output may replace under a name that the user did not give.

use crate::sandbox::{GREETING, HELLO, Sandbox};

const FLEX: &str = include_str!("../../examples/birthday.flex");
const MAZE: &str = include_str!("../../examples/keep.maze");

#[track_caller]
fn is_refused(sandbox: &Sandbox, line: &str) {
    let before = sandbox.files();
    let outcome = sandbox.run(line);
    ["[would-overwrite]", "`-o`", "`--force`"].iter().for_each(|part| outcome.fails(1, part));
    assert!(sandbox.files() == before, "{line}");
}

/// Some file systems keep none, and a text there is never known as boustro's own.
fn keeps_attributes(_file: &std::path::Path) -> bool {
    #[cfg(target_os = "linux")]
    return rustix::fs::setxattr(_file, "user.test", b"", rustix::fs::XattrFlags::empty()).is_ok();
    #[cfg(not(target_os = "linux"))]
    true
}

#[test]
fn a_photo_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("photo.bf", HELLO).write("photo.maze", MAZE).write("photo.txt", "hi");
    for line in [
        "photo.bf",
        "photo.bf --carrier photo.jpg",
        "photo.bf --emit brainloller",
        "photo.bf --out-dir .",
        "photo.maze",
        "--message-file photo.txt",
    ] {
        is_refused(&sandbox, &format!("compile {line}"));
    }
    sandbox.run("compile photo.bf --force").text();
    assert_eq!(sandbox.run("run photo.png").text(), GREETING);
}

#[test]
fn a_program_in_another_picture_is_kept() {
    let sandbox = Sandbox::new();
    let other = image::open(sandbox.path("photo.png")).unwrap().fliph();
    other.save(sandbox.path("other.png")).unwrap();
    for options in ["", " --layout wander", " --emit brainloller --scale 2"] {
        sandbox.run(&format!("compile hello.bf --carrier photo.png --force{options}")).text();
        is_refused(&sandbox, "compile hello.bf");
        is_refused(&sandbox, "compile hello.bf --carrier other.png");
        sandbox.run("compile hello.bf --carrier photo.png").text();
    }
}

#[test]
fn editing_and_compiling_again_needs_no_flag() {
    let sandbox = Sandbox::new();
    let pictures = [
        "",
        " --size 90x60 --layout wander",
        " --emit brainloller --scale 3",
        " --emit picture --compression small",
        " --carrier photo.jpg --grow",
        " --carrier photo.jpg --grow",
        " --carrier photo.jpg --grow --emit brainloller",
        " --carrier photo.jpg --grow --layout compact",
    ];
    for (count, options) in [1, 2, 3, 4, 12, 11, 1, 2].into_iter().zip(pictures) {
        sandbox.write("a.bf", HELLO.repeat(count)).run(&format!("compile a.bf{options}")).text();
    }
}

#[test]
fn every_backend_replaces_its_own_output_and_nothing_else() {
    let sources = [("a.bf", HELLO), ("a.flex", FLEX), ("a.maze", MAZE)];
    for backend in boustro::Registry::default().backends() {
        let mut tried = 0;
        for (name, text) in sources {
            let (sandbox, output) = (Sandbox::new(), format!("out/a.{}", backend.suffix()));
            let line = format!("compile {name} --emit {} --out-dir out", backend.name());
            if sandbox.write(name, text).run(&line).stderr.contains("[not-applicable]") {
                continue;
            }
            if keeps_attributes(&sandbox.path(&output)) {
                sandbox.run(&line).text();
            }
            let own = sandbox.read(&output);
            let edited = match backend.medium() {
                boustro::Medium::Image => {
                    let mut image = image::load_from_memory(&own).unwrap().into_rgb8();
                    let (x, y) = (image.width() - 1, image.height() - 1);
                    image[(x, y)] = image::Rgb([200, 0, 200]);
                    image.save(sandbox.path(&output)).unwrap();
                    sandbox.read(&output)
                }
                _ => [&own[..], b"my own remark # here\n"].concat(),
            };
            for other in [edited, b"%PDF-1.7 by somebody\n".into()] {
                sandbox.write(&output, &other).run(&line).fails(1, "[would-overwrite]");
                assert!(sandbox.read(&output) == other, "{line}");
            }
            tried += 1;
        }
        assert!(tried > 0, "{}", backend.name());
    }
}

#[test]
fn somebodys_pdf_beside_the_source_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("card.flex", FLEX).write("card.pdf", "%PDF-1.7\n%%EOF\n");
    is_refused(&sandbox, "compile card.flex --emit pdf");
    sandbox.run("compile card.flex -o card.pdf").text();
    sandbox.run("compile card.flex --emit pdf").text();
}

#[test]
fn a_note_is_no_earlier_result_of_a_source() {
    let sandbox = Sandbox::new();
    sandbox.run("compile --message irreplaceable -o hello.png").text();
    is_refused(&sandbox, "compile hello.bf");
}

#[test]
fn a_signature_or_a_scrub_does_not_hide_whose_result_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", ",.").write("b.bf", HELLO);
    sandbox
        .run("compile --message secret --emit brainloller --carrier photo.png -o old.png")
        .text();
    for line in ["a.bf --emit brainloller --layout wander --size 40x30", "b.bf --carrier old.png"] {
        (0..2).for_each(|_| drop(sandbox.run(&format!("compile {line}")).text()));
    }
}

#[test]
fn what_is_written_by_hand_in_a_backends_form_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --emit ir --out-dir out").text();
    let edited = [sandbox.read("out/hello.ir"), b"the key is 42\n".into()].concat();
    for (backend, suffix, text) in [
        ("ir", "ir", &edited[..]),
        ("bf", "bf", b",[.,]\n"),
        ("ook", "ook", b"Ook. Ook!\n"),
        ("ascii", "txt", b"# # #\n# . #\n"),
    ] {
        let output = format!("out/hello.{suffix}");
        let line = format!("compile hello.bf --emit {backend} --out-dir out");
        sandbox.write(&output, text).run(&line).fails(1, "[would-overwrite]");
        assert_eq!(sandbox.read(&output), text);
    }
}
