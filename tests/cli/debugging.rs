//! What `run` shows of a running program: dumps, profiles, and reports on a stop.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

fn json_lines(outcome: &Outcome) -> Vec<Value> {
    outcome.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_tape_is_dumped_at_each_hash_and_at_the_end() {
    let text = "#!/bin/bf\n#++[<->-#][#]##,.";
    let outcome = Sandbox::new().pipe("run - --dump --format json --cell-bits 16 --input A", text);
    let fields = |it: &Value| {
        json!([it["start"]["column"], it["steps"], it["head"], it["first"], it["cells"]])
    };
    let expected = json!([
        [1, 0, 0, 0, [0]],
        [9, 7, 0, -1, [65535, 1]],
        [9, 12, 0, -1, [65534, 0]],
        [14, 14, 0, -1, [65534, 0]],
        [15, 14, 0, -1, [65534, 0]],
        [null, 16, 0, -1, [65534, 65]],
    ]);
    assert_eq!(json_lines(&outcome).iter().map(fields).collect::<Value>(), expected);
    assert_eq!(outcome.stdout, b"A");
    assert_eq!(Sandbox::new().pipe("run -", text).stderr, "");
}

#[test]
fn a_profile_names_the_busiest_loops_even_after_a_fault() {
    let outcome = Sandbox::new()
        .pipe("run - --profile --format json --tape strict", "++[>+++[-]\n<-]+[.-][+]<");
    let [profile, fault] = &json_lines(&outcome)[..] else { panic!("{outcome:?}") };
    let fields =
        |it: &Value| json!([it["start"], it["own_steps"], it["total_steps"], it["iterations"]]);
    let at = |line, column| json!({"line": line, "column": column});
    let loops: Value = profile["loops"].as_array().unwrap().iter().map(fields).collect();
    assert_eq!(loops, json!([[at(1, 3), 15, 29, 2], [at(1, 8), 14, 14, 6], [at(2, 5), 4, 4, 1]]));
    assert_eq!((&profile["steps"], &fault["code"]), (&json!(37), &json!("tape-underflow")));
}

#[test]
fn an_image_is_profiled_by_pixel_and_a_maze_not_at_all() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --size 40x9 -o a.png -q").text();
    assert!(sandbox.run("run a.png --profile").stderr.contains("1:11 (pixel x=10, y=0)"));
    sandbox.pipe("run - --from maze --dump", "#.#").fails(0, "`--dump` is ignored");
}

#[test]
fn a_limit_shows_the_loops_the_tape_and_that_the_input_had_ended() {
    for way in ["--engine native", "--engine interpreter", "--dump"] {
        for limit in ["--max-steps 1000", "--timeout 0.5"] {
            let line = format!("run -e ++[>>,[,]] --input ab --format json {limit} {way}");
            let [fault] = &json_lines(&Sandbox::new().run(&line))[..] else { panic!("{line}") };
            let columns: Vec<_> = fault["loops"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| &it["start"]["column"])
                .collect();
            assert_eq!(columns, [7, 3]);
            assert_eq!(fault["tape"], json!({"head": 2, "first": 0, "cells": [2, 0, 98]}));
            assert_eq!(fault["input_ended"], true);
        }
    }
    let deep = format!("+{}<{}", "[".repeat(20), "]".repeat(20));
    Sandbox::new().pipe("run - --tape strict", deep).fails(1, "1:14\n  and in 12 more loops");
}

#[cfg(unix)]
mod interrupts {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::sync::Arc;

    use signal_hook::consts::{SIGALRM, SIGINT};
    use signal_hook::flag::register_conditional_default;

    use super::*;

    fn interrupt(line: &str) -> String {
        signalled(line, SIGINT)
    }

    /// Signals a run once it has written a byte, and returns its standard error. Its input stays
    /// open, and no more of its output is read.
    fn signalled(line: &str, signal: i32) -> String {
        // The tests may be a background job. A child inherits an ignored signal, but no handler.
        register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(line);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (_input, mut output) = (child.stdin.take(), child.stdout.take().unwrap());
        output.read_exact(&mut [0]).unwrap();
        let kill = format!("sleep 0.2; kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let outcome = child.wait_with_output().unwrap();
        assert_eq!(outcome.status.signal(), Some(signal), "{line}");
        String::from_utf8(outcome.stderr).unwrap()
    }

    #[test]
    fn an_interrupt_is_reported_and_then_kills() {
        for way in ["--engine native", "--engine interpreter", "--profile"] {
            let report = interrupt(&format!("run -e +.>,[>+<] --input a {way} --format short"));
            assert!(
                report.ends_with("error[interrupted]: the program was interrupted\n"),
                "{report}"
            );
        }
        assert!(
            interrupt("run -e +.[,] --input= --eof unchanged")
                .contains("after its input had ended")
        );
        let waiting = interrupt("run -e +.>,");
        assert!(
            waiting.contains("waiting for input") && waiting.contains("head on cell 1"),
            "{waiting}"
        );
    }

    #[test]
    fn a_run_that_is_blocked_in_a_write_still_dies() {
        assert_eq!(interrupt("run -e +[.]"), "");
    }

    #[test]
    fn an_alarm_from_elsewhere_still_kills() {
        assert_eq!(signalled("run -e +[.]", SIGALRM), "");
    }

    #[test]
    fn a_background_job_outlives_an_interrupt() {
        let script = "mkfifo in out
            boustro run -e +.,. <in >out &
            exec 3>in 4<out
            head -c 1 <&4 && kill -INT $! && sleep 0.3 && printf a >&3 && cat <&4 && wait $!";
        assert_eq!(Sandbox::new().shell(script).text(), "\x01a");
    }
}
