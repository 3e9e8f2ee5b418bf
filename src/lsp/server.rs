//! The state of a session, and the way from each message to its handler.

use std::collections::HashMap;
use std::io::{self, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    MessageType, PublishDiagnosticsParams, ShowMessageParams, TextDocumentIdentifier, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::{Document, View};
use super::positions::Encoding;
use super::settings::Settings;
use super::{Ending, capabilities, diagnostics, features, tokens};
use crate::registry::Registry;

/// The result of a request, or its error.
type Answer = Result<Value, (ErrorCode, String)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Uninitialised,
    Serving,
    ShutDown,
    Exited(Ending),
}

pub(super) struct Server<'o> {
    pub(super) output: &'o mut dyn Write,
    registry: &'o Registry,
    phase: Phase,
    encoding: Encoding,
    settings: Settings,
    /// By the text of their URIs.
    documents: HashMap<String, Document>,
}

impl<'o> Server<'o> {
    pub(super) fn new(registry: &'o Registry, output: &'o mut dyn Write) -> Self {
        let (settings, documents) = Default::default();
        Self {
            output,
            registry,
            phase: Phase::Uninitialised,
            encoding: Encoding::Utf16,
            settings,
            documents,
        }
    }

    pub(super) fn has_exited(&self) -> bool {
        matches!(self.phase, Phase::Exited(_))
    }

    pub(super) fn ending(&self) -> Ending {
        match self.phase {
            Phase::ShutDown | Phase::Exited(Ending::Orderly) => Ending::Orderly,
            _ => Ending::Abrupt,
        }
    }

    pub(super) fn has_unpublished(&self) -> bool {
        self.documents.values().any(|document| !document.is_published)
    }

    pub(super) fn publish(&mut self) -> io::Result<()> {
        for document in self.documents.values_mut().filter(|document| !document.is_published) {
            document.is_published = true;
            let (uri, version) = (document.uri.clone(), Some(document.version));
            let diagnostics = diagnostics::all(&document.view(&self.settings));
            notify::<notification::PublishDiagnostics>(
                PublishDiagnosticsParams { uri, diagnostics, version },
                self.output,
            )?;
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Request(Request { id, method, params }) => {
                if method == request::Shutdown::METHOD {
                    self.publish()?;
                }
                let response = match self.handle_request(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                };
                Message::from(response).write(&mut self.output)
            }
            Message::Notification(Notification { method, params }) => {
                self.handle_notification(&method, params)
            }
            Message::Response(_) => Ok(()),
        }
    }

    fn handle_request(&mut self, method: &str, params: Value) -> Answer {
        match (self.phase, method) {
            (Phase::Uninitialised, request::Initialize::METHOD) => {
                (self.phase, self.encoding) = (Phase::Serving, capabilities::encoding(&params));
                self.settings.update(&params["initializationOptions"], self.registry);
                Ok(capabilities::ours(self.encoding))
            }
            (Phase::Uninitialised, _) => {
                Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into()))
            }
            (Phase::ShutDown, _) | (_, request::Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, request::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, request::HoverRequest::METHOD) => self.on_document(params, features::hover),
            (_, request::DocumentHighlightRequest::METHOD) => {
                self.on_document(params, features::brackets)
            }
            (_, request::FoldingRangeRequest::METHOD) => self.on_document(params, features::folds),
            (_, request::InlayHintRequest::METHOD) => {
                self.on_document(params, features::inlay_hints)
            }
            (_, request::Completion::METHOD) => self.on_document(params, features::completions),
            (_, request::CodeActionRequest::METHOD) => self.on_document(params, diagnostics::fixes),
            (_, request::SemanticTokensFullRequest::METHOD) => {
                self.on_document(params, tokens::full)
            }
            (_, request::SemanticTokensRangeRequest::METHOD) => {
                self.on_document(params, tokens::in_range)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// Answers a request about one document. Nothing is known of one that is not open.
    fn on_document<P: DeserializeOwned, R: serde::Serialize>(
        &self,
        params: Value,
        feature: fn(&View<'_>, P) -> R,
    ) -> Answer {
        let invalid = |error: serde_json::Error| (ErrorCode::InvalidParams, error.to_string());
        let TextDocumentIdentifier { uri } =
            serde_json::from_value(params["textDocument"].clone()).map_err(invalid)?;
        let params = serde_json::from_value(params).map_err(invalid)?;
        let document = self.documents.get(uri.as_str());
        serde_json::to_value(document.map(|it| feature(&it.view(&self.settings), params)))
            .map_err(invalid)
    }

    fn handle_notification(&mut self, method: &str, params: Value) -> io::Result<()> {
        if method == notification::Exit::METHOD {
            self.phase = Phase::Exited(self.ending());
        } else if self.phase == Phase::Serving {
            match self.apply(method, params) {
                Ok(Some(uri)) => {
                    let cleared =
                        PublishDiagnosticsParams { uri, diagnostics: Vec::new(), version: None };
                    notify::<notification::PublishDiagnostics>(cleared, self.output)?;
                }
                Ok(None) => {}
                Err(error) => self.show_warning(format!("`{method}` is malformed: {error}"))?,
            }
            std::mem::take(&mut self.settings.warnings)
                .into_iter()
                .try_for_each(|it| self.show_warning(it))?;
        }
        Ok(())
    }

    /// Returns the document that the notification closed, if it closed one.
    fn apply(&mut self, method: &str, params: Value) -> serde_json::Result<Option<Uri>> {
        match method {
            notification::DidOpenTextDocument::METHOD => {
                let item = parse::<notification::DidOpenTextDocument>(params)?.text_document;
                self.documents.extend(
                    Document::open(item, self.registry, self.encoding)
                        .map(|it| (it.uri.to_string(), it)),
                );
            }
            notification::DidChangeTextDocument::METHOD => {
                let params = parse::<notification::DidChangeTextDocument>(params)?;
                if let Some(document) = self.documents.get_mut(params.text_document.uri.as_str()) {
                    document.edit(params.text_document.version, params.content_changes);
                }
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = parse::<notification::DidCloseTextDocument>(params)?.text_document.uri;
                return Ok(self.documents.remove(uri.as_str()).map(|_| uri));
            }
            notification::DidChangeConfiguration::METHOD => {
                self.settings.update(&params["settings"], self.registry);
                self.documents.values_mut().for_each(Document::forget_analysis);
            }
            _ => {}
        }
        Ok(None)
    }

    fn show_warning(&mut self, message: String) -> io::Result<()> {
        let message = format!("boustro: {message}");
        notify::<notification::ShowMessage>(
            ShowMessageParams { typ: MessageType::WARNING, message },
            self.output,
        )
    }
}

fn parse<N: notification::Notification>(params: Value) -> serde_json::Result<N::Params> {
    serde_json::from_value(params)
}

fn notify<N: notification::Notification>(
    params: N::Params,
    mut output: &mut dyn Write,
) -> io::Result<()> {
    Message::from(Notification::new(N::METHOD.into(), params)).write(&mut output)
}
