//! The `c` and `wasm` backends must give the output and the exit status that `run` gives.
//!
//! These tests need gcc, clang and Node.js, so they are ignored unless asked for.

#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests use real files")]

#[path = "../../src/engine/tests/families.rs"]
mod families;
#[path = "../../src/engine/tests/programs.rs"]
mod programs;
#[path = "../../src/engine/tests/snippets.rs"]
mod snippets;
mod tools;

use std::path::Path;
use std::{env, fs};

use boustro::{Code, Input, Module, RunOptions};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tools::{CLANG, GCC, Tool};

const SANITIZED: [Tool; 2] = [
    Tool::C("gcc -O1 -fsanitize=address,undefined -fno-sanitize-recover=all"),
    Tool::C("clang -O1 -fsanitize=address,undefined -fno-sanitize-recover=all"),
];

fn module(text: &str) -> Module {
    Module::read(Input::from_bytes("a.bf", text)).unwrap()
}

/// Compares the tool with `run`, unless the program takes more than so many `steps`.
fn compare(tool: Tool, text: &str, words: [&str; 4], input: &[u8], steps: u64) -> Option<()> {
    let (module, mut options, mut expected) = (module(text), RunOptions::default(), Vec::new());
    let [bits, eof, tape, optimiser] = words;
    (options.cell_bits, options.eof) = (bits.parse().unwrap(), eof.parse().unwrap());
    (options.tape, options.max_steps) = (tape.parse().unwrap(), Some(steps));
    let status = match module.run(options, input, &mut expected) {
        Err(error) if error.report().diagnostics()[0].code == Code::STEP_LIMIT => {
            return None;
        }
        outcome => i32::from(outcome.is_err()),
    };
    let flags = [("cell-bits", bits), ("eof", eof), ("tape", tape), ("optimiser", optimiser)];
    let found = tool.run(&module, &flags, input);
    let errors = String::from_utf8_lossy(&found.stderr);
    let case = format!("{tool:?} {words:?} {input:?} {text:.2000}\n{errors}");
    assert!((found.status.code(), found.stdout) == (Some(status), expected), "{case}");
    // A sanitizer ends a program with status 1 too.
    let is_own = errors.starts_with("error: the ") && errors.lines().count() == 1;
    assert!(if status == 0 { errors.is_empty() } else { is_own }, "{case}");
    Some(())
}

/// Random programs, which go through all mixes of the options in turn.
fn campaign(tool: Tool, count: usize) {
    let input = prop::collection::vec(prop_oneof![4 => 0..12u8, 1 => any::<u8>()], 0..12);
    let (cases, mut runner) = ((programs::any(), input), TestRunner::deterministic());
    for index in 0..count {
        let words = [
            ["8", "16", "32"][index % 3],
            ["unchanged", "zero", "max"][index / 3 % 3],
            ["grow", "clamp", "strict"][index / 9 % 3],
            ["on", "on", "on", "off"][index / 27 % 4],
        ];
        let attempt = |_| {
            let (text, input) = cases.new_tree(&mut runner).unwrap().current();
            // Most have room on their left, and all print the cells around the head at their end.
            let room = if index % 5 == 0 { "" } else { ">>>>>>" };
            let text = format!("{room}{text}{}{}", ".>".repeat(12), "<.".repeat(16));
            compare(tool, &text, words, &input, 1_000_000)
        };
        (0..100).find_map(attempt).expect("some program ends");
    }
}

#[test]
#[ignore = "needs gcc"]
fn c_from_gcc_agrees_with_run() {
    campaign(SANITIZED[0], 216);
}

#[test]
#[ignore = "needs clang"]
fn c_from_clang_agrees_with_run() {
    campaign(SANITIZED[1], 216);
}

#[test]
#[ignore = "needs Node.js"]
fn wasm_agrees_with_run() {
    campaign(Tool::Node, 864);
}

#[test]
#[ignore = "needs gcc, clang and Node.js"]
fn hard_programs_agree_with_run() {
    let every_byte = "+".to_owned() + &".+".repeat(300) + "[-]" + &"+".repeat(63) + "..--.";
    let carry = |way: &str| format!("+++{way}-[[-{way}+{}]+{way}-]", snippets::mirror(way));
    let (left, right) = ("<".repeat(200), ">".repeat(200));
    let texts = [
        every_byte,
        String::new(),
        ">".into(),
        ",[.,]".into(),
        // The tape grows on both sides, and long scans cross it.
        format!(">>>>{}{left}[{left}]{left}{}{right}[.{right}]", carry(&right), carry(&left)),
        format!(",[-{0}+{1}]{0}.", "<".repeat(5000), ">".repeat(5000)),
        // Products of the largest values, which overflow a signed `int`.
        ",-->,--<[->[->+>+<<]>>[-<<+>>]<<<]>>.".into(),
    ];
    let input: Vec<u8> = (1..=255).cycle().take(40_000).chain([0]).collect();
    for (text, bits) in texts.iter().flat_map(|text| ["8", "16"].map(|bits| (text, bits))) {
        for tool in [SANITIZED[0], CLANG, Tool::Node] {
            compare(tool, text, [bits, "zero", "grow", "on"], &input, u64::MAX).unwrap();
        }
    }
}

#[test]
#[ignore = "needs gcc, clang and Node.js"]
fn deep_and_long_programs_are_built() {
    let deep = |levels| format!(",{}.[-]{}", "[>+".repeat(levels), "<-]".repeat(levels));
    let long = ",[.>,<[->+<]>[-<+>]<.[-]]".repeat(3000);
    for (tool, levels) in [(GCC, 3000), (CLANG, 3000), (Tool::Node, 100_000 - 1)] {
        for text in [&deep(levels), &long] {
            compare(tool, text, ["8", "zero", "grow", "on"], &[1; 5000], u64::MAX).unwrap();
        }
    }
}

#[test]
#[ignore = "needs gcc and Node.js"]
fn a_runaway_stops_at_the_limit_of_the_tape() {
    for way in ["<", ">"] {
        for tool in [GCC, Tool::Node] {
            let found = tool.run(&module(&format!("+.[{}+]", way.repeat(250))), &[], b"");
            assert_eq!((found.status.code(), &found.stdout[..]), (Some(1), &[1][..]));
            assert_eq!(found.stderr, b"error: the tape reached its limit of 1 GiB\n");
        }
    }
}

#[test]
#[ignore = "needs Node.js"]
fn wasm_is_quiet_about_a_closed_pipe_but_not_about_a_disk() {
    let loud = "error: cannot write the output\n";
    // A closed pipe as WASI has it; a closed pipe and a full disk in wasmtime 51; a failing disk.
    for (kind, error, status, message) in
        [(0, 64, 0, ""), (0, 29, 1, ""), (0, 51, 1, loud), (4, 29, 1, loud)]
    {
        let found = Tool::FailingNode { kind, error }.run(&module("+[.]"), &[], b"");
        assert_eq!((found.status.code(), &found.stderr[..]), (Some(status), message.as_bytes()));
    }
}

fn run_corpus(tool: Tool) {
    let corpus = env::var_os("BOUSTRO_CORPUS").expect("BOUSTRO_CORPUS names the corpus folder");
    let files =
        fs::read_dir(Path::new(&corpus).join("programs")).unwrap().map(|it| it.unwrap().path());
    let programs: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|it| it == "b")).collect();
    assert!(!programs.is_empty());
    for file in programs {
        let module = Module::read(Input::from_bytes("a.b", fs::read(&file).unwrap())).unwrap();
        let found =
            tool.run(&module, &[], &fs::read(file.with_extension("in")).unwrap_or_default());
        let expected = fs::read(file.with_extension("out")).unwrap();
        assert!(found.status.success() && found.stdout == expected, "{}", file.display());
    }
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS and gcc"]
fn the_corpus_runs_as_c() {
    run_corpus(GCC);
}

#[test]
#[ignore = "needs BOUSTRO_CORPUS and Node.js"]
fn the_corpus_runs_as_wasm() {
    run_corpus(Tool::Node);
}
