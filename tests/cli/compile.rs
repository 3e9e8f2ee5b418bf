//! `compile` and `decompile`.

use crate::sandbox::{GREETING, HELLO, Sandbox};

#[test]
fn a_program_hidden_in_a_photo_runs() {
    let sandbox = Sandbox::new();
    for carrier in ["photo.png", "photo.jpg"] {
        assert_eq!(
            sandbox.run(&format!("compile hello.bf --carrier {carrier} -o secret.png")).text(),
            ""
        );
        let run = sandbox.run("run secret.png");
        assert_eq!(run.stderr, "");
        assert_eq!(run.text(), GREETING);
    }
}

#[test]
fn the_summary_is_one_line() {
    let sandbox = Sandbox::new();
    // Black holds `>`. From there `<` and `+` are 1 and 2 away, in blue.
    image::RgbImage::new(4, 1).save(sandbox.path("black.png")).unwrap();
    assert_eq!(
        sandbox.pipe("compile - --carrier black.png -o out.png", "><+>").stderr,
        "wrote out.png as braincopter: 4x1, 4 of 4 commands (100% full); 50.0% of pixels changed, mean change 0.75, largest 2\n"
    );
    assert_eq!(sandbox.pipe("compile - -o out.png --quiet", "+").stderr, "");
}

#[test]
fn the_map_comes_in_both_glyph_sets() {
    let map = |glyphs| {
        Sandbox::new().pipe(&format!("compile - --size 4x4 --emit {glyphs}"), "+[->.<],").text()
    };
    assert_eq!(map("unicode"), "+ [ - ↲\n↳ . > ↲\n↳ < ] ↲\nN N , ↲\n");
    assert_eq!(map("ascii"), "+ [ - v\nv . > {\n} < ] v\nN N , {\n");
}

#[test]
fn the_name_of_the_output_chooses_the_backend() {
    let sandbox = Sandbox::new();
    for (name, backend) in
        [("a.txt", "ascii"), ("a.ARROWS", "unicode"), ("a.b", "bf"), ("a.PNG", "braincopter")]
    {
        sandbox.run(&format!("compile hello.bf -o {name}")).text();
        assert_eq!(
            sandbox.read(name),
            sandbox.run(&format!("compile hello.bf --emit {backend} -o -")).stdout
        );
    }
}

#[test]
fn with_no_options_an_image_appears_beside_the_input() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("compile hello.bf").text(), "");
    assert_eq!(sandbox.run("run hello.png").text(), GREETING);
}

#[test]
fn images_go_through_pipes_and_are_known_by_content() {
    let sandbox = Sandbox::new();
    let image = sandbox.pipe("compile hello.bf --carrier - -o -", sandbox.read("photo.jpg")).stdout;
    assert_eq!(sandbox.pipe("run -", image.clone()).text(), GREETING);
    assert_eq!(sandbox.write("misnamed.bf", image).run("run misnamed.bf").text(), GREETING);
}

#[test]
fn decompile_gives_the_commands_and_an_image_can_change_carrier() {
    let sandbox = Sandbox::new();
    let commands: String =
        HELLO.chars().filter(|c| "><+-.,[]".contains(*c)).chain(['\n']).collect();
    sandbox.run("compile hello.bf").text();
    sandbox.run("compile hello.png --carrier photo.jpg -o moved.png").text();
    for image in ["hello.png", "moved.png"] {
        assert_eq!(sandbox.run(&format!("decompile {image}")).text(), commands);
    }
}

#[test]
fn a_wrong_command_line_exits_with_2_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let before = sandbox.files();
    for (line, cause) in [
        ("hello.bf -o photo.jpg --force", "would destroy the program"),
        ("hello.bf -o out.JPEG --emit braincopter", "would destroy the program"),
        ("hello.bf -o out.gif", "would destroy the program"),
        ("hello.bf -o out.avif", "would destroy the program"),
        ("hello.bf -o out.ico", "does not write `.ico`"),
        ("hello.bf --emit ascii -o photo.jpg", "is text, but `.jpg` names an image"),
        ("hello.bf -o .", "is a folder"),
        ("hello.bf -o out", "does not say what to write"),
        ("hello.bf --size 40x30 --carrier photo.png", "cannot be used with"),
        ("hello.bf --size 4000000000x4000000000", "250 megapixels"),
        ("hello.bf --emit morse", "possible values"),
        ("-", "needs a name"),
        ("- --carrier - -o out.png", "both come from standard input"),
    ] {
        sandbox.run(&format!("compile {line}")).fails(2, cause);
    }
    sandbox.run("inspect - --carrier -").fails(2, "the input and the carrier cannot both come");
    sandbox.run("decompile hello.bf -o photo.png").fails(2, "is text, but `.png` names an image");
    assert!(sandbox.files() == before);
}
