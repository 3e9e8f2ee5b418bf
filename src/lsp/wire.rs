//! Reading messages. lsp-server's own reader ends the session at a malformed message, and takes
//! whatever memory a header claims.

use std::io::{self, BufRead, Write};

use gen_lsp_types::{DidCloseTextDocumentParams, Uri};
use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::framing;

pub(super) struct Malformed {
    id: Value,
    code: ErrorCode,
    message: String,
    /// The document whose text the message would have given or changed.
    pub(super) lost: Option<Uri>,
}

/// The next message, or none at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let malformed = |id, code, message: String| Malformed { id, code, message, lost: None };
    let unparsed = |id, error| malformed(id, ErrorCode::ParseError, error);
    let json =
        framing::read(input)?.map_err(|error| unparsed(Value::Null, error)).and_then(|body| {
            serde_json::from_slice::<Value>(&body).map_err(|error| {
                let Envelope { id, method, params } =
                    serde_json::from_slice(&body).unwrap_or_default();
                let has_text =
                    ["textDocument/didOpen", "textDocument/didChange"].contains(&&*method);
                let lost = params.filter(|_| has_text).map(|it| it.text_document.uri);
                Malformed { lost, ..unparsed(id, error.to_string()) }
            })
        });
    Some(json.and_then(|json| {
        let id = json.get("id").cloned();
        // Parsed as any kind of message, a request with a bad id would pass for a notification.
        let message = match (&id, json.get("method")) {
            (None, _) => serde_json::from_value(json).map(Message::Notification),
            (Some(_), Some(_)) => serde_json::from_value(json).map(Message::Request),
            (Some(_), None) => serde_json::from_value(json).map(Message::Response),
        };
        message.map_err(|error| {
            malformed(id.unwrap_or_default(), ErrorCode::InvalidRequest, error.to_string())
        })
    }))
}

/// What can be read of a message whose text is not Unicode: serde_json checks only the strings that it keeps.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Envelope {
    id: Value,
    method: String,
    params: Option<DidCloseTextDocumentParams>,
}

impl Malformed {
    /// Written here, because lsp-server's response cannot have a null id.
    pub(super) fn answer(self, output: &mut dyn Write) -> io::Result<()> {
        let error = json!({"code": self.code as i32, "message": self.message});
        framing::write(&json!({"jsonrpc": "2.0", "id": self.id, "error": error}), output)
    }
}
