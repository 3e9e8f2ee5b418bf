//! Other people's programs and pictures, from the folder that `BOUSTRO_CORPUS` names.
//!
//! `NAME.in` is a program's input and `NAME.out` its exact output.

#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests use real files")]

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use image::RgbaImage;
use tempfile::TempDir;

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("BOUSTRO_CORPUS").expect("BOUSTRO_CORPUS names the corpus folder"))
        .join(path)
}

fn files(folder: &str, prefix: &str, suffix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(corpus(folder)).unwrap().map(Result::unwrap);
    let wanted = |name: &str| name.starts_with(prefix) && name.ends_with(suffix);
    let files: Vec<_> = entries
        .filter(|entry| wanted(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    assert!(!files.is_empty(), "nothing in {folder}");
    files
}

fn boustro(command: &str, input: &Path) -> Command {
    let mut boustro = Command::new(env!("CARGO_BIN_EXE_boustro"));
    boustro.arg(command).arg(input);
    boustro
}

/// Runs `file` with the input of `case`, and expects its output.
fn check_run(file: &Path, case: &Path) -> Assert {
    let input = fs::read(case.with_extension("in")).unwrap_or_default();
    let expected = fs::read(case.with_extension("out")).unwrap();
    let run = boustro("run", file)
        .write_stdin(input)
        .assert()
        .append_context("case", case.display().to_string());
    run.success().stdout(expected).stderr("")
}

fn hide(program: &Path, carrier: &Path, folder: &TempDir) -> PathBuf {
    let image = folder.path().join("hidden.png");
    boustro("compile", program)
        .arg("--carrier")
        .arg(carrier)
        .arg("-o")
        .arg(&image)
        .assert()
        .success();
    image
}

fn pixels(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn every_program_runs_from_source() {
    for program in files("programs", "", ".b") {
        check_run(&program, &program);
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn every_program_runs_from_a_photo() {
    let folder = TempDir::new().unwrap();
    for program in files("programs", "", ".b") {
        check_run(&hide(&program, &corpus("carriers/exif/Landscape_1.jpg"), &folder), &program);
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn images_from_other_encoders_run() {
    for image in files("images", "", ".png") {
        check_run(&image, &image);
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn the_layout_equals_the_published_one() {
    let expected = fs::read(corpus("programs/puzzle-layout.8x9.arrows")).unwrap();
    let mut compile = boustro("compile", &corpus("programs/puzzle-layout.b"));
    compile.args(["--size", "8x9", "--emit", "unicode"]).assert().success().stdout(expected);
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn faulty_programs_are_stopped_at_their_fault() {
    for (name, place) in [
        ("open", "1:26: error[unclosed"),
        ("close", "1:26: error[unopened"),
        ("leftmargin", "1:3: error[tape-underflow"),
    ] {
        let mut run = boustro("run", &corpus(&format!("invalid/cristofd-{name}.b")));
        let run = run.args(["--tape", "strict", "--format", "short"]).assert().code(1).stdout("");
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(place), "{run:?}");
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn every_kind_of_png_is_a_carrier() {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("dot.bf");
    fs::write(&program, ".").unwrap();
    for carrier in files("carriers/pngsuite", "", ".png") {
        let image = hide(&program, &carrier, &folder);
        boustro("decompile", &image).assert().success().stdout(".\n");

        // From 16 bits the image crate rounds, where we take the high byte.
        let rounding = u8::from(image::open(&carrier).unwrap().as_flat_samples_u16().is_some());
        let (before, after) = (pixels(&carrier), pixels(&image));
        assert_eq!(before.dimensions(), after.dimensions());
        for (before, after) in before.pixels().zip(after.pixels()) {
            let close = |channel: usize, slack| {
                before[channel].abs_diff(after[channel]) <= slack + rounding
            };
            assert!(
                (0..3).all(|channel| close(channel, 4)) && close(3, 0),
                "{}",
                carrier.display()
            );
        }
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn photos_come_out_upright() {
    let folder = TempDir::new().unwrap();
    let upright = pixels(&corpus("carriers/exif/Landscape_1.jpg"));
    for carrier in files("carriers/exif", "Landscape", ".jpg") {
        let image = pixels(&hide(&corpus("programs/Hello.b"), &carrier, &folder));
        assert_eq!(image.dimensions(), upright.dimensions());
        // Each was compressed on its own and shows its own digit, so they are only alike.
        let distance: usize =
            image.iter().zip(upright.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(distance < 5 * image.len(), "{}", carrier.display());
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn the_flexagon_puzzle_is_solved() {
    let expected = fs::read(corpus("flex/puzzle.out")).unwrap();
    let mut run = boustro("run", &corpus("flex/puzzle.flex"));
    let run = run.args(["--format", "short"]).assert().code(1).stdout(expected);
    assert!(
        String::from_utf8_lossy(&run.get_output().stderr).contains(":3:40: error[illegal-flex]")
    );
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn published_mazes_have_their_cut_points() {
    for (name, options, count) in [
        ("maze-128-128-1.map", &[][..], 7436),
        ("normal.png", &["--from", "maze"], 698),
        ("maze.csv", &["--walls", "1"], 256),
        ("roguelike-level.txt", &["--from", "maze", "--walls", "#"], 148),
    ] {
        let run =
            boustro("run", &corpus("mazes").join(name)).args(options).assert().success().stderr("");
        assert_eq!(run.get_output().stdout.iter().filter(|&&digit| digit == b'1').count(), count);
    }
}

/// The lengths are those that networkx gives.
#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn published_mazes_have_their_routes() {
    for (name, options, cells) in
        [("normal.png", &[][..], 309), ("maze.csv", &["--walls", "1"], 97)]
    {
        let mut run = boustro("run", &corpus("mazes").join(name));
        let run = run.args(["--show", "route"]).args(options).assert().success().stderr("");
        assert_eq!(run.get_output().stdout.iter().filter(|&&digit| digit == b'1').count(), cells);
    }
    boustro("run", &corpus("mazes").join("maze.csv")).assert().success();
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn formatting_changes_only_white_space_and_only_once() {
    let folder = TempDir::new().unwrap();
    for source in files("programs", "", ".b").into_iter().chain(files("flex", "", ".flex")) {
        let copy = folder.path().join(source.file_name().unwrap());
        fs::write(&copy, fs::read(&source).unwrap()).unwrap();
        boustro("fmt", &copy).assert().success();
        boustro("fmt", &copy).arg("--check").assert().success();
        let solid =
            |path| fs::read(path).unwrap().into_iter().filter(|it| !b" \t\r\n".contains(it));
        assert!(solid(&copy).eq(solid(&source)), "{}", source.display());
        let program = |path| boustro("decompile", path).output().unwrap().stdout;
        assert!(program(&copy) == program(&source), "{}", source.display());
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn a_profiled_run_gives_the_same_output_in_as_many_steps_as_the_engine_counts() {
    for program in files("programs", "", ".b") {
        let input = fs::read(program.with_extension("in")).unwrap_or_default();
        let run = |options: &[&str]| {
            boustro("run", &program).args(options).write_stdin(&*input).output().unwrap()
        };
        let profiled = run(&["--profile", "--format", "json"]);
        assert!(
            profiled.stdout == fs::read(program.with_extension("out")).unwrap(),
            "{}",
            program.display()
        );
        let steps = serde_json::from_slice::<serde_json::Value>(&profiled.stderr).unwrap()["steps"]
            .as_u64()
            .unwrap();
        let ends = |steps: u64| run(&["--max-steps", &steps.to_string()]).status.success();
        assert!(ends(steps) && !ends(steps - 1), "{}", program.display());
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn scripts_run_as_they_are_and_from_a_photo() {
    let (folder, carrier) = (TempDir::new().unwrap(), &files("carriers", "", ".jpg")[0]);
    for script in files("scripts", "", ".bfs") {
        check_run(&script, &script);
        check_run(&hide(&script, carrier, &folder), &script);
        boustro("check", &script).assert().success().stderr("");
        boustro("fmt", &script).arg("--check").assert().success();
    }
}
