//! The parts of the Debug Adapter Protocol that are used, under its own names.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// All that a response needs, which can be read even if the rest is not Unicode.
#[derive(Deserialize)]
pub(super) struct Envelope {
    pub(super) seq: u64,
    pub(super) command: String,
}

impl Envelope {
    /// The command joins the arguments, so a request that needs no arguments takes any or none.
    pub(super) fn request(&self, body: &[u8]) -> serde_json::Result<Request> {
        let mut message: Map<String, Value> = serde_json::from_slice(body)?;
        let arguments = message.remove("arguments").unwrap_or_default();
        let mut fields: Map<_, _> = serde_json::from_value(arguments).unwrap_or_default();
        fields.insert("command".into(), self.command.clone().into());
        serde_json::from_value(fields.into())
    }
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub(super) enum Request {
    Initialize(Client),
    /// The protocol leaves the arguments of `launch` to the adapter.
    Launch(Map<String, Value>),
    ConfigurationDone,
    SetBreakpoints { source: Source, breakpoints: Option<Vec<SourceBreakpoint>>, lines: Option<Vec<u32>> },
    SetDataBreakpoints { breakpoints: Vec<DataBreakpoint> },
    SetExceptionBreakpoints { filters: Option<Vec<String>> },
    StepIn,
    Next,
    StepOut,
    Continue,
    StepBack,
    ReverseContinue,
    Pause,
    Terminate,
    Disconnect,
    Threads,
    StackTrace { start_frame: Option<usize>, levels: Option<usize> },
    Scopes { frame_id: Option<u32> },
    Variables { variables_reference: u32 },
    DataBreakpointInfo { name: String, variables_reference: Option<u32>, frame_id: Option<u32> },
    SetVariable { name: String, value: String, variables_reference: Option<u32> },
    Evaluate { expression: String, context: Option<String>, frame_id: Option<u32> },
    Source,
    ExceptionInfo,
    #[serde(other)]
    Unsupported,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Client {
    #[serde(rename = "clientID")]
    pub(super) id: Option<String>,
    pub(super) path_format: Option<String>,
    pub(super) lines_start_at1: Option<bool>,
    pub(super) columns_start_at1: Option<bool>,
    pub(super) supports_invalidated_event: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Source {
    pub(super) path: Option<PathBuf>,
    pub(super) source_reference: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct SourceBreakpoint {
    pub(super) line: u32,
    pub(super) column: Option<u32>,
    #[serde(flatten)]
    pub(super) conditions: Conditions,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Conditions {
    pub(super) condition: Option<String>,
    pub(super) hit_condition: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DataBreakpoint {
    pub(super) data_id: String,
    pub(super) access_type: Option<String>,
    #[serde(flatten)]
    pub(super) conditions: Conditions,
}

#[derive(Serialize)]
#[serde(tag = "event", content = "body", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub(super) enum Event {
    Initialized {},
    Thread { reason: &'static str, thread_id: u32 },
    Output { category: &'static str, output: String },
    Breakpoint { reason: &'static str, breakpoint: Value },
    Continued { thread_id: u32, all_threads_continued: bool },
    Stopped {
        reason: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        description: Option<String>,
        thread_id: u32,
        all_threads_stopped: bool,
    },
    Invalidated { areas: [&'static str; 1] },
    Exited { exit_code: u8 },
    Terminated {},
}
