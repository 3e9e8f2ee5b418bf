//! The language server, driven over its wire.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod client;
mod features;
mod limits;
mod map;
mod protocol;
mod settings;
mod sync;

use serde_json::json;

use client::{Client, URI};

const TEXTS: &str = "🙂🙂🙂🙂🙂🙂বাংলাবাংলাabcdefgh ABCDEFGHIJKLMNOPQR";

/// Opens a clean text, replaces `part` with `typed`, and mends the fault with the first quick fix.
#[track_caller]
fn open_edit_fix_close(
    language: &str,
    clean: &str,
    [part, typed]: [&str; 2],
    [code, under, mended]: [&str; 3],
) {
    for (encoding, mark) in [("utf-16", ""), ("utf-8", ""), ("utf-16", "\u{feff}")] {
        let mut client = Client::new(encoding);
        client.notify(
            "workspace/didChangeConfiguration",
            json!({"settings": {"boustro": {"walls": "#"}}}),
        );
        assert_eq!(client.open(language, &format!("{mark}{clean}")), [(); 0].map(|()| json!(null)));

        client.edit(&client.range_of(part), typed);
        let found = client.diagnostics();
        assert_eq!(
            (found.len(), &found[0]["code"], client.under(&found[0]["range"])),
            (1, &json!(code), under)
        );

        let params = json!({"textDocument": {"uri": URI}, "range": found[0]["range"], "context": {"diagnostics": found}});
        let fix = client.request("textDocument/codeAction", params)["result"][0]["edit"]["changes"]
            [URI][0]
            .take();
        client.edit(&fix["range"], fix["newText"].as_str().unwrap());
        assert!(client.diagnostics().is_empty());
        assert_eq!(client.text, format!("{mark}{}", clean.replacen(part, mended, 1)));

        client.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
        assert!(client.diagnostics().is_empty());
        assert_eq!(client.ask("hover", ""), json!(null));
        client.request("shutdown", json!(null));
        assert_eq!(client.exit(), Some(0));
    }
}

#[test]
fn brackets_are_closed_and_removed() {
    let clean = "🙂 বাংলা\r\nlone\r🙂 বাংলা ,[.,]\r\n";
    open_edit_fix_close("brainfuck", clean, ["]", ""], ["unclosed-loop", "[", "]"]);
    open_edit_fix_close("brainfuck", clean, [",", "],"], ["unopened-loop", "]", ","]);
}

#[test]
fn moves_are_corrected_and_inserted() {
    let clean = format!("# 🙂 বাংলা\r\n{TEXTS} Right RR\r\n");
    open_edit_fix_close("flex", &clean, ["Right", "Rihgt"], ["unknown-move", "Rihgt", "Right"]);
    open_edit_fix_close("flex", &clean, ["RR", "RightUp"], ["unknown-move", "RightUp", "Right Up"]);
    open_edit_fix_close("flex", &clean, ["RR", "RUUL"], ["illegal-flex", "L", "RUUUL"]);
    open_edit_fix_close(
        "flex",
        &clean,
        ["Right", "U Left"],
        ["illegal-flex", "Left", "U Down, Left"],
    );
}

#[test]
fn rows_are_padded() {
    open_edit_fix_close("maze", "#🙂ব#\r\n🙂ল..\r\n####", ["..", ""], ["ragged-row", "🙂ল", "##"]);
}

#[test]
fn a_broken_path_is_mended() {
    open_edit_fix_close("arrows", "+ ↲\r\nN ↲\r\n", ["N", "_"], ["off-the-path", "_", "N"]);
}
