//! Files that do not say what they are. Each opens as what it is, or the user is told why not.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use crate::sandbox::{GREETING, HELLO, Sandbox};

const OK: &str = "++++++++[>++++++++++<-]>-.----.";
const PIKA: [&str; 8] = ["pipi", "pichu", "pi", "ka", "pikachu", "pikapi", "pika", "chu"];

fn spelt(program: &str, words: [&str; 8]) -> String {
    let words = program.chars().filter_map(|it| Some(words["><+-.,[]".find(it)?]));
    Vec::from_iter(words).join(" ")
}

/// Messages are wrapped.
fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace().filter(|it| *it != "│")).join(" ")
}

#[test]
fn a_text_is_read_by_its_content_under_any_name_and_from_a_pipe() {
    let sandbox = Sandbox::new();
    let emitted = |backend: &str| sandbox.run(&format!("compile hello.bf --emit {backend}")).text();
    for (language, text) in [
        ("bf", HELLO.into()),
        ("ook", emitted("ook")),
        ("ook", emitted("ook --ook-form short")),
        ("arrows", emitted("ascii")),
        ("arrows", emitted("unicode")),
        ("words", spelt(&emitted("bf"), PIKA)),
        ("flex", include_str!("../../examples/birthday.flex").into()),
        ("maze", include_str!("../../examples/rooms.maze").into()),
        ("maze", include_str!("../../examples/keep.maze").into()),
        ("maze", "0,1,0,0\n0,1,1,0\n0,0,1,0\n".into()),
    ] {
        let expected = sandbox.pipe(&format!("run - --from {language}"), &*text).text();
        for saved in [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))] {
            for name in ["a.txt", "a", "-"] {
                let outcome = sandbox
                    .write("a.txt", &saved)
                    .write("a", &saved)
                    .pipe(&format!("run {name} --deny-warnings"), &*saved);
                assert_eq!(outcome.text(), expected, "{language} in {name}");
            }
            assert!(
                sandbox.run("inspect a.txt").text().contains(&format!("language  {language}\n"))
            );
        }
    }
}

#[test]
fn a_name_gives_way_only_if_it_is_bf_and_the_text_is_clearly_not() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.write("a.bf", spelt(OK, PIKA)).run("run a.bf");
    outcome.fails(0, "read as words");
    assert_eq!(outcome.text(), "OK");
    assert_eq!(sandbox.write("a.bf", "Nothing yet").run("run a.bf").text(), "");
    sandbox.write("a.maze", HELLO).run("run a.maze").fails(1, "unknown-cell");
}

#[test]
fn a_text_with_no_program_is_refused_and_nothing_is_hidden() {
    let sandbox = Sandbox::new();
    for text in [
        "meet me at noon\n",
        "Dear Ann,\nwell - I came, I saw, I left. [sic]\n",
        "",
        ".... . .-.. .-.. --- / .-- --- .-. .-.. -..",
        include_str!("../../LICENSE-MIT"),
    ] {
        sandbox
            .write("letter", text)
            .run("compile letter --carrier photo.png")
            .fails(1, "`--message-file`");
        sandbox.pipe("run -", text).fails(1, "error[no-program]");
        assert!(!sandbox.path("letter.png").exists());
    }
}

#[test]
fn a_dialect_runs_decompiles_and_reports_the_option_that_gives_it() {
    let sandbox = Sandbox::new();
    let blub = sandbox.pipe("compile - --emit ook", OK).text().replace("Ook", "Blub");
    for text in [spelt(OK, PIKA), blub] {
        let outcome = sandbox.write("a", text).run("run a");
        let stderr = unwrapped(&outcome.stderr);
        assert_eq!(outcome.text(), "OK");
        assert_eq!(sandbox.run("decompile a").text().trim_end(), OK);
        let mapping = stderr.split('\'').nth(1).expect(&stderr);
        let mut command = sandbox.command("run a --words");
        let given = command.arg(mapping).output().unwrap();
        assert_eq!((&*given.stdout, &*given.stderr), (&b"OK"[..], &b""[..]));
    }
    let dump = sandbox
        .write("a", spelt(&format!("{OK}+[>+]"), PIKA))
        .run("run a --max-steps 9999 --format short");
    dump.fails(1, "a:1:");
}

#[test]
fn bytes_in_another_encoding_are_an_error_only_where_they_matter() {
    let sandbox = Sandbox::new();
    let utf16 = Vec::from_iter(format!("м о н {OK}").encode_utf16().flat_map(u16::to_le_bytes));
    sandbox.write("a.bf", utf16).run("decompile a.bf").fails(1, "UTF-16");
    let marked = Vec::from_iter(format!("\u{feff}{OK}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(sandbox.write("a.bf", &marked).run("run a.bf").text(), "OK");
    sandbox.write("a.bf", &marked[..marked.len() - 1]).run("run a.bf").fails(1, "wrong-encoding");
    let flex = sandbox
        .write("a.flex", b"faces \"Jos\xe9\" \"b\" \"c\"\n")
        .run("run a.flex --format short");
    flex.fails(1, "a.flex:1:11: error[wrong-encoding]");
    // In Shift JIS, the second bytes of these two katakana are brackets.
    let commented = b"++++++++[>++++++++<-]>+< \x83\x5b > \x83\x5d .";
    sandbox.write("a.bf", commented).run("run a.bf").fails(1, "half of a character");
    assert_eq!(
        sandbox.write("a.bf", [b"caf\xe9 ", OK.as_bytes()].concat()).run("run a.bf").text(),
        "OK"
    );
}

#[test]
fn inspect_shows_the_text_that_a_program_keeps_back() {
    let sandbox = Sandbox::new();
    let built =
        |after: &str| String::from_iter("key".bytes().map(|it| "+".repeat(it.into()) + after));
    for (program, place) in [
        (built("[-]"), "built and wiped"),
        (built(">"), "left on the tape"),
        (format!("+-[{}]", built(".>")), "in the loop at 1:3, which a run with no input skips"),
    ] {
        let shown = sandbox.write("a.bf", program).run("inspect a.bf").text();
        assert!(shown.contains(&format!("\"key\", {place}")), "{shown}");
        sandbox.run("run a.bf").fails(0, "`boustro inspect` shows that");
    }
    let waiting = sandbox.write("a.bf", built(">") + "+[]").run("inspect a.bf").text();
    assert!(waiting.contains("\"key\", left on the tape"), "{waiting}");
    assert!(!sandbox.run("inspect hello.bf").text().contains("unprinted"));
    assert_eq!(sandbox.run("run -e +>+").stderr, "");
}

#[test]
fn a_matrix_that_is_walled_in_by_ones_gets_no_verdict() {
    let sandbox = Sandbox::new();
    for (fourth, verdict) in [("1001001", "route     none"), ("1000001", "route     8 steps")] {
        let maze = format!("1111111\n0001001\n1101011\n{fourth}\n1111101\n");
        let doubted = sandbox.write("a.maze", maze).run("inspect a.maze");
        assert!(
            doubted.stderr.contains("[doubtful-maze]") && doubted.stderr.contains("`--walls 1`")
        );
        let shown = doubted.text();
        assert!(!shown.contains("steps") && !shown.contains("route     none"), "{shown}");
        sandbox.run("run a.maze --show route").fails(1, "`--walls 1`");
        assert!(sandbox.run("inspect a.maze --walls 1").text().contains(verdict));
        assert_eq!(sandbox.run("run a.maze").text(), sandbox.run("run a.maze --walls 0").text());
    }
}

#[test]
fn spaces_between_the_cells_of_any_drawing_get_a_warning() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.write("a", "w c w\nw c w\nw c w\n").run("run a --walls w");
    outcome.fails(0, "every second column is spaces");
}

#[test]
fn a_drawing_may_have_a_wall_character_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.lay", "%%%%%%%\n%   %P%\n% %   %\n%.%%%%%\n%%%%%%%\n");
    assert!(
        sandbox.run("inspect a.lay --start 5,1 --end 1,3").text().contains("route     8 steps")
    );
    assert!(sandbox.run("inspect a.lay").text().contains("language  maze"));
}

const MAZE: [&str; 7] =
    ["#.#######", "#.#.....#", "#.###.#.#", "#...#.#.#", "###.#.#.#", "#.....#.#", "#######.#"];

#[test]
fn a_maze_picture_is_known_in_either_polarity() {
    let sandbox = Sandbox::new();
    let expected = sandbox.pipe("run - --from maze", MAZE.join("\n")).text();
    for [wall, floor] in [[[0; 3], [255; 3]], [[230, 230, 255], [10, 10, 40]]] {
        // Thin walls, and a margin.
        let cell = |pixel: u32| {
            pixel.checked_sub(9).map(|it| (it / 14 * 2 + u32::from(it % 14 > 1)) as usize)
        };
        let is_wall = |x, y| Some(MAZE.get(cell(y)?)?.as_bytes().get(cell(x)?)? == &b'#');
        let picture = RgbImage::from_fn(80, 60, |x, y| {
            Rgb(if is_wall(x, y) == Some(true) { wall } else { floor })
        });
        picture.save(sandbox.path("a.png")).unwrap();
        assert_eq!(sandbox.run("run a.png --deny-warnings").text(), expected);
        assert_eq!(sandbox.run("run a.png --cell-size 14 --deny-warnings").text(), expected);
        assert_eq!(sandbox.run("run a.png --cell-size 1").text().lines().count(), 60);
        sandbox.run("compile a.png -o solved.svg").text();
        assert!(String::from_utf8_lossy(&sandbox.read("solved.svg")).contains("<image"));
    }
}

#[test]
fn a_picture_that_is_a_maze_both_ways_names_the_option_that_settles_it() {
    let sandbox = Sandbox::new();
    // A light maze with no door is also a dark one with one door, in a light margin.
    let rows = [
        "#########",
        "#...#...#",
        "#.#####.#",
        "#...#...#",
        "#.#.#.#.#",
        "#.#.#.#.#",
        "#.#####.#",
        "#.......#",
        "#########",
    ];
    let is_wall = |x: u32, y: u32| rows[y as usize / 8].as_bytes()[x as usize / 8] == b'#';
    RgbImage::from_fn(72, 72, |x, y| Rgb([if is_wall(x, y) { 255 } else { 0 }; 3]))
        .save(sandbox.path("a.png"))
        .unwrap();
    sandbox.run("run a.png").fails(1, "`--walls dark` or `--walls light`");
    assert_eq!(sandbox.run("run a.png --walls light").text().lines().count(), 9);
    assert_eq!(sandbox.run("run a.png --walls dark").text().lines().count(), 7);
}

#[test]
fn a_program_that_is_hidden_in_a_maze_picture_is_what_runs() {
    let sandbox = Sandbox::new();
    let is_wall = |x: u32, y: u32| MAZE[y as usize / 9].as_bytes()[x as usize / 9] == b'#';
    RgbImage::from_fn(81, 63, |x, y| Rgb([if is_wall(x, y) { 20 } else { 240 }; 3]))
        .save(sandbox.path("maze.png"))
        .unwrap();
    for layout in ["serpentine", "compact", "wander"] {
        sandbox
            .run(&format!("compile hello.bf --carrier maze.png --layout {layout} -o a.png"))
            .text();
        assert_eq!(sandbox.run("run a.png --deny-warnings").text(), GREETING);
        assert_eq!(sandbox.run("run a.png --from maze").text(), sandbox.run("run maze.png").text());
    }
}

#[test]
fn brainloller_is_read_from_a_browser_and_with_red_and_blue_exchanged() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --emit brainloller -o a.png").text();
    let small = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    // A browser blends in sixteen steps from one pixel to the next.
    let blended =
        imageops::resize(&small, 16 * small.width(), 16 * small.height(), FilterType::Triangle);
    let mut screen = RgbImage::from_pixel(1280, 800, Rgb([255; 3]));
    imageops::replace(
        &mut screen,
        &imageops::resize(&blended, 600, 600, FilterType::Nearest),
        40,
        40,
    );
    screen.save(sandbox.path("screen.png")).unwrap();
    assert_eq!(sandbox.run("run screen.png").text(), GREETING);

    sandbox.pipe("compile - --emit brainloller --size 31x1 --scale 4 -o a.png", OK).text();
    let mut exchanged = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    exchanged.pixels_mut().for_each(|pixel| pixel.0.reverse());
    exchanged.save(sandbox.path("a.png")).unwrap();
    let outcome = sandbox.run("run a.png");
    outcome.fails(0, "[recovered-image]");
    assert_eq!(outcome.text(), "OK");
}

#[test]
fn brainloller_is_read_with_cells_that_are_not_square() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --emit brainloller -o a.png").text();
    let small = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    for [wide, high] in [[2, 1], [1, 2], [2, 3], [2, 4], [3, 6], [10, 20], [6, 3]] {
        let (width, height) = (wide * small.width(), high * small.height());
        let stretched = imageops::resize(&small, width, height, FilterType::Nearest);
        stretched.save(sandbox.path("b.png")).unwrap();
        assert_eq!(sandbox.run("run b.png").text(), GREETING, "{wide}x{high}");
    }
}

#[test]
fn pale_and_grey_walls_show_on_a_transparent_ground() {
    let sandbox = Sandbox::new();
    let expected = sandbox.pipe("run - --from maze", MAZE.join("\n")).text();
    for shade in [0, 128, 238, 255] {
        let is_wall = |x: u32, y: u32| MAZE[y as usize / 9].as_bytes()[x as usize / 9] == b'#';
        let pixel = |x, y| if is_wall(x, y) { [shade, shade, shade, 255] } else { [0; 4] };
        let picture = image::RgbaImage::from_fn(81, 63, |x, y| pixel(x, y).into());
        picture.save(sandbox.path("a.png")).unwrap();
        assert_eq!(sandbox.run("run a.png --deny-warnings").text(), expected, "{shade}");
    }
}

#[test]
fn bf_is_known_when_strewn_through_prose_or_with_its_symbols_shuffled() {
    let sandbox = Sandbox::new();
    let program = sandbox.run("compile hello.bf --emit bf").text();
    let strewn =
        String::from_iter(program.char_indices().map(|(at, it)| format!("step {at} is{it} ")));
    let reversed = spelt(&program, ["<", ">", "-", "+", ",", ".", "]", "["]).replace(' ', "");
    for text in [strewn, reversed] {
        assert_eq!(sandbox.write("a", &text).run("run a").text(), GREETING, "{text}");
    }
}

#[test]
fn a_dialect_may_keep_most_of_bf_s_characters() {
    let sandbox = Sandbox::new();
    let program = sandbox.run("compile hello.bf --emit bf").text();
    for (words, separator) in [
        ([">", "<", "+", "-", ".", ",", "(", ")"], ""),
        ([">", "<", "-", "+", ".", ",", "[", "]"], ""),
        ([">", "<", "+", "-", "*", ",", "[", "]"], ""),
        ([".--", "--.", "..-", "-..", "-.-", ".-.", "---", "..."], " "),
    ] {
        let text = spelt(&program, words).replace(' ', separator);
        assert_eq!(sandbox.write("a", &text).run("run a").text(), GREETING, "{text}");
    }
}

#[test]
fn a_title_or_a_signature_that_spells_commands_is_skipped_with_a_warning() {
    let sandbox = Sandbox::new();
    let program = sandbox.run("compile hello.bf --emit bf").text();
    for text in
        [format!("Hint: not C++\n{program}"), format!("{}\nPikachu\n", spelt(&program, PIKA))]
    {
        let outcome = sandbox.write("a.txt", &text).run("run a.txt");
        outcome.fails(0, "doubtful-words");
        assert_eq!(outcome.text(), GREETING, "{text}");
    }
}

#[test]
fn a_shebang_is_no_title() {
    let sandbox = Sandbox::new();
    let program = sandbox.run("compile hello.bf --emit bf").text();
    let script = format!("#!/usr/bin/env -S boustro run\n{program}");
    let outcome = sandbox.write("a", script).run("run a");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.text(), GREETING);
}

#[test]
fn the_dots_of_a_log_and_the_bars_of_a_chart_are_no_program() {
    let sandbox = Sandbox::new();
    let bars = " a.c | 40 ++++++++++++++++++++-----\n b.c | 12 +++++++--\n".repeat(6);
    let log = format!("Making a key\n{}{}*\n", "....+..+......+".repeat(9), "+".repeat(60));
    for text in [bars, log] {
        sandbox.write("a", text).run("run a").fails(1, "error[no-program]");
    }
}

#[test]
fn a_short_run_ends_its_input_as_run_does() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", format!("{OK},."));
    assert_eq!(sandbox.run("run a.bf").text(), "OKK");
    assert!(sandbox.run("inspect a.bf hello.bf").text().contains("prints \"OKK\""));
    // Each `>` could be a `,` if that cleared its cell.
    let flat = String::from_iter("the key".bytes().map(|it| "+".repeat(it.into()) + ".>"));
    assert_eq!(sandbox.write("a", spelt(&flat, PIKA)).run("run a").text(), "the key");
}
