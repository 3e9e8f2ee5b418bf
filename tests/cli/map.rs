//! The map of `inspect`, and how it is tied to the source.

use serde_json::Value;

use crate::sandbox::{HELLO, Outcome, Sandbox};

/// The value of a line of the summary.
fn fact<'t>(shown: &'t str, name: &str) -> &'t str {
    shown.lines().find_map(|line| line.strip_prefix(&format!("{name:10}"))).expect(shown)
}

/// The marked cell of a map, as its ruler and its row's number give it, and its glyph.
fn marked(shown: &str) -> (String, String) {
    let lines: Vec<Vec<char>> =
        shown.rsplit("\n\n").next().unwrap().lines().map(|it| it.chars().collect()).collect();
    let row = lines.iter().find(|line| line.contains(&'►')).unwrap();
    let column = row.iter().position(|&it| it == '►').unwrap() + 1;
    let label = (0..=column)
        .rfind(|&at| lines[0].get(at).is_some_and(char::is_ascii_digit) && lines[0][at - 1] == ' ')
        .unwrap();
    let number = |line: &[char]| {
        String::from_iter(line).split_whitespace().next().unwrap().parse::<usize>().unwrap()
    };
    let x = number(&lines[0][label..]) + (column - label) / 2;
    assert_eq!(lines[1][column].to_digit(10), Some(x as u32 % 10));
    (format!("{x},{}", number(row)), row[column].into())
}

#[test]
fn at_and_cell_agree_with_the_json_of_every_layout() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", HELLO.replace('\n', " é\r\n"));
    for options in [
        "",
        " --size 70x9",
        " --size 9x40 --layout compact",
        " --carrier photo.png --layout wander",
    ] {
        let json = sandbox.run(&format!("compile a.bf --emit json -o -{options}")).text();
        let json: Value = serde_json::from_str(&json).unwrap();
        let rows = json["rows"].as_array().unwrap().iter().enumerate();
        let runs = rows.flat_map(|(y, row)| {
            row["origins"].as_array().unwrap().iter().map(move |it| (y, row, it))
        });
        for (y, row, run) in runs.step_by(3) {
            let (cell, at) =
                (format!("{},{y}", run["x"]), format!("{}:{}", run["line"], run["column"]));
            let look = row["cells"][run["x"].as_u64().unwrap() as usize].as_u64().unwrap();
            let shown = sandbox.run(&format!("inspect a.bf --at {at}{options}")).text();
            assert_eq!(shown, sandbox.run(&format!("inspect a.bf --cell {cell}{options}")).text());
            assert_eq!((fact(&shown, "cell"), fact(&shown, "at")), (&*cell, &*at));
            assert_eq!(
                marked(&shown),
                (cell, json["looks"][look as usize]["ascii"].as_str().unwrap().into())
            );
        }
    }
}

#[test]
fn every_language_and_an_image_has_both_ways() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ook", "Ook. Ook.\nOok! Ook.")
        .write("a.arrows", "+ v\n. {")
        .write("a.maze", "#.#\n#.#");
    sandbox.write("a.flex", r#"faces "a" "b" "c" "d" "e" "f""#);
    sandbox.run("compile hello.bf --emit brainloller --scale 3 -o a.png").text();
    for (file, at, cell) in [
        ("a.ook", "2:1", "1,0"),
        ("a.arrows", "2:3", "1,1"),
        ("a.arrows --layout serpentine", "2:1", "1,0"),
        ("a.maze", "2:2", "1,1"),
        ("a.maze --size 40x40", "1:1", "0,0"),
        ("a.flex", "1:12", "2,0"),
        ("a.png", "2:13", "12,1"),
        ("a.png --layout compact --size 99x9", "2:12", "12,0"),
    ] {
        assert_eq!(
            fact(&sandbox.run(&format!("inspect {file} --at {at}")).text(), "cell"),
            cell,
            "{file}"
        );
        assert_eq!(
            fact(&sandbox.run(&format!("inspect {file} --cell {cell}")).text(), "at"),
            at,
            "{file}"
        );
    }
    assert_eq!(fact(&sandbox.run("inspect a.png --cell 1,0").text(), "pixel"), "3,0: #00ff00");
}

#[test]
fn the_colours_are_those_of_the_carrier_and_of_the_image_that_compile_writes() {
    let sandbox = Sandbox::new();
    sandbox.run("compile --message old --carrier photo.png --grow -o used.png").text();
    sandbox.run("compile hello.bf --carrier used.png --layout wander -o new.png").text();
    let [before, after] =
        ["used.png", "new.png"].map(|it| image::open(sandbox.path(it)).unwrap().to_rgb8());
    let changed = before.enumerate_pixels().filter(|&(x, y, it)| it != after.get_pixel(x, y));
    let hex = |it: &image::Rgb<u8>| format!("#{:02x}{:02x}{:02x}", it[0], it[1], it[2]);
    let picked: Vec<_> = changed.step_by(25).collect();
    assert!(picked.len() > 3);
    for (x, y, old) in picked {
        let expected =
            format!("{x},{y}: {} before, {} after", hex(old), hex(after.get_pixel(x, y)));
        for input in ["hello.bf --layout wander", "new.png"] {
            let shown =
                sandbox.run(&format!("inspect {input} --carrier used.png --cell {x},{y}")).text();
            assert_eq!(fact(&shown, "pixel"), expected);
        }
    }
}

#[test]
fn a_place_with_no_command_or_no_source_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", "go +[-]\nend");
    let shown = |option: &str| sandbox.run(&format!("inspect a.bf --size 3x5 {option}"));
    assert_eq!(fact(&shown("--at 1").text(), "at"), "1:4, since 1:1 has no cell");
    assert!(fact(&shown("--at 1:5").text(), "holds").ends_with("its partner is cell 1,2, at 1:7"));
    assert_eq!(
        fact(&shown("--cell 2,0").text(), "holds"),
        "a turn, from which the path heads south"
    );
    shown("--at 2:1").fails(2, "nothing at 2:1 or after it has a cell");
    shown("--at 1:99").fails(2, "that line ends at 1:8");
    shown("--at 3:1").fails(2, "it ends at 2:4");
    shown("--at 0:1").fails(2, "counted from 1");
    shown("--cell 3,0").fails(2, "outside the 3x5 grid");
}

#[test]
fn a_wide_grid_shows_the_whole_program_in_order_and_idle_rows_fold() {
    let sandbox = Sandbox::new();
    let program = "+>+[-<.]".repeat(120);
    for size in ["4000x3000", "500x400", "40x3000"] {
        let shown =
            sandbox.write("a.bf", &program).run(&format!("inspect a.bf --size {size}")).text();
        let commands = shown.lines().filter(|line| line.contains(" 1:")).flat_map(|line| {
            let mut cells: Vec<_> = line
                .rsplit(':')
                .next()
                .unwrap()
                .matches(['+', '-', '<', '>', '[', ']', '.'])
                .collect();
            if line.contains('←') {
                cells.reverse();
            }
            cells
        });
        assert_eq!(commands.collect::<String>(), program, "{shown}");
        assert!(
            shown.lines().count() < 55 && shown.lines().all(|it| it.chars().count() <= 100),
            "{shown}"
        );
    }
    let long =
        sandbox.write("a.bf", program.repeat(99)).run("inspect a.bf --size 4000x3000").text();
    assert!(fact(&long, "showing").starts_with("the start of the program"));
}

#[test]
fn a_wandering_path_is_a_line() {
    insta::assert_snapshot!(
        Sandbox::new().run("inspect hello.bf --carrier photo.png --layout wander").text()
    );
}

#[test]
fn a_region_is_clipped_to_the_grid() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --carrier photo.png -o secret.png").text();
    let shown = sandbox.run("inspect secret.png --region 37,28,9x9").text();
    assert!(
        fact(&shown, "showing").starts_with("37,28,3x2 ") && shown.ends_with(" ═════╝\n"),
        "{shown}"
    );
    sandbox.run("inspect secret.png --region 40,0").fails(2, "outside the 40x30 grid");
    sandbox.run("inspect secret.png --region 4").fails(2, "a region is X,Y");
}

#[test]
fn in_colour_a_bracket_has_its_partners_colour_and_not_its_neighbours() {
    let mut command = Sandbox::new().command("inspect - --size 20x1");
    command.current_dir(".").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let shown = Outcome::of(command, "+[[[-]]>[-]]".into()).text();
    assert!(fact(&shown, "legend").ends_with("loops, by depth"));
    let pieces = shown.lines().last().unwrap().split("\x1b[").filter_map(|it| it.split_once('m'));
    let styles: Vec<_> =
        pieces.filter(|(_, text)| ["[", "]"].contains(text)).map(|it| it.0).collect();
    let (a, b, c) = (styles[0], styles[1], styles[2]);
    assert!(styles == [a, b, c, c, b, b, b, a] && a != b && b != c && a != c, "{styles:?}");
}
