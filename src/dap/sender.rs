//! Responses and events, numbered and written.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Answer;
use super::protocol::Event;
use crate::framing;

pub(super) struct Sender<'o> {
    output: &'o mut dyn Write,
    count: u64,
    /// An event waits until the request that caused it has its response.
    events: Vec<Event>,
}

impl<'o> Sender<'o> {
    pub(super) fn new(output: &'o mut dyn Write) -> Self {
        Self { output, count: 0, events: Vec::new() }
    }

    pub(super) fn respond(
        &mut self,
        request: u64,
        command: &str,
        answer: Answer,
    ) -> io::Result<()> {
        let mut response =
            json!({"request_seq": request, "command": command, "success": answer.is_ok()});
        match answer {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(reason) => {
                // As a variable, braces in the reason stay text.
                let error = json!({"id": 1, "format": "{reason}", "variables": {"reason": reason}});
                (response["message"], response["body"]) = (reason.into(), json!({"error": error}));
            }
        }
        self.send("response", response)
    }

    pub(super) fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(super) fn print(&mut self, category: &'static str, text: &str) {
        if !text.is_empty() {
            self.event(Event::Output { category, output: text.into() });
        }
    }

    pub(super) fn send_events(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.events)
            .into_iter()
            .try_for_each(|event| self.send("event", json!(event)))
    }

    fn send(&mut self, kind: &str, mut message: Value) -> io::Result<()> {
        self.count += 1;
        (message["seq"], message["type"]) = (self.count.into(), kind.into());
        framing::write(&message, self.output)
    }
}
