//! `--layout`, and `inspect` with the original of an image.

use image::RgbImage;

use crate::sandbox::{GREETING, Sandbox};

#[test]
fn every_layout_runs_and_draws_the_path_that_it_hides() {
    let sandbox = Sandbox::new();
    for layout in boustro::Registry::default().layouts().iter().map(|it| it.name) {
        let compile = format!("compile hello.bf --carrier photo.jpg --layout {layout}");
        sandbox.run(&format!("{compile} -o secret.png")).text();
        assert_eq!(sandbox.run("run secret.png").text(), GREETING);
        let planned = sandbox.run(&format!("{compile} --emit unicode")).text();
        assert_eq!(sandbox.run("compile secret.png --emit unicode").text(), planned);
    }
    sandbox.run("compile hello.bf --layout spiral").fails(2, "serpentine, compact, wander");
}

#[test]
fn compact_leaves_at_the_end_of_its_last_row() {
    let map = |program| {
        Sandbox::new().pipe("compile - --size 4x3 --layout compact --emit ascii", program).text()
    };
    assert_eq!(map("+-.,"), "+ - . ,\n_ _ _ _\n_ _ _ _\n");
    assert_eq!(map("+-.,>"), "+ - . v\nN > , {\n_ _ _ _\n");
}

#[test]
fn a_compact_image_with_nothing_to_print_is_not_doubted() {
    let sandbox = Sandbox::new();
    for program in ["", "+>", &"+>".repeat(50)] {
        sandbox
            .pipe("compile - --from bf --carrier photo.png --layout compact -o quiet.png", program)
            .text();
        assert_eq!(sandbox.run("run quiet.png").stderr, "");
    }
}

#[test]
fn one_long_run_in_a_compact_image_is_not_doubted() {
    let (sandbox, options) = (Sandbox::new(), "--emit brainloller --layout compact --size 100x30");
    sandbox.pipe(&format!("compile - {options} -o a.png"), "+".repeat(65) + ".").text();
    let outcome = sandbox.run("run a.png");
    assert_eq!((outcome.stdout.as_slice(), outcome.stderr.as_str()), (b"A".as_slice(), ""));
}

#[test]
fn an_image_takes_a_new_layout_when_one_is_named() {
    let sandbox = Sandbox::new();
    sandbox.pipe("compile - --size 9x9 -o wide.png", "+.").text();
    assert_eq!(sandbox.run("compile wide.png --layout compact --emit ascii").text(), "+ .\n");
}

#[test]
fn wander_finds_a_damaged_carrier_before_it_writes() {
    let sandbox = Sandbox::new();
    let photo = sandbox.read("photo.png");
    sandbox.write("cut.png", &photo[..photo.len() / 2]);
    let outcome = sandbox.run("compile hello.bf --carrier cut.png --layout wander -o -");
    outcome.fails(1, "damaged-image");
    assert_eq!(outcome.stdout, b"");
}

/// `image.png` holds `+.` and differs from `original.png` by (0, 0, 1) and by (2, 0, 1).
fn with_pair() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, pixels) in [("image.png", [0, 0, 2, 0, 0, 4]), ("original.png", [0, 0, 3, 2, 0, 5])]
    {
        RgbImage::from_raw(2, 1, pixels.into()).unwrap().save(sandbox.path(name)).unwrap();
    }
    sandbox
}

#[test]
fn inspect_compares_an_image_with_its_original() {
    let sandbox = with_pair();
    // The mean square is 6 / 6, so the PSNR is 20 log 255.
    let figures = "changed   2 of 2 pixels (100%)\n\
                   mean      2.0000 for each pixel, 2.000 for each command\n\
                   largest   3\n\
                   PSNR      48.13 dB\n";
    let named = sandbox.run("inspect image.png --carrier original.png");
    let piped = sandbox.pipe("inspect - --carrier original.png", sandbox.read("image.png"));
    for shown in [named.text(), piped.text()] {
        assert!(shown.contains(figures) && shown.ends_with("  + .\n"), "{shown}");
    }
    assert!(
        sandbox.run("inspect image.png --carrier image.png").text().contains("PSNR      infinite")
    );
}

#[test]
fn inspect_refuses_to_compare_pictures_of_different_sizes() {
    let sandbox = with_pair();
    sandbox
        .run("inspect image.png --carrier photo.png")
        .fails(1, "is 2x1 and the carrier is 40x30");
    let fitted = sandbox.run("inspect image.png --carrier photo.png --layout compact").text();
    assert!(fitted.contains("size      40x30") && !fitted.contains("PSNR"), "{fitted}");
}

#[test]
fn inspect_still_says_whether_source_fits_a_carrier() {
    let sandbox = with_pair();
    assert!(sandbox.run("inspect hello.bf --carrier photo.png").text().contains("% full)"));
    sandbox.run("inspect hello.bf --carrier original.png").fails(1, "does-not-fit");
}
