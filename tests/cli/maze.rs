//! The maze language, through every command.

use crate::sandbox::Sandbox;

const MAZE: &str = "0110\n0100\n1101\n";
const CUTS: &str = "0100\n0100\n0101\n";

#[test]
fn run_prints_the_cut_points_of_every_form() {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", MAZE).write("a.txt", "X  X\nX XX\n  X \n");
    sandbox.write("a.CSV", "\u{feff}0;1;1;0;\r\n0;1.0;0;0;\r\n\"1\";1;0;1;\r\n;;;;\r\n");
    let cell = |x: u32, y: u32| MAZE.as_bytes()[(5 * y + x) as usize] - b'0';
    let picture = image::GrayImage::from_fn(4, 3, |x, y| [40 + 170 * cell(x, y)].into());
    picture.save(sandbox.path("a.png")).unwrap();
    sandbox.write("picture.maze", sandbox.read("a.png"));
    for line in
        ["a.maze", "a.CSV", "a.txt --from maze --walls X", "a.png --from maze", "picture.maze"]
    {
        let outcome = sandbox.run(&format!("run {line}"));
        assert_eq!(
            (outcome.stderr.clone(), outcome.text()),
            (String::new(), CUTS.into()),
            "{line}"
        );
    }
}

#[test]
fn inspect_counts_and_marks() {
    insta::assert_snapshot!(Sandbox::new().pipe("inspect - --from maze", MAZE).text(), @r"
    file      <stdin>
    language  maze
    size      4x3
    floor     6 of 12 cells, in 2 components
    sizes     5 (·), 1 (2)
    cuts      4 cut points (◆)
    route     needs both ends, such as --start 1,0 --end 3,2
    legend    · floor   █ wall   ◆ cut point

               x 0
    y   source   0 1 2 3
    0   1:1-1:4  █ ◆ · █
    1   2:1-2:4  █ ◆ █ █
    2   3:1-3:4  · ◆ █ ◆
    ");
}

/// A room with two ways round its pillar, a corridor, and a cellar that has no way in.
const LEVEL: &str = "#########\n#S..#...#\n#.#.#####\n#......E#\n#.#######\n#########\n";

#[test]
fn run_shows_the_route_or_its_chokes() {
    let run = |options| Sandbox::new().pipe(&format!("run - --from maze {options}"), LEVEL).text();
    let ones = |options| run(options).replace("000000000\n", "");
    assert_eq!(ones("--show route --start 3,1"), "000100000\n000100000\n000111110\n");
    assert_eq!(ones("--show ROUTE --end 1,4"), "010000000\n".repeat(4));
    assert_eq!(ones("--show chokes"), "000111100\n");
    assert_eq!(run("--show cuts"), run("--format short"));
}

#[test]
fn inspect_shows_what_the_stable_outputs_leave_out() {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", LEVEL).write("plain.maze", LEVEL.replace(['S', 'E'], "."));
    insta::assert_snapshot!(sandbox.run("inspect a.maze").text());
    for backend in ["ascii", "unicode", "json"] {
        let [marked, plain] = ["a", "plain"]
            .map(|it| sandbox.run(&format!("compile {it}.maze --emit {backend}")).text());
        assert_eq!(marked, plain.replace("plain.maze", "a.maze"));
    }
    for backend in ["svg", "html"] {
        let output = sandbox.run(&format!("compile a.maze --emit {backend}")).text();
        assert!(
            ["start", "exit", "route, choke", "component 2"].iter().all(|it| output.contains(it)),
            "{backend}"
        );
    }
}

#[test]
fn ends_that_are_not_connected_are_a_warning_until_a_route_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", "#####\n#S#E#\n#####\n").write("b.maze", "+ +-+\n| | |\n+-+ +\n");
    for (name, place) in [("a.maze", "2:2"), ("b.maze", "1:2")] {
        let found = sandbox.run(&format!("check {name} --format short")).text();
        assert!(found.starts_with(&format!("{name}:{place}: warning[no-route]")), "{found}");
        assert_eq!(sandbox.run(&format!("run {name}")).stderr, "");
        for line in ["run --show route", "run --show chokes", "check --show route"] {
            let outcome = sandbox.run(&format!("{line} {name}"));
            outcome.fails(1, "error[no-route]");
            assert!(!outcome.stdout.contains(&b'1'));
        }
    }
}

#[test]
fn an_end_that_is_missing_or_misplaced_is_named() {
    let run = |options, maze| Sandbox::new().pipe(&format!("run - {options}"), maze);
    run("--show route", "###\n#.#\n###").fails(1, "no start and no exit");
    run("--show chokes", "###\n#S#\n###").fails(1, "has no exit");
    let closed = "11111\n10101\n10001\n11111";
    for (options, inverted) in [
        ("--show route", "11111\n00101\n10100\n11111"),
        ("--show route", closed),
        ("--start 1,1", closed),
    ] {
        let found = Vec::from_iter(run(options, inverted).stderr.split_whitespace()).join(" ");
        assert!(found.contains("`--walls 1`") && !found.contains("--start 0,0"), "{found}");
    }
    run("--start 0,0", LEVEL).fails(1, "`--start 0,0` is a wall");
    run("--end 9,1", LEVEL).fails(1, "`--end 9,1` is outside the maze");
    run("--end -1,1", LEVEL).fails(2, "a cell is X,Y");
    run("--cell-size 0", LEVEL).fails(2, "from 1 up");
    assert!(run("--threshold 9", LEVEL).stderr.contains("`--threshold` is ignored"));
    assert!(Sandbox::new().run("run hello.bf --show route").stderr.contains("`--show` is ignored"));
}
