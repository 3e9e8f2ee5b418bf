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
}

#[test]
fn show_selects_what_every_drawing_shows_and_people_get_the_route_first() {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", LEVEL).write("plain.maze", LEVEL.replace(['S', 'E'], "."));
    let fills = [("cuts", "#f2a93b"), ("route", "#a9d6fa"), ("chokes", "#d92d2d")];
    let shown = |line: String| {
        let output = sandbox.run(&format!("compile {line}")).text();
        Vec::from_iter(fills.iter().filter(|it| output.contains(it.1)).map(|it| it.0))
    };
    for (show, _) in fills {
        for backend in ["svg", "json"] {
            assert_eq!(shown(format!("a.maze --emit {backend} --show {show}")), [show]);
        }
        let printed = sandbox.run(&format!("run a.maze --show {show}")).text();
        for (backend, marks) in [("ascii", "*o@"), ("unicode", "◆○●")] {
            let drawn =
                sandbox.run(&format!("compile a.maze --emit {backend} --show {show}")).text();
            let is_marked = |it| marks.contains(it) || (show == "route" && "SE".contains(it));
            let digit = |it: char| {
                if it == '\n' {
                    it
                } else if is_marked(it) {
                    '1'
                } else {
                    '0'
                }
            };
            assert_eq!(String::from_iter(drawn.replace(' ', "").chars().map(digit)), printed);
        }
    }
    assert_eq!(shown("a.maze --emit svg".into()), ["route"]);
    assert_eq!(shown("plain.maze --emit svg".into()), ["cuts"]);
    let page = |name| sandbox.run(&format!("compile {name}.maze --emit html")).text();
    assert!(
        page("a").contains(r#""kind":"route""#) && !page("a").contains(r#""kind":"cut point""#)
    );
    assert!(page("plain").contains("component 2"));
}

/// The ends and the length that `inspect` gives.
pub(crate) fn verdict(inspected: String) -> String {
    let lines = inspected
        .lines()
        .filter(|it| ["start ", "exit ", "route "].iter().any(|key| it.starts_with(key)));
    Vec::from_iter(lines.map(|it| it.split_whitespace().nth(1).unwrap())).join(" ")
}

#[test]
fn ends_are_found_by_their_usual_letters_or_by_any_that_is_named() {
    let lettered = "#########\n#     # B\n# ### # #\n# #     #\nA #######\n";
    for (maze, options, expected) in [
        (lettered, "", "0,4 8,1 15"),
        (lettered, " --walls #", "0,4 8,1 15"),
        (lettered, " --start B --end A", "8,1 0,4 15"),
        (lettered, " --start B", "8,1 0,4 15"),
        ("%%%%%%%\n%   %P%\n% %   %\n%.%%%%%\n%%%%%%%\n", " --start P --end .", "5,1 1,3 8"),
        ("#######\n#A.SBE#\n#######", "", "3,1 5,1 2"),
        ("#######\n#@.S.E#\n#######", " --start @", "1,1 5,1 4"),
        ("#####\n#🐭.🧀#\n#####", " --start 🐭 --end 🧀", "1,1 3,1 2"),
        ("0,0,0,0\n0,2,3,0\n0,0,0,0", " --start 2 --end 3", "1,1 2,1 1"),
        ("17,17,17,17\n17,2,3,17\n17,17,17,17", " --walls 17 --start 2 --end 3", "1,1 2,1 1"),
        ("+--+--+\n|A  B |\n+--+--+", "", "1,1 3,1 2"),
        ("+--+--+\n|x  . |\n+--+--+", " --start . --end x", "3,1 1,1 2"),
    ] {
        let outcome = Sandbox::new().pipe(&format!("inspect - --from maze{options}"), maze);
        assert_eq!(
            (outcome.stderr.clone(), verdict(outcome.text())),
            (String::new(), expected.into()),
            "{maze}"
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
    run("--start Q", LEVEL).fails(1, "`--start Q` marks no floor");
    run("--start #", LEVEL).fails(1, "`--start #` marks no floor");
    run("--end Red", LEVEL).fails(1, "`--end red` is a colour, but this maze is a text");
    run("--end -1,1", LEVEL).fails(2, "a cell is X,Y");
    run("--cell-size 0", LEVEL).fails(2, "from 1 up");
    assert!(run("--threshold 9", LEVEL).stderr.contains("`--threshold` is ignored"));
    assert!(Sandbox::new().run("run hello.bf --show route").stderr.contains("`--show` is ignored"));
}

#[test]
fn blank_paper_round_a_maze_is_no_way_through_it() {
    let maze =
        ["# #######", "#       #", "####### #", "#       #", "# #######", "#        ", "#########"]
            .join("\n");
    let lower = maze.replace("#        ", "#        E");
    let field =
        format!("S\n\n\n\n\n\n\n{lower}").replace("\n\n", "\n *\n").replace("\n\n", "\n *\n");
    for (drawing, expected) in [
        (maze.clone(), "1,0 8,5 24"),
        (format!(" S\n{lower}"), "1,0 9,6 26"),
        (maze.lines().map(|it| format!("   {it}\n")).collect(), "4,0 11,5 24"),
        // Floor that is written out is floor, and so is a field with a building in it.
        (
            format!(".S........\n{}", lower.replace(' ', ".").replace("#\n", "#.\n") + "."),
            "1,0 9,6 14",
        ),
        (field, "0,0 9,12 21"),
    ] {
        let inspected = Sandbox::new().pipe("inspect - --from maze", drawing.clone()).text();
        assert_eq!(verdict(inspected), expected, "\n{drawing}");
    }
}

#[test]
fn doors_side_by_side_in_a_margin_are_two() {
    let maze = [
        "  # # #####",
        "  #       #",
        "  # ##### #",
        "  # #     #",
        "  ####### #",
        "  #       #",
        "  #########",
    ];
    assert_eq!(
        verdict(Sandbox::new().pipe("inspect - --from maze", maze.join("\n")).text()),
        "3,0 5,0 4"
    );
}

#[test]
fn the_summary_of_a_picture_says_whether_the_maze_was_solved() {
    for (options, maze, outcome) in [
        ("", "#####\n#S.E#\n#####", ": a route of 2 steps\n"),
        ("", "#####\n#S#E#\n#####", ": no route\n"),
        ("", "#####\n#...#\n#####", ": 1 cut point; a route needs both ends, such as"),
        ("", "11111\n00001\n11101\n10001\n10111", ": 12 cut points; a route needs `--walls 1`"),
        ("--show cuts", "#####\n#S.E#\n#####", ": 1 cut point\n"),
    ] {
        let line = format!("compile - --from maze -o a.png {options}");
        let said = Sandbox::new().pipe(line.trim_end(), maze).stderr;
        assert!(said.contains(&format!("wrote a.png as picture{outcome}")), "{said}");
    }
}
