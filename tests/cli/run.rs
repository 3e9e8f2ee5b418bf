//! `run`, and the example programs.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::sandbox::{GREETING, HELLO, Sandbox};

const ENGINES: [&str; 2] = ["native", "interpreter"];

/// Runs the source and its image on each engine, which must all behave the same.
#[track_caller]
fn check(source: &str, options: &str, input: &[u8], expected: &[u8]) {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", source).run("compile a.bf").text();
    for (file, engine) in
        ["a.bf", "a.png"].into_iter().flat_map(|file| ENGINES.map(|it| (file, it)))
    {
        let outcome = sandbox.pipe(format!("run {file} --engine {engine} {options}").trim(), input);
        assert_eq!(
            (outcome.status, outcome.stdout.as_slice(), outcome.stderr.as_str()),
            (0, expected, "")
        );
    }
}

#[test]
fn the_examples_do_what_they_say() {
    check(HELLO, "", b"", GREETING.as_bytes());
    check(include_str!("../../examples/reverse.bf"), "", b"ox\xff\r\n", b"\n\r\xffxo");
    let furrows = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nZYXWVUTSRQPONMLKJIHGFEDCBA\n".repeat(2);
    check(include_str!("../../examples/furrows.bf"), "", b"", furrows.as_bytes());
}

#[test]
fn each_end_of_input_rule() {
    for (options, cell) in [("", 2), ("--eof unchanged", 2), ("--eof zero", 0), ("--eof max", 255)]
    {
        check("++,.", options, b"", &[cell]);
    }
}

#[test]
fn each_cell_width() {
    // Counts how often 1 can be doubled before it wraps to zero.
    let source = "+[>>+<<[->++<]>[-<+>]<]>>.";
    for (options, bits) in [("", 8), ("--cell-bits 16", 16), ("--cell-bits 32", 32)] {
        check(source, options, b"", &[bits]);
    }
}

#[test]
fn each_tape_rule() {
    check("+.<.", "", b"", &[1, 0]);
    check("+.<.", "--tape clamp", b"", &[1, 1]);
    let strict = Sandbox::new().pipe("run - --tape strict --format short", "+.\n <.");
    strict.fails(1, "<stdin>:2:2: error[tape-underflow]");
    assert_eq!(strict.stdout, [1]);
}

#[test]
fn a_fault_in_an_image_is_shown_at_its_pixel() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", "+>+.[<]").run("compile a.bf --size 8x1").text();
    for engine in ENGINES {
        let outcome =
            sandbox.run(&format!("run a.png --tape strict --engine {engine} --format short"));
        outcome.fails(1, "a.png:1:6: error[tape-underflow]");
        assert_eq!(outcome.stdout, [1]);
    }
}

#[test]
fn a_runaway_meets_the_limit_of_the_tape() {
    // Wide cells and a long stride get there soonest.
    let runaway = format!("+.[{}+]", ">".repeat(4096));
    let outcome = Sandbox::new().pipe("run - --cell-bits 32 --format short", runaway);
    outcome.fails(1, "<stdin>:1:4099: error[tape-limit]");
    assert_eq!(outcome.stdout, [1]);
}

#[test]
fn steps_can_be_bounded() {
    check("+.+.", "--max-steps 4", b"", &[1, 2]);
    for engine in ENGINES {
        let line = format!("run - --max-steps 1000000 --engine {engine} --format short");
        let outcome = Sandbox::new().pipe(&line, "+.\n[]");
        outcome.fails(1, "<stdin>:2:2: error[step-limit]");
        assert_eq!(outcome.stdout, [1]);
    }
    Sandbox::new().run("run hello.bf --max-steps many").fails(2, "--max-steps");
}

#[test]
fn a_prompt_is_shown_before_the_program_waits() {
    let sandbox = Sandbox::new();
    for engine in ENGINES {
        let line = format!("run ask.bf --engine {engine}");
        let mut command = sandbox.write("ask.bf", "+++.,.").command(&line);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut prompt = [0];
        child.stdout.as_mut().unwrap().read_exact(&mut prompt).unwrap();
        child.stdin.take().unwrap().write_all(b"y").unwrap();
        assert_eq!((prompt, child.wait_with_output().unwrap().stdout), ([3], b"y".to_vec()));
    }
}

#[test]
fn a_source_runs_however_it_was_saved() {
    let script = format!("#!/usr/bin/env -S boustro run --eof zero\n{HELLO}");
    let utf16 = script.encode_utf16().flat_map(u16::to_le_bytes);
    let forms: [Vec<u8>; 6] = [
        script.replace('\n', "\r\n").into(),
        script.replace('\n', "\r").into(),
        format!("\u{feff}{script}").into(),
        [0xFF, 0xFE].into_iter().chain(utf16).collect(),
        [b"caf\xe9 \xe0\xff".as_slice(), HELLO.trim_start_matches(|c| c != '+').as_bytes()]
            .concat(),
        format!("BM is also how a bitmap starts\n{HELLO}").into(),
    ];
    for form in forms {
        let outcome = Sandbox::new().write("HELLO.B", form).run("run HELLO.B");
        assert_eq!(outcome.stderr, "");
        assert_eq!(outcome.text(), GREETING);
    }
}

#[test]
fn an_unknown_kind_of_file_runs_as_bf_with_a_warning() {
    let sandbox = Sandbox::new();
    let guessed = sandbox.write("hello.dat", HELLO).run("run hello.dat");
    assert!(guessed.stderr.contains("warning[assumed-language]"));
    assert_eq!(guessed.text(), GREETING);
    assert_eq!(sandbox.run("run hello.dat --from bf").stderr, "");
    sandbox.run("run hello.bf --from braincopter").fails(1, "unsupported-image");
}

#[test]
fn the_picture_in_the_readme_runs() {
    assert_eq!(
        Sandbox::new().pipe("run -", include_bytes!("../../docs/hello.png")).text(),
        GREETING
    );
}
