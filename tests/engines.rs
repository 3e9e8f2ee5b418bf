//! The corpus on each engine, from the folder that `BOUSTRO_CORPUS` names.

#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests use real files")]

use std::path::{Path, PathBuf};
use std::{env, fs};

use assert_cmd::Command;

const ENGINES: [&str; 2] = ["native", "interpreter"];

fn corpus(path: &str) -> PathBuf {
    let folder = env::var_os("BOUSTRO_CORPUS").expect("BOUSTRO_CORPUS names the corpus folder");
    Path::new(&folder).join(path)
}

fn files(folder: &str, prefix: &str, suffix: &str) -> Vec<PathBuf> {
    let names = fs::read_dir(corpus(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    let wanted = names.filter(|name| name.starts_with(prefix) && name.ends_with(suffix));
    let files: Vec<_> = wanted.map(|name| corpus(folder).join(name)).collect();
    assert!(!files.is_empty(), "nothing in {folder}");
    files
}

fn run(file: &Path, options: &[&str]) -> Command {
    let mut boustro = Command::new(env!("CARGO_BIN_EXE_boustro"));
    boustro.arg("run").arg(file).args(options);
    boustro.write_stdin(fs::read(file.with_extension("in")).unwrap_or_default());
    boustro
}

fn check_output(file: &Path, options: &[&str]) {
    let expected = fs::read(file.with_extension("out")).unwrap();
    let case = format!("{} {options:?}", file.display());
    run(file, options).assert().append_context("case", case).success().stdout(expected).stderr("");
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn every_program_and_image_runs_on_each_engine() {
    for file in [files("programs", "", ".b"), files("images", "bc_", ".png")].concat() {
        for engine in ENGINES {
            check_output(&file, &["--engine", engine]);
        }
    }
}

/// Each of these options adds to the code, or makes guards fail.
#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn real_programs_run_under_the_other_rules() {
    for name in
        ["awib-0.4", "Factor", "Hanoi", "Life", "LostKng", "Mandelbrot", "numwarp", "Prime8"]
    {
        for options in [
            ["--tape", "strict"],
            ["--tape", "clamp"],
            ["--max-steps", "100000000000"],
            ["--timeout", "600"],
        ] {
            check_output(&corpus(&format!("programs/{name}.b")), &options);
        }
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS"]
fn a_program_that_runs_off_is_stopped_on_each_engine() {
    for (name, options, place, printed) in [
        ("left", ["--tape", "strict"], "1:3: error[tape-underflow]", 0),
        // It prints one byte in each round of 36 steps, after two steps to begin.
        ("right", ["--max-steps", "3602"], "1:3: error[step-limit]", 100),
    ] {
        for engine in ENGINES {
            let mut run = run(&corpus(&format!("invalid/cristofd-{name}margin.b")), &options);
            let outcome = run.args(["--engine", engine, "--format", "short"]).output().unwrap();
            assert!(String::from_utf8_lossy(&outcome.stderr).contains(place), "{outcome:?}");
            assert_eq!((outcome.status.code(), outcome.stdout.len()), (Some(1), printed));
        }
    }
}
