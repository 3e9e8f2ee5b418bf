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
fn a_timeout_stops_a_program_where_it_is() {
    check(",+.,+.", "--timeout 600", b"HI", b"IJ");
    for engine in ENGINES {
        let line = format!("run - --timeout 0.3 --engine {engine} --format short");
        let outcome = Sandbox::new().pipe(&line, "+.[>+<-]+\n[>+<]");
        outcome.fails(1, "<stdin>:2:5: error[time-limit]");
        assert_eq!(outcome.stdout, [1]);
    }
    for wrong in ["0", "-1", "soon", "nan", "inf"] {
        Sandbox::new().run(&format!("run hello.bf --timeout {wrong}")).fails(2, "seconds above 0");
    }
    assert_eq!(Sandbox::new().run("run hello.bf --timeout 1e300").text(), GREETING);
}

#[test]
fn a_timeout_ends_the_wait_for_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run -e +,. --timeout 0.3 --format short");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    let outcome = child.wait_with_output().unwrap();
    assert_eq!(outcome.status.code(), Some(1));
    assert!(String::from_utf8(outcome.stderr).unwrap().contains(":1:2: error[time-limit]"));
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
fn bf_runs_under_any_name() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.write("hello.dat", HELLO).run("run hello.dat --deny-warnings").text(),
        GREETING
    );
    sandbox.run("run hello.bf --from braincopter").fails(1, "unsupported-image");
}

#[test]
fn the_picture_in_the_readme_runs() {
    assert_eq!(
        Sandbox::new().pipe("run -", include_bytes!("../../docs/hello.png")).text(),
        GREETING
    );
}

#[test]
fn code_and_input_come_from_the_command_line() {
    let sandbox = Sandbox::new();
    for (line, expected) in [
        ("run -e ,.,.", b"in".as_slice()),
        ("run -e -.", &[255]),
        ("run -e --.", &[254]),
        ("run -e --", b""),
        ("run -e ,[.,] --input -é --eof zero", "-é".as_bytes()),
        ("run -e ,. --input=", &[0]),
        ("run -e ..!. --from ook", &[1]),
    ] {
        let outcome = sandbox.pipe(line, "in");
        assert_eq!(
            (outcome.status, &*outcome.stdout, &*outcome.stderr),
            (0, expected, ""),
            "{line}"
        );
    }
    check(",+.", "--input a", b"x", b"b");
    assert_eq!(sandbox.pipe("run - --input a", ",+.").text(), "b");
    sandbox.run("run -e +] --format short").fails(1, "<code>:1:2: error[unopened-loop]");
    sandbox.run("run hello.bf -e +").fails(2, "cannot be used with");
    sandbox.run("run --input a").fails(2, "required");
}

#[test]
fn what_follows_a_bang_is_input_and_never_code() {
    let utf16 = "\u{feff},[.,]!é]".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sandbox = Sandbox::new();
    for (file, expected) in [
        (b",+.,+.!HI".as_slice(), b"IJ".as_slice()),
        (b",[.,]!]][!\xff\r\n", b"]][!\xff\r\n"),
        (b"[Hi! [there!]!],[.,]!a", b"a"),
        (b"\xef\xbb\xbf#!/bin/run [\n,[.,]!\xff", b"\xff"),
        (b",.!", &[0]),
        (&utf16, "é]".as_bytes()),
    ] {
        let outcome = sandbox.write("a.bf", file).pipe("run a.bf --bang --eof zero", "unused");
        assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (0, expected, ""));
    }
    assert_eq!(sandbox.pipe("run - --bang", ",+.!a").text(), "b");
    assert_eq!(sandbox.pipe("decompile - --bang", ",+.!-]").text(), ",+.\n");
    assert_eq!(sandbox.pipe("run -e ,!+.", "a").text(), "b");
    sandbox.run("run -e ],.!a --bang").fails(1, "unopened-loop");
    sandbox.run("run -e ,.!a --bang --input b").fails(2, "both give the input");
}

#[test]
fn with_no_bang_to_split_at_standard_input_is_read_with_a_warning() {
    for (line, reason) in [
        ("run -e [!],. --bang", "no `!` outside a loop"),
        ("run -e .!!. --from ook --bang", "as ook"),
    ] {
        let outcome = Sandbox::new().pipe(&format!("{line} --format short"), "a");
        outcome.fails(0, reason);
        assert_eq!(outcome.text(), "a");
    }
}

#[test]
fn options_that_a_language_ignores_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", "#.#\n").write("a.flex", include_str!("../../examples/riddle.flex"));
    for source in ["a.maze", "a.flex", "hello.bf --from message"] {
        let run = |options: &str| sandbox.run(&format!("run {source} --format short {options}"));
        let plain = run("--deny-warnings").text();
        let warned = run("--max-steps 0 --cell-bits 16");
        warned.fails(0, "warning[not-applicable]: `--max-steps` is ignored");
        assert_eq!(warned.text(), plain);
        for option in ["--input a", "--bang", "--eof unchanged", "--tape grow", "--engine native"] {
            let (denied, flag) =
                (run(&format!("{option} --deny-warnings")), option.split(' ').next());
            denied.fails(1, &format!("`{}` is ignored", flag.unwrap()));
            assert_eq!(denied.stdout, b"");
        }
        assert_eq!(run("--eof max --deny-warnings --allow not-applicable").text(), plain);
    }
}

#[test]
fn a_program_that_reads_on_past_the_end_is_stopped_within_a_screenful() {
    let sandbox = Sandbox::new();
    for options in ["", " --engine interpreter", " --profile"] {
        for (code, input) in
            [(",[.,]", "hi\n"), (",[.,]", "hi"), (",+[-.,+]", "hi\n"), (",[,]", "hi")]
        {
            let outcome = sandbox.pipe(&format!("run -e {code}{options}"), input);
            ["[endless-input]", "--eof zero"].iter().for_each(|part| outcome.fails(1, part));
            let lines = outcome.stdout.split(|&byte| byte == b'\n');
            assert!(lines.map(|line| 1 + line.len() / 80).sum::<usize>() <= 24, "{code}");
        }
    }
    // A buffer of fixed size is filled and then printed.
    let buffered = format!("run -e {}{}", ",>".repeat(200), "<.".repeat(200));
    assert_eq!(sandbox.pipe(&buffered, "hi").text().len(), 200);
    sandbox.pipe("run -e ,[,] --eof unchanged --max-steps 100000", "hi").fails(1, "[step-limit]");
}

#[test]
fn a_script_may_read_past_its_input_but_needs_its_own_machine() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bfs", "for _ in 0..50 { print_number(read()); print('\\n'); }");
    for options in ["", " --profile", " --eof zero"] {
        let outcome = sandbox.run(&format!("run a.bfs --input A{options}"));
        assert_eq!(outcome.stdout, format!("65\n{}", "0\n".repeat(49)).as_bytes());
    }
    sandbox.run("run a.bfs --cell-bits 16").fails(1, "would go wrong with this `--cell-bits`");
    sandbox.run("run a.bfs --eof max --dump").fails(1, "would go wrong with this `--eof`");
}
