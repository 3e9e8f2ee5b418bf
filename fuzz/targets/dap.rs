//! A session that launches a program, sends requests about it, and ends in raw bytes.

#![no_main]

use std::path::Path;

use boustro::Input;
use serde_json::{Value, json};

const COMMANDS: [&str; 21] = [
    "configurationDone",
    "setBreakpoints",
    "setDataBreakpoints",
    "setExceptionBreakpoints",
    "stepIn",
    "next",
    "stepOut",
    "continue",
    "stepBack",
    "reverseContinue",
    "pause",
    "terminate",
    "threads",
    "stackTrace",
    "scopes",
    "variables",
    "dataBreakpointInfo",
    "evaluate",
    "setVariable",
    "source",
    "exceptionInfo",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((requests, rest)) = bytes.split_first_chunk::<24>() else { return };
    let rest = String::from_utf8_lossy(rest);
    let [program, typed, raw] = [0, 1, 2].map(|part| rest.split('~').nth(part).unwrap_or_default());
    let (mut input, mut count) = (String::new(), 0);
    let mut send = |command: &str, arguments: Value| {
        count += 1;
        let request =
            json!({"seq": count, "type": "request", "command": command, "arguments": arguments});
        input += &boustro_fuzz::framed(&request);
    };
    send("initialize", json!({"linesStartAt1": requests[0] % 2 == 0}));
    send("launch", json!({"program": program, "stopOnEntry": requests[1] % 2 == 0}));
    for &[command, number] in requests.as_chunks().0 {
        let signed = number.cast_signed();
        let place = json!({"line": number % 4, "column": number / 4, "dataId": format!("[{signed}]"), "condition": typed});
        let arguments = json!({
            "source": {"path": program},
            "breakpoints": [place],
            "variablesReference": number % 4,
            "start": signed,
            "startFrame": number % 3,
            "name": typed,
            "value": signed.to_string(),
            "expression": typed,
        });
        send(COMMANDS[usize::from(command) % COMMANDS.len()], arguments);
    }
    // A file's name is its text.
    let open = |path: &Path| Ok(Input::from_bytes("a.bf", path.as_os_str().as_encoded_bytes()));
    let mut output = Vec::new();
    boustro::serve_debugger((input + raw).into_bytes(), open, &mut output);
    assert!(String::from_utf8_lossy(&output).matches(r#""type":"response""#).count() >= count);
});
