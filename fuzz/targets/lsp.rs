//! A session that opens a text, edits it, asks about it, and ends in raw bytes.

#![no_main]

use serde_json::{Value, json};

const FEATURES: [&str; 9] = [
    "hover",
    "documentHighlight",
    "foldingRange",
    "inlayHint",
    "completion",
    "formatting",
    "codeAction",
    "semanticTokens/full",
    "semanticTokens/range",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, a, b, c, d, rest @ ..] = bytes else { return };
    let rest = String::from_utf8_lossy(rest);
    let [text, typed, raw] = [0, 1, 2].map(|part| rest.split('~').nth(part).unwrap_or_default());
    let language = ["brainfuck", "flex", "maze", "arrows", "ook", "bfs"][usize::from(choice % 6)];
    let encoding = ["utf-8", "utf-16"][usize::from(choice / 4 % 2)];
    let range =
        json!({"start": {"line": a % 4, "character": b}, "end": {"line": c % 4, "character": d}});
    let params = json!({
        "capabilities": {"general": {"positionEncodings": [encoding]}},
        "initializationOptions": {"size": (choice & 8 != 0).then_some("4x3")},
        "textDocument": {"uri": "untitled:a", "languageId": language, "version": 1, "text": text},
        "contentChanges": [{"range": range, "text": typed}],
        "position": range["start"],
        "range": range,
        "options": {"tabSize": 2, "insertSpaces": true},
        "context": {"diagnostics": []},
    });

    let mut input = String::new();
    let mut send = |message: Value| input += &boustro_fuzz::framed(&message);
    send(json!({"id": 0, "method": "initialize", "params": params}));
    for told in ["didOpen", "didChange"] {
        send(json!({"method": format!("textDocument/{told}"), "params": params}));
        for feature in FEATURES {
            send(json!({"id": 0, "method": format!("textDocument/{feature}"), "params": params}));
        }
    }
    let mut output = Vec::new();
    boustro::serve_editor((input + raw).into_bytes(), &mut output);
    assert!(
        String::from_utf8_lossy(&output).matches(r#""id":0,"result""#).count() > 2 * FEATURES.len()
    );
});
