//! What the editor and the server agree on at the start.

use serde_json::{Value, json};

use super::positions::Encoding;
use super::tokens;

/// Only this is read of the editor's capabilities, so that an odd one elsewhere does no harm.
pub(super) fn encoding(initialize: &Value) -> Encoding {
    let offered = initialize["capabilities"]["general"]["positionEncodings"].as_array();
    if offered.is_some_and(|offered| offered.contains(&"utf-8".into())) {
        Encoding::Utf8
    } else {
        Encoding::Utf16
    }
}

pub(super) fn ours(encoding: Encoding) -> Value {
    json!({
        "serverInfo": {"name": "boustro", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": if encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" },
            "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "completionProvider": {"triggerCharacters": ["[", "("]},
            "documentHighlightProvider": true,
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
