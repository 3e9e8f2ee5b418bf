//! `inspect`

use crate::sandbox::Sandbox;

#[test]
fn it_shows_a_summary_and_the_map() {
    insta::assert_snapshot!(Sandbox::new().pipe("inspect - --size 4x3", "+[->.<]").text(), @r"
    file      <stdin>
    language  bf
    size      4x3
    capacity  8 commands
    commands  7 (87.5% full)
    input     reads no input
    legend    ═ ║ NOP   ╗ ╝ ╚ ╔ turn

               x 0
    y   source   0 1 2 3
    0 → 1:1-1:3  + [ -═╗
    1 ← 1:4-1:5  ╔═. >═╝
    2 → 1:6-1:7  ╚═< ]══
    ");
}

#[test]
fn only_a_comma_that_can_run_reads_input() {
    for (program, expected) in [("+[>,<-]", "reads input"), ("[a, b]+[-][c, d]", "reads no input")]
    {
        let shown = Sandbox::new().pipe("inspect -", program).text();
        assert!(shown.contains(&format!("\ninput     {expected}\n")), "{shown}");
    }
}

#[test]
#[cfg(unix)]
fn a_folder_gets_a_line_for_each_file() {
    let sandbox = Sandbox::new();
    sandbox.write("猫.ook", ".!!.").write("a.maze", "#.#").write("notes.md", "Hello.");
    sandbox.write("twice.arrows", "N + v\n_ ^ {");
    sandbox.run("compile hello.bf --carrier photo.jpg -o secret.png").text();
    std::fs::rename(sandbox.path("secret.png"), sandbox.path("secret.dat")).unwrap();
    // The path of one has a bracket with no partner, and that of the other prints nothing.
    for (name, blue) in [("open.png", 6), ("silent.png", 2)] {
        image::RgbImage::from_pixel(9, 9, [0, 0, blue].into()).save(sandbox.path(name)).unwrap();
    }
    sandbox.run("check open.png").fails(1, "error[no-program]");
    sandbox.run("check silent.png").fails(1, "error[no-program]");

    let outcome = sandbox.run("inspect .");
    assert_eq!(outcome.stderr, "");
    insta::assert_snapshot!(outcome.text(), @r#"
    ./a.maze        maze                   3x1 cells                  prints "010"
    ./hello.bf      bf                  135 commands  reads no input  prints "Hello, photo!"
    ./notes.md      a text with no program
    ./open.png      an image with no program
    ./photo.jpg     an image with no program
    ./photo.png     an image with no program
    ./secret.dat    braincopter         135 commands  reads no input  prints "Hello, photo!"
    ./silent.png    an image with no program
    ./twice.arrows  arrows                2 commands  reads no input  prints nothing  repeated-command
    ./猫.ook        ook                   2 commands  reads input     prints "␀"
    "#);
    sandbox.run("inspect open.png silent.png --deny-warnings").text();
    sandbox.run("inspect . --deny-warnings").fails(1, "warning[repeated-command]");
    assert!(!sandbox.run("inspect . --allow repeated-command").text().contains("repeated"));
    assert_eq!(sandbox.run("inspect . --allow no-program").text().matches("no program").count(), 5);
    assert_eq!(sandbox.run("inspect . --from ook").text().lines().count(), 1);
    assert_eq!(sandbox.run("inspect . --from braincopter").text().lines().count(), 5);
}

#[test]
fn a_table_holds_no_program_but_a_maze_with_a_slip_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("sales.csv", "town,sold\nBath,12\nWells,7\n");
    assert!(sandbox.run("inspect .").text().contains("sales.csv  a text with no program"));
    sandbox.run("run sales.csv").fails(1, "does not seem to hold a maze");
    sandbox.run("run sales.csv --from maze").fails(1, "error[unknown-cell]");
    for maze in ["0,1\n0,l\n", "W,F\nW,F\n"] {
        sandbox.write("walls.csv", maze).run("inspect .").fails(1, "error[unknown-cell]");
    }
}

#[test]
fn a_bad_file_does_not_stop_the_listing() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    let outcome = sandbox.write("a.bf", "]][").run("inspect a.bf gone.png empty hello.bf");
    outcome.fails(1, "this `[` is never closed");
    outcome.fails(1, "holds no files");
    insta::assert_snapshot!(String::from_utf8(outcome.stdout).unwrap(), @r#"
    a.bf      failed  unopened-loop, unclosed-loop
    gone.png  failed  read-failed
    empty     failed  read-failed
    hello.bf  bf                  135 commands  reads no input  prints "Hello, photo!"
    "#);
    for option in ["--region 0,0", "--at 1:1", "--cell 0,0", "--carrier photo.png", "--shrink"] {
        sandbox.run(&format!("inspect a.bf hello.bf {option}")).fails(2, "need a single file");
    }
}
