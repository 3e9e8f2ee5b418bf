//! What reports say, and where they point.

use serde_json::{Value, json};

use crate::sandbox::{HELLO, Sandbox};

/// Keeps the human report as a snapshot, under the command that made it.
#[track_caller]
fn snapshot(name: &str, source: impl AsRef<[u8]>, line: &str) {
    let outcome = Sandbox::new().write("a.bf", source).run(line);
    insta::assert_snapshot!(
        name,
        format!("$ boustro {line}\n{}exit status {}", outcome.stderr, outcome.status)
    );
}

fn short(source: impl AsRef<[u8]>) -> Vec<String> {
    let outcome = Sandbox::new().write("a.bf", source).run("check a.bf --format short");
    let lines: Vec<_> =
        String::from_utf8(outcome.stdout).unwrap().lines().map(String::from).collect();
    assert_eq!((outcome.status, outcome.stderr.as_str()), (i32::from(!lines.is_empty()), ""));
    lines
}

#[test]
fn reports_read_well() {
    snapshot(
        "both_brackets",
        "read ,[.,]\nthen one ] too many\n+[ and one left open\n",
        "check a.bf",
    );
    snapshot("far_along_a_line", format!("[-]{}]", "+".repeat(2_000_000)), "check a.bf");
    snapshot(
        "unsafe_characters",
        b"\xef\xbb\xbf\x1b(0 \x07\r\ncaf\xe9\t\xf0\x9f\x99\x82 \xe2\x80\xae\xc2\x9b ]\r\nend",
        "check a.bf",
    );
    snapshot("does_not_fit", HELLO, "compile a.bf --size 8x4");
    snapshot("too_narrow", HELLO, "compile a.bf --size 1x400");
    snapshot("tape_underflow", ">+[<+]", "run a.bf --tape strict");
    snapshot("lossy_output", HELLO, "compile a.bf -o a.jpg");
}

#[test]
fn a_place_in_an_image_is_a_pixel_on_its_map() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", format!("{}<", "+-".repeat(160))).run("compile a.bf --size 90x9").text();
    insta::assert_snapshot!("pixel", sandbox.run("run a.png --tape strict").stderr);

    let finding: Value =
        serde_json::from_str(&sandbox.run("run a.png --tape strict --format json").stderr).unwrap();
    assert_eq!(
        (&finding["pixel"], &finding["start"]),
        (&json!({"x": 33, "y": 3}), &json!({"line": 4, "column": 34}))
    );
}

#[test]
fn a_picture_without_a_program_is_explained() {
    let sandbox = Sandbox::new();
    image::RgbImage::from_fn(5, 2, |x, _| [0, 0, 3 + x as u8 % 4].into())
        .save(sandbox.path("a.png"))
        .unwrap();
    let outcome = sandbox.run("run a.png");
    assert_eq!(outcome.status, 1);
    insta::assert_snapshot!("no_program", outcome.stderr);
    assert!(sandbox.run("check photo.jpg").stderr.contains("JPEG or a lossy WebP"));
}

#[test]
fn json_has_the_promised_fields() {
    let outcome = Sandbox::new().write("a.bf", "é[]\n🙂]").run("check a.bf --format json");
    let place = |line, column| json!({"line": line, "column": column});
    let expected = json!({
        "file": "a.bf",
        "code": "unopened-loop",
        "severity": "error",
        "message": "this `]` has no `[` to go back to",
        "help": "add a `[` where the loop should start, or remove this `]`: brackets count even in comments",
        "start": place(2, 2),
        "end": place(2, 3),
        "labels": [
            {"message": "no loop is open here", "start": place(2, 2), "end": place(2, 3)},
            {"message": "the last loop ended here", "start": place(1, 3), "end": place(1, 4)},
        ],
        "fixes": [
            {"title": "Remove this `]`", "safe": false, "replacement": "", "start": place(2, 2), "end": place(2, 3)},
        ],
    });
    assert_eq!(serde_json::from_slice::<Value>(&outcome.stdout).unwrap(), expected);
}

#[test]
#[cfg(unix)]
fn json_escapes_what_a_terminal_would_obey() {
    let (sandbox, name) = (Sandbox::new(), "\u{9b}2J\u{202e}\u{7f}.bf");
    sandbox.write(name, "+-#");
    for command in ["check", "run --dump --profile", "compile --emit json -o - --quiet"] {
        let outcome = sandbox.run(&format!("{command} {name} --format json"));
        let all = outcome.stderr.clone() + &outcome.text();
        assert!(!all.contains(['\u{9b}', '\u{202e}', '\u{7f}']), "{all}");
        let first = serde_json::Deserializer::from_str(&all).into_iter::<Value>().next().unwrap();
        assert_eq!(first.unwrap()["file"], name);
    }
}

#[test]
fn places_count_lines_and_code_points_however_the_file_was_saved() {
    let sources: [(&[u8], &str); 7] = [
        (b"[", "1:1"),
        (b"\xef\xbb\xbf[", "1:1"),
        (b"+\r\n\r\n +[", "3:3"),
        (b"+\r\r +[", "3:3"),
        (b"d\xe9j\xe0 [", "1:6"),
        ("বাং🙂\t[".as_bytes(), "1:6"),
        (b"\xff\xfe+\0\n\0\xe9\0[\0", "2:2"),
    ];
    for (source, place) in sources {
        assert_eq!(
            short(source),
            [format!("a.bf:{place}: error[unclosed-loop]: this `[` is never closed")]
        );
    }
}

#[test]
fn a_million_nested_brackets_are_fine() {
    assert!(short("[".repeat(1_000_000) + &"]".repeat(1_000_000)).is_empty());
}

#[test]
fn fifty_problems_are_shown_and_the_rest_counted() {
    assert_eq!(short("]".repeat(50)).len(), 50);
    let lines = short("[".repeat(1_000_000));
    assert!(lines[49].starts_with("a.bf:1:50: error[unclosed-loop]"));
    assert_eq!(lines[50..], ["a.bf:1:1: hint[more-diagnostics]: 999,950 more problems not shown"]);
}

#[test]
fn check_goes_on_after_a_file_that_fails() {
    let outcome =
        Sandbox::new().write("a.bf", "]").run("check missing.bf a.bf hello.bf --format short");
    let stdout = String::from_utf8(outcome.stdout).unwrap();
    let headings: Vec<_> = stdout.lines().map(|line| line.split_once(']').unwrap().0).collect();
    assert_eq!(
        (outcome.status, headings),
        (1, vec!["missing.bf:1:1: error[read-failed", "a.bf:1:1: error[unopened-loop"])
    );
}

#[test]
#[cfg(unix)]
fn a_file_name_cannot_command_the_terminal() {
    let (sandbox, name) = (Sandbox::new(), "\x1b]0;x\x07\n");
    sandbox.write(&format!("{name}.bf"), "]").write(&format!("{name}.b"), "+");
    for line in [
        "check NAME.bf",
        "check NAME.bf --format short",
        "check NAME.gone",
        "inspect NAME.b",
        "inspect NAME.b NAME.bf",
        "compile NAME.b",
        "compile NAME.b -o NAME",
    ] {
        let outcome = sandbox.run(&line.replace("NAME", name));
        let shown = outcome.stderr + &String::from_utf8(outcome.stdout).unwrap();
        assert!(shown.contains("␛]0;x␇␊") && !shown.contains('\x1b'), "{line}: {shown:?}");
    }
}
