//! An open text, and its analysis, which is made on demand.

use std::cell::OnceCell;

use gen_lsp_types::{Position, Range, TextDocumentItem, Uri};

use super::buffer::{Buffer, Edit, PositionEncoding};
use super::client::Client;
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
    buffer: Buffer,
    analysis: OnceCell<Analysis>,
}

pub(super) struct Analysis {
    /// `None` for a text that could not be read at all, such as a text past the size limit.
    pub(super) parsed: Option<Parsed>,
    pub(super) report: Report,
    /// The length of the byte order mark, which spans do not count.
    skipped: u32,
}

impl Document {
    /// `None` for a text in a language that boustro does not read.
    pub(super) fn open(
        item: TextDocumentItem,
        registry: &Registry,
        encoding: PositionEncoding,
    ) -> Option<Self> {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let id = language_id.as_str();
        let by_id = registry.language(id).or_else(|| registry.language_for(id));
        // Editors differ in what they escape, so a URI is never parsed further than this.
        let path = uri.0.split(['?', '#']).next()?;
        let by_name = || registry.language_for(&input::extension(path)?);
        let language =
            by_id.or_else(by_name).filter(|language| language.written_as != WrittenAs::Image)?;
        let (buffer, analysis) = (Buffer::new(&text, encoding), OnceCell::new());
        Some(Self { uri, version, is_published: false, language, buffer, analysis })
    }

    pub(super) fn edit(&mut self, version: i32, changes: Vec<Edit>) {
        changes.into_iter().for_each(|change| self.buffer.apply(change));
        self.version = version;
        self.forget_analysis();
    }

    pub(super) fn forget_analysis(&mut self) {
        (self.analysis, self.is_published) = (OnceCell::new(), false);
    }

    pub(super) fn view(&self, settings: &Settings, client: Client) -> View<'_> {
        let analysis = self.analysis.get_or_init(|| self.analyse(settings));
        let text = analysis.report.file.as_text().unwrap_or_default();
        View { document: self, analysis, text, client }
    }

    fn analyse(&self, settings: &Settings) -> Analysis {
        const MARK: char = '\u{feff}';
        let (name, text) = (&self.uri.0, self.buffer.text());
        let skipped = if text.starts_with(MARK) { MARK.len_utf8() as u32 } else { 0 };
        match self.language.parse(Input::from_bytes(name, text), &settings.options) {
            Ok(mut parsed) => {
                // The settings are for every file.
                parsed.findings.ignored.clear();
                Analysis { report: parsed.check(Severity::Hint), parsed: Some(parsed), skipped }
            }
            Err(error) => Analysis { report: error.report().clone(), parsed: None, skipped },
        }
    }
}

/// A document with its analysis. Spans count in `text`, which has no byte order mark.
pub(super) struct View<'d> {
    pub(super) document: &'d Document,
    pub(super) analysis: &'d Analysis,
    pub(super) text: &'d str,
    pub(super) client: Client,
}

impl View<'_> {
    pub(super) fn assistant(&self) -> Option<&dyn Assistant> {
        self.analysis.parsed.as_ref()?.assistant()
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        self.document.buffer.position(offset.saturating_add(self.analysis.skipped))
    }

    pub(super) fn line(&self, offset: u32) -> u32 {
        self.document.buffer.line(offset.saturating_add(self.analysis.skipped))
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(super) fn offset(&self, position: Position) -> u32 {
        self.document.buffer.offset(position).saturating_sub(self.analysis.skipped)
    }

    pub(super) fn span(&self, Range { start, end }: Range) -> Span {
        Span { start: self.offset(start.min(end)), end: self.offset(start.max(end)) }
    }
}
