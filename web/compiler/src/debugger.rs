//! Stepping, forwards and backwards.

use std::sync::Arc;

use boustro::RunOptions;
use boustro::debugger::{Direction, Event, Motion, Session};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::findings::{Failure, Job, findings, range};
use crate::source::Source;

/// The tape is shown a page at a time, so that its cells stand still while the head moves.
const PAGE_CELLS: i64 = 16;

#[wasm_bindgen]
pub struct Debugger {
    session: Session,
    text: Arc<boustro::Source>,
    /// How the last motion ended. There is none while it goes on.
    event: Option<Event>,
}

#[wasm_bindgen]
impl Debugger {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &Source, cell_bits: &str, eof: &str) -> Result<Self, Failure> {
        let mut options = RunOptions::default();
        options.cell_bits = cell_bits.parse()?;
        options.eof = eof.parse()?;
        let (session, text) = (source.0.debug(options)?, Arc::clone(source.0.source()));
        Ok(Self { session, text, event: Some(Event::Start) })
    }

    pub fn begin(&mut self, motion: &str, is_forwards: bool) {
        let motion = match motion {
            "step" => Motion::Step,
            "over" => Motion::Over,
            _ => Motion::Continue,
        };
        let direction = if is_forwards { Direction::Forwards } else { Direction::Backwards };
        self.session.begin(direction, motion);
    }

    /// Works for a few milliseconds, and says whether the motion has stopped.
    pub fn advance(&mut self) -> bool {
        self.event = self.session.advance();
        self.event.is_some()
    }

    #[wasm_bindgen(js_name = giveInput)]
    pub fn give_input(&mut self, text: &str, is_last: bool) {
        self.session.give_input(text.as_bytes());
        if is_last {
            self.session.end_input();
        }
    }

    #[wasm_bindgen(js_name = takeOutput)]
    pub fn take_output(&mut self) -> Vec<u8> {
        self.session.take_output()
    }

    pub fn state(&self) -> String {
        let (session, now) = (&self.session, self.session.status());
        let first = now.head.div_euclid(PAGE_CELLS) * PAGE_CELLS;
        let (status, faults) = match &self.event {
            None => ("running", Vec::new()),
            Some(Event::NeedsInput) => ("waiting", Vec::new()),
            Some(Event::Fault(error)) => ("failed", findings(error.report(), Job::Write)),
            Some(_) => ("paused", Vec::new()),
        };
        let statement = session.symbols().stack(now.next_command).next();
        let variables = statement.map(|statement| {
            Value::from_iter(session.symbols().visible(statement).into_iter().map(|it| {
                let values = Value::from_iter(it.cells.iter().map(|&cell| session.cell(cell)));
                json!({"name": it.name, "isArray": it.is_array, "values": values})
            }))
        });
        let state = json!({
            "status": status,
            "faults": faults,
            "steps": now.steps,
            "next": now.place.map(|span| range(&self.text, span)),
            "head": now.head,
            "first": first,
            "cells": Value::from_iter((first..first + PAGE_CELLS).map(|cell| session.cell(cell))),
            "variables": variables,
            "written": now.bytes_written,
        });
        state.to_string()
    }
}
