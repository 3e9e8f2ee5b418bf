//! What the server offers at the start.

use serde_json::{Value, json};

use super::buffer::PositionEncoding;
use super::client::Client;
use super::{map, tokens};

pub(super) fn ours(Client { encoding, takes_edits, .. }: Client) -> Value {
    let fixes = if takes_edits { json!({"codeActionKinds": ["quickfix"]}) } else { json!(false) };
    json!({
        "serverInfo": {"name": "boustro", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": if encoding == PositionEncoding::Utf8 { "utf-8" } else { "utf-16" },
            "textDocumentSync": {"openClose": true, "change": gen_lsp_types::TextDocumentSyncKind::Incremental},
            "codeActionProvider": fixes,
            "completionProvider": {"triggerCharacters": ["[", "("]},
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "documentHighlightProvider": true,
            "executeCommandProvider": {"commands": [map::COMMAND]},
            "foldingRangeProvider": true,
            "hoverProvider": true,
            "inlayHintProvider": true,
            "semanticTokensProvider": {
                "legend": {"tokenTypes": tokens::TYPES.map(|(_, name)| name), "tokenModifiers": []},
                "full": true,
                "range": true,
            },
        },
    })
}
