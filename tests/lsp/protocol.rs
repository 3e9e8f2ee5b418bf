use serde_json::json;

use crate::client::{Client, URI, framed};

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let mut client = Client::new("utf-16");
    client.open("brainfuck", "+");
    for (raw, id, code) in [
        (framed("{not json"), json!(null), -32700),
        (framed("[1]"), json!(null), -32600),
        (framed(r#"{"id": 3, "method": 5}"#), json!(3), -32600),
        (framed(r#"{"id": [], "method": "shutdown"}"#), json!([]), -32600),
        (framed(r#"{"id": "a", "method": "textDocument/divine"}"#), json!("a"), -32601),
        (framed(r#"{"id": 4, "method": "textDocument/hover", "params": 1}"#), json!(4), -32602),
        (framed(r#"{"id": 5, "method": "initialize", "params": {}}"#), json!(5), -32600),
        ("Content-Length: 99999999999999\r\n\r\n{}".into(), json!(null), -32700),
    ] {
        client.send_raw(&raw);
        let response = client.receive();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)), "{raw}");
        assert!(client.ask("hover", "+").is_object());
    }
    assert_eq!(client.exit(), Some(1));
}

#[test]
fn nothing_is_served_before_initialize_or_after_shutdown() {
    let mut client = Client::uninitialised();
    assert_eq!(client.request("shutdown", json!(null))["error"]["code"], -32002);
    client.request("initialize", json!({}));
    client.request("shutdown", json!(null));
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert_eq!(client.exit(), Some(0));
}

#[test]
fn positions_outside_the_text_or_inside_a_character_are_clamped() {
    let mut client = Client::new("utf-16");
    client.open("brainfuck", "🙂\r\n,");
    let change = |line, character, text| {
        let at = json!({"line": line, "character": character});
        json!({"range": {"start": at, "end": at}, "text": text})
    };
    let changes = [change(0, 1, "]"), change(0, u32::MAX, "]"), change(u32::MAX, 0, "]")];
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": URI, "version": 1}, "contentChanges": changes}),
    );
    let places: Vec<_> =
        client.diagnostics().iter().map(|found| found["range"]["start"].to_string()).collect();
    assert_eq!(
        places.concat(),
        r#"{"character":0,"line":0}{"character":3,"line":0}{"character":1,"line":1}"#
    );
}
