//! The client capabilities: what the editor says that it supports.

use serde_json::Value;

use super::buffer::PositionEncoding;

#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub(super) encoding: PositionEncoding,
    pub(super) hovers_in_markdown: bool,
    /// Whether a code action may be a literal, which is the only kind that can carry an edit.
    pub(super) takes_edits: bool,
}

impl Client {
    /// Only these capabilities are read, so that a malformed capability elsewhere does no harm.
    pub(super) fn of(capabilities: &Value) -> Self {
        let encodings = capabilities["general"]["positionEncodings"].as_array();
        let counts_bytes = encodings.is_some_and(|offered| offered.contains(&"utf-8".into()));
        let document = &capabilities["textDocument"];
        Self {
            encoding: if counts_bytes { PositionEncoding::Utf8 } else { PositionEncoding::Utf16 },
            // The formats are in order of preference.
            hovers_in_markdown: document["hover"]["contentFormat"][0] == "markdown",
            takes_edits: document["codeAction"]["codeActionLiteralSupport"].is_object(),
        }
    }
}
