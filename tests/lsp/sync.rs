//! The server's text stays in step with the editor's.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::client::{Client, URI};

fn change(line: u32, [start, end]: [u32; 2], text: &str) -> Value {
    let at = |character| json!({"line": line, "character": character});
    json!({"range": {"start": at(start), "end": at(end)}, "text": text})
}

/// The line and character of each stray `]`.
fn strays(client: &mut Client) -> Vec<[u64; 2]> {
    let start = |found: &Value| {
        ["line", "character"].map(|it| found["range"]["start"][it].as_u64().unwrap())
    };
    client.diagnostics().iter().filter(|it| it["code"] == "unopened-loop").map(start).collect()
}

#[test]
fn positions_outside_the_text_or_inside_a_character_are_clamped() {
    let mut client = Client::new("utf-8");
    client.open("brainfuck", "🙂\r\n,");
    client.change(&[
        change(0, [1; 2], "]"),
        change(0, [u32::MAX; 2], "]"),
        change(u32::MAX, [0; 2], "]"),
    ]);
    assert_eq!(strays(&mut client), [[0, 0], [0, 5], [1, 1]]);
}

#[test]
fn a_malformed_range_does_not_replace_the_text() {
    let mut client = Client::new("utf-16");
    client.open("brainfuck", "+");
    client.change(&[json!({"range": {"start": 0}, "text": ""})]);
    assert_eq!(client.receive()["method"], "window/showMessage");
    assert!(client.ask("hover", "+").is_object());
}

#[test]
fn a_text_that_is_not_unicode_is_set_aside_and_never_edited() {
    // An editor that sends the least difference can replace half of a pair.
    for (encoding, replaced, typed) in [
        ("utf-16", [0, 0], &br"\ud83d"[..]),
        ("utf-16", [1, 2], br"\ude00"),
        ("utf-8", [0, 0], b"caf\xe9\xf0\x9f"),
    ] {
        let mut client = Client::new(encoding);
        client.open("brainfuck", "🙂]");
        let params = json!({"textDocument": {"uri": URI, "version": 1}, "contentChanges": [change(0, replaced, "@")]});
        let body = json!({"method": "textDocument/didChange", "params": params}).to_string();
        let (before, after) = body.split_once('@').unwrap();
        let body = [before.as_bytes(), typed, after.as_bytes()].concat();
        client.send_raw(format!("Content-Length: {}\r\n\r\n", body.len()));
        client.send_raw(body);
        assert!(
            client.receive()["params"]["message"].as_str().unwrap().contains("not valid Unicode")
        );
        assert_eq!(client.receive()["params"]["diagnostics"], json!([]));
        let request =
            json!({"textDocument": {"uri": URI}, "options": {"tabSize": 2, "insertSpaces": true}});
        assert!(client.request("textDocument/formatting", request)["result"].is_null());
        assert_eq!(client.open("brainfuck", "]").len(), 1);
    }
}

#[test]
fn a_request_that_is_not_unicode_is_answered_and_keeps_its_document() {
    let mut client = Client::new("utf-16");
    client.open("brainfuck", "+");
    let params = format!(r#"{{"textDocument": {{"uri": "{URI}"}}, "more": "\ud83d"}}"#);
    client.send(&format!(r#"{{"id": 77, "method": "textDocument/hover", "params": {params}}}"#));
    assert_eq!(client.receive()["id"], 77);
    assert!(client.ask("hover", "+").is_object());
}

#[test]
fn removing_half_of_a_pair_keeps_the_length() {
    let mut client = Client::new("utf-16");
    client.open("brainfuck", "🙂]");
    client.change(&[change(0, [0, 1], "")]);
    assert_eq!(strays(&mut client), [[0, 1]]);
}

#[test]
fn random_edits_agree_with_a_plain_string() {
    let text = "([aé🙂\r\n\u{2028}]|\r\n){0,6}";
    let edits = prop::collection::vec((any::<[prop::sample::Index; 2]>(), text), 1..12);
    let config = ProptestConfig {
        cases: 30,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let outcome = TestRunner::new(config).run(&(any::<bool>(), edits), |(is_utf8, edits)| {
        let mut client = Client::new(if is_utf8 { "utf-8" } else { "utf-16" });
        client.open("brainfuck", "");
        for (ends, typed) in edits {
            // No position lies between a CR and its LF.
            let is_a_place = |&at: &usize| {
                let parts = client.text.split_at_checked(at);
                parts.is_some_and(|(before, after)| !(before.ends_with('\r') && after.starts_with('\n')))
            };
            let places: Vec<_> = (0..=client.text.len()).filter(is_a_place).collect();
            let [start, end] = ends.map(|it| *it.get(&places));
            let range = json!({"start": client.position(start.min(end)), "end": client.position(start.max(end))});
            client.edit(&range, &format!("{typed}]"));
        }
        let found: Vec<_> = client.diagnostics().iter().map(|it| it["range"]["start"].clone()).collect();
        let expected: Vec<_> = client.text.match_indices(']').map(|(at, _)| client.position(at)).collect();
        prop_assert_eq!(found, expected);
        Ok(())
    });
    outcome.unwrap();
}

/// Indexing the text again for each edit would take minutes.
#[test]
fn twenty_thousand_edits_in_one_change_are_applied_in_any_order() {
    const EDITS: u32 = 20_000;
    for ending in ["\n", " "] {
        let mut client = Client::new("utf-16");
        client.open("brainfuck", &format!("é{}]{ending}", "x".repeat(37)).repeat(EDITS as usize));
        let place = |n: u32| if ending == "\n" { [n, 38] } else { [0, 40 * n + 38] };
        // The step is a prime, so this removes every `]` but the first and the last.
        let order = (0..EDITS).map(|n| n * 7919 % EDITS).filter(|n| (1..EDITS - 1).contains(n));
        let edits: Vec<_> =
            order.map(place).map(|[line, at]| change(line, [at, at + 1], "é")).collect();
        client.change(&edits);
        assert_eq!(strays(&mut client), [0, EDITS - 1].map(|n| place(n).map(u64::from)));
    }
}
