//! What an editor can ask about a text, in offsets and with no word of any protocol.
//!
//! A text is usually broken while it is typed, so each assistant works with what could be read.

mod bf;
mod flex;
mod gloss;
mod maze;

use std::sync::Arc;

use crate::diagnostic::{Source, Span};
use crate::front::Form;
use crate::ir::Size;

pub(crate) trait Assistant {
    /// What is at `offset`, and Markdown about it.
    fn hover(&self, _offset: u32) -> Option<(Span, String)> {
        None
    }

    /// The bracket at `offset` and its partner.
    fn brackets(&self, _offset: u32) -> Option<[Span; 2]> {
        None
    }

    fn folds(&self) -> Vec<Span> {
        Vec::new()
    }

    /// In order, and at least all those `within`. None crosses the end of a line.
    fn highlights(&self, _within: Span) -> Vec<(Span, Highlight)> {
        Vec::new()
    }

    /// Remarks to show inside the text, each at its offset.
    fn notes(&self) -> Vec<(u32, String)> {
        Vec::new()
    }

    /// The words that fit at `offset`, each with what it would do.
    fn completions(&self, _offset: u32) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

/// Named as editors' themes know them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    Comment,
    Operator,
    Keyword,
    Function,
    String,
    Number,
}

/// For a text of which nothing could be read.
pub(crate) struct Silent;

impl Assistant for Silent {}

/// `target` is the size that a program is meant to fit.
pub(crate) fn assistant(
    form: &Form,
    source: &Arc<Source>,
    target: Option<Size>,
) -> Box<dyn Assistant> {
    let source = Arc::clone(source);
    match form {
        Form::Commands(program) => Box::new(bf::Bf::new(program.clone(), source, target)),
        Form::Flexings(flexings) => Box::new(flex::Flex { flexings: Arc::clone(flexings), source }),
        Form::Terrain(terrain) => Box::new(maze::Maze::new(Arc::clone(terrain))),
        _ => Box::new(Silent),
    }
}

/// Adds a highlight, joined to the last if they touch and are alike.
fn push_joined(highlights: &mut Vec<(Span, Highlight)>, span: Span, highlight: Highlight) {
    match highlights.last_mut() {
        Some((last, kind)) if (last.end, *kind) == (span.start, highlight) => last.end = span.end,
        _ => highlights.push((span, highlight)),
    }
}
