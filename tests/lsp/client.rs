//! An editor, as far as the server can tell. It counts positions by itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub(crate) const URI: &str = "untitled:Untitled-1";

pub(crate) struct Client {
    server: Child,
    to: ChildStdin,
    from: BufReader<ChildStdout>,
    counts_bytes: bool,
    pub(crate) text: String,
    pub(crate) version: u64,
}

impl Client {
    pub(crate) fn uninitialised() -> Self {
        Self::in_environment([])
    }

    pub(crate) fn in_environment<const N: usize>(variables: [(&str, &str); N]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boustro"));
        command.envs(variables);
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (to, from) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        Self { server, to, from, counts_bytes: false, text: String::new(), version: 0 }
    }

    pub(crate) fn new(encoding: &str) -> Self {
        let mut client = Self { counts_bytes: encoding == "utf-8", ..Self::uninitialised() };
        let offer = json!({"capabilities": {
            "general": {"positionEncodings": [encoding, "utf-16"]},
            "textDocument": {
                "hover": {"contentFormat": ["markdown", "plaintext"]},
                "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
            },
        }});
        assert_eq!(
            client.request("initialize", offer)["result"]["capabilities"]["positionEncoding"],
            encoding
        );
        client.notify("initialized", json!({}));
        client
    }

    pub(crate) fn send_raw(&mut self, bytes: impl AsRef<[u8]>) {
        self.to.write_all(bytes.as_ref()).unwrap();
    }

    pub(crate) fn send(&mut self, body: &str) {
        self.send_raw(framed(body));
    }

    pub(crate) fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.from.read_line(&mut header).unwrap(), 0, "the server has gone");
        }
        let mut body =
            vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.from.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(
            &json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).to_string(),
        );
        let response = self.receive();
        assert_eq!(response["id"], 7, "{response}");
        response
    }

    /// Asks about the document, or about the first `part` of it.
    pub(crate) fn ask(&mut self, feature: &str, part: &str) -> Value {
        let range = self.range_of(part);
        let (position, context) = (&range["start"], json!({"diagnostics": []}));
        let params = json!({"textDocument": {"uri": URI}, "position": position, "range": range, "context": context, "options": {"tabSize": 8, "insertSpaces": false}});
        self.request(&format!("textDocument/{feature}"), params)["result"].take()
    }

    /// The next diagnostics for the latest version.
    pub(crate) fn diagnostics(&mut self) -> Vec<Value> {
        loop {
            let message = self.receive();
            assert_eq!(message["method"], "textDocument/publishDiagnostics");
            if message["params"]["version"].as_u64().is_none_or(|version| version == self.version) {
                return message["params"]["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    pub(crate) fn open(&mut self, language: &str, text: &str) -> Vec<Value> {
        (self.text, self.version) = (text.into(), 1);
        let item = json!({"uri": URI, "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.diagnostics()
    }

    pub(crate) fn edit(&mut self, range: &Value, text: &str) {
        let [start, end] = ["start", "end"].map(|end| self.offset(&range[end]));
        self.text.replace_range(start..end, text);
        self.change(&[json!({"range": range, "text": text})]);
    }

    /// Sends edits without making them in `text`.
    pub(crate) fn change(&mut self, changes: &[Value]) {
        self.version += 1;
        let document = json!({"uri": URI, "version": self.version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
    }

    pub(crate) fn position(&self, offset: usize) -> Value {
        let before = self.text[..offset].replace("\r\n", "\n");
        let line = before.rsplit(['\n', '\r']).next().unwrap();
        let character = if self.counts_bytes { line.len() } else { line.encode_utf16().count() };
        json!({"line": before.matches(['\n', '\r']).count(), "character": character})
    }

    pub(crate) fn offset(&self, position: &Value) -> usize {
        (0..=self.text.len())
            .rfind(|&at| self.text.is_char_boundary(at) && self.position(at) == *position)
            .unwrap()
    }

    pub(crate) fn range_of(&self, part: &str) -> Value {
        let start = self.text.find(part).unwrap();
        json!({"start": self.position(start), "end": self.position(start + part.len())})
    }

    pub(crate) fn under(&self, range: &Value) -> &str {
        &self.text[self.offset(&range["start"])..self.offset(&range["end"])]
    }

    pub(crate) fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

pub(crate) fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}
