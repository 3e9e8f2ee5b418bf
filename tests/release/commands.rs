//! `transcript.txt` holds command lines, each with the output and the status that the release gave.
//! They run beside the files in `stored`, which the release read or wrote.

#![expect(clippy::disallowed_methods, reason = "tests use real files")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

#[test]
fn every_command_line_gives_what_the_release_gave() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/stored");
    let folder = tempfile::tempdir().unwrap();
    let made = folder.path().join("made");
    fs::create_dir(&made).unwrap();
    for file in fs::read_dir(&stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }

    for exchange in format!("\n{}", include_str!("transcript.txt")).split("\n$ ").skip(1) {
        let (line, rest) = exchange.split_once('\n').unwrap();
        let (expected, status) = rest.rsplit_once("status ").unwrap();
        let script = format!("boustro() {{ \"$0\" \"$@\"; }}\n{line}");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_boustro")])
            .current_dir(&folder)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let found = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), status.trim().parse().ok(), "{line}");
        if expected.starts_with("{\"") {
            assert!(extends(&json(&found), &json(expected)), "{line}\n{found}");
        } else if line.contains("| od ") {
            // Each system's `od` pads in its own way.
            assert!(found.split_whitespace().eq(expected.split_whitespace()), "{line}\n{found}");
        } else {
            assert_eq!(found, expected, "{line}");
        }
    }

    // How an image is compressed may change, but not its pixels.
    let names: Vec<_> =
        fs::read_dir(&made).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(names.len(), 8);
    for name in names {
        let [new, old] = [&made, &stored].map(|at| image::open(at.join(&name)).unwrap().to_rgba8());
        assert!(new == old, "{name:?}");
    }
}

fn json(text: &str) -> Value {
    serde_json::Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect()
}

/// Objects may gain fields, and sentences for people may be reworded.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        (Value::Object(_), Value::Object(old)) => old.iter().all(|(key, old)| match key.as_str() {
            "message" | "help" => new[key].is_string(),
            _ => new.get(key).is_some_and(|new| extends(new, old)),
        }),
        _ => new == old,
    }
}
