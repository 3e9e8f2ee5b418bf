//! What the user sees of decoders and of the threads that work on a picture.

use image::{Rgba, RgbaImage};

use crate::sandbox::{GREETING, Sandbox};

#[test]
fn a_decoder_that_panics_is_a_quiet_refusal() {
    // A TIFF of 16×17 pixels in three planes of two tiles. The tiff crate panics on the second plane.
    let (data, offsets, lengths) = (8, 8 + 256, 8 + 256 + 12);
    let mut tiff = [b"II*\0".as_slice(), &(lengths + 12u32).to_le_bytes(), &[0; 256]].concat();
    tiff.extend([[data; 6], [256u16; 6]].as_flattened().iter().flat_map(|it| it.to_le_bytes()));
    let single =
        [(256, 16), (257, 17), (258, 8), (262, 2), (277, 3), (284, 2), (322, 16), (323, 16)];
    let tags = single.map(|(tag, value)| (tag, 1, value));
    tiff.extend([10, 0]);
    for (tag, count, value) in tags.into_iter().chain([(324, 6, offsets), (325, 6, lengths)]) {
        // SHORTs, or the place where they are.
        tiff.extend([tag | 3 << 16, count, value].map(u32::to_le_bytes).concat());
    }
    tiff.extend([0; 4]);

    let outcome = Sandbox::new().pipe("check - --format short", tiff);
    let expected =
        "error[unsupported-image]: this kind of image cannot be read: the decoder fails on it";
    assert!(String::from_utf8_lossy(&outcome.stdout).contains(expected), "{outcome:?}");
    assert_eq!((outcome.status, outcome.stderr.as_str()), (1, ""));
}

#[test]
fn a_format_that_loses_the_colour_space_gets_a_note() {
    let (sandbox, mut file) = (Sandbox::new(), Vec::new());
    let mut writer = png::Encoder::new(&mut file, 40, 30).write_header().unwrap();
    writer.write_chunk(png::chunk::cICP, &[12, 13, 0, 1]).unwrap();
    writer.write_image_data(&[0; 1200]).and_then(|()| writer.finish()).unwrap();
    sandbox.write("wide-gamut.png", file);
    for (output, is_lost) in [("a.png", false), ("a.webp", true)] {
        let outcome =
            sandbox.run(&format!("compile hello.bf --carrier wide-gamut.png -o {output}"));
        assert_eq!(outcome.stderr.contains("colour profile; PNG can"), is_lost, "{outcome:?}");
    }
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn with_no_thread_to_be_had_the_results_are_the_same() {
    let sandbox = Sandbox::new();
    let without_threads = |line| {
        let mut command = sandbox.command(line);
        // No system has room for such a stack.
        command.env("RUST_MIN_STACK", (1u64 << 60).to_string());
        crate::sandbox::Outcome::of(command, Vec::new()).text()
    };
    sandbox.write("other.bf", "+.").run("compile hello.bf --size 900x700 -o usual.png").text();
    without_threads("compile hello.bf --size 900x700");
    without_threads("compile other.bf hello.bf --size 900x700 --out-dir out");
    for image in ["hello.png", "out/hello.png"] {
        assert!(sandbox.read(image) == sandbox.read("usual.png"), "{image}");
    }
    assert_eq!(without_threads("run usual.png"), GREETING);

    // A file this large is synced as it is written, if it replaces another.
    sandbox.run("compile hello.bf --size 900x700 -o new.bmp").text();
    sandbox.write("a.bmp", "old").run("compile hello.bf --size 900x700 -o a.bmp").text();
    sandbox.write("b.bmp", "old");
    without_threads("compile hello.bf --size 900x700 -o b.bmp");
    assert!(["a.bmp", "b.bmp"].iter().all(|it| sandbox.read(it) == sandbox.read("new.bmp")));

    // The path crosses the picture in many bands.
    sandbox.write("long.bf", "+>-.<,".repeat(1000));
    sandbox.run("compile long.bf --size 300x500 --layout wander -o usual.png").text();
    without_threads("compile long.bf --size 300x500 --layout wander");
    assert!(sandbox.read("long.png") == sandbox.read("usual.png"));
}

#[test]
fn a_path_under_transparent_pixels_gets_a_warning() {
    let sandbox = Sandbox::new();
    // A logo that fills the top half, on a transparent ground.
    let alpha = |y| if y < 20 { 255 } else { 0 };
    let logo = RgbaImage::from_fn(60, 40, |_, y| Rgba([90, 60, 30, alpha(y)]));
    logo.save(sandbox.path("logo.png")).unwrap();
    for dialect in ["braincopter", "brainloller", "brainloller --scale 3"] {
        for (layout, is_under) in [("serpentine", true), ("compact", false)] {
            let options = format!("--carrier logo.png --emit {dialect} --layout {layout}");
            let outcome = sandbox.run(&format!("compile hello.bf {options} -o a.png"));
            assert_eq!(outcome.stderr.contains("[transparent-pixels]"), is_under, "{outcome:?}");
            assert_eq!(sandbox.run("run a.png").text(), GREETING);
        }
    }
}
