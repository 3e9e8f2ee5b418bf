//! An open text, and its analysis once that is asked for.

use std::cell::OnceCell;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::positions::{Encoding, Positions};
use super::settings::Settings;
use crate::diagnostic::{Report, Severity, Span};
use crate::driver::{Assistant, Language, Parsed, WrittenAs};
use crate::input::{self, Input};
use crate::registry::Registry;

pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) is_published: bool,
    language: &'static Language,
    text: String,
    positions: Positions,
    analysis: OnceCell<Analysis>,
}

pub(super) struct Analysis {
    /// There is none for a text that could not be read at all, such as one past the limit.
    pub(super) parsed: Option<Parsed>,
    pub(super) report: Report,
}

impl Document {
    /// There is none for a text in a language that boustro does not read.
    pub(super) fn open(
        item: TextDocumentItem,
        registry: &Registry,
        encoding: Encoding,
    ) -> Option<Self> {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let by_id = registry.language(&language_id).or_else(|| registry.language_for(&language_id));
        let by_name = || registry.language_for(&input::extension(uri.path().as_str())?);
        let language =
            by_id.or_else(by_name).filter(|language| language.written_as != WrittenAs::Image)?;
        let (positions, analysis) = (Positions::new(&text, encoding), OnceCell::new());
        Some(Self { uri, version, is_published: false, language, text, positions, analysis })
    }

    pub(super) fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            let replaced = range
                .map_or(0..self.text.len(), |range| self.positions.span(range, &self.text).range());
            self.text.replace_range(replaced, &text);
            self.positions = Positions::new(&self.text, self.positions.encoding);
        }
        self.version = version;
        self.forget_analysis();
    }

    pub(super) fn forget_analysis(&mut self) {
        (self.analysis, self.is_published) = (OnceCell::new(), false);
    }

    pub(super) fn view(&self, settings: &Settings) -> View<'_> {
        let analysis = self.analysis.get_or_init(|| {
            let input = Input::from_bytes(self.uri.as_str(), self.text.as_str());
            match self.language.parse(input, &settings.options) {
                Ok(parsed) => {
                    Analysis { report: parsed.check(Severity::Hint), parsed: Some(parsed) }
                }
                Err(error) => {
                    Analysis { report: error.into_report(self.uri.as_str()), parsed: None }
                }
            }
        });
        let text = self.text.strip_prefix('\u{feff}').unwrap_or(&self.text);
        View { document: self, analysis, text, skipped: (self.text.len() - text.len()) as u32 }
    }
}

/// A document with its analysis. Its spans count in `text`, which has no byte order mark.
pub(super) struct View<'d> {
    pub(super) document: &'d Document,
    pub(super) analysis: &'d Analysis,
    pub(super) text: &'d str,
    /// The length of the byte order mark.
    skipped: u32,
}

impl View<'_> {
    pub(super) fn assistant(&self) -> Option<&dyn Assistant> {
        self.analysis.parsed.as_ref()?.assistant()
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.document.positions.encoding
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize) as u32;
        self.document.positions.position(offset + self.skipped)
    }

    pub(super) fn line(&self, offset: u32) -> u32 {
        self.document.positions.line(offset.min(self.text.len() as u32) + self.skipped)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(super) fn offset(&self, position: Position) -> u32 {
        self.document.positions.offset(position, &self.document.text).saturating_sub(self.skipped)
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let Span { start, end } = self.document.positions.span(range, &self.document.text);
        Span { start: start.saturating_sub(self.skipped), end: end.saturating_sub(self.skipped) }
    }
}
