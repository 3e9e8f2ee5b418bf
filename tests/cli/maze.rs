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
    cuts      4 cut points (◆)

    █ ◆ · █
    █ ◆ █ █
    · ◆ █ ◆
    ");
}
