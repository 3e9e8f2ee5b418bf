//! An open text, and its analysis, which is made on demand.

use std::cell::OnceCell;

use gen_lsp_types::{Position, Range, TextDocumentItem, Uri};

use super::Host;
use super::buffer::{Buffer, Edit, PositionEncoding};
use super::client::Client;
use super::settings::{self, Settings};
use crate::diagnostic::{Error, Report, Severity, Span};
use crate::driver::{Assistant, Canvas, Compilation, Form, Language, Module, Parsed, WrittenAs};
use crate::input::{self, Folder, Input};
use crate::ir::Size;
use crate::layout::Route;
use crate::map::Map;

pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) is_published: bool,
    language: &'static Language,
    folder: Folder,
    buffer: Buffer,
    analysis: OnceCell<Analysis>,
}

pub(super) struct Analysis {
    /// `None` for a text that could not be read at all, such as a text past the size limit.
    read: Option<Result<Module, Box<Parsed>>>,
    pub(super) report: Report,
    /// The length of the byte order mark, which spans do not count.
    skipped: u32,
    size: Option<Size>,
    route: OnceCell<Result<Route, Error>>,
}

impl Analysis {
    pub(super) fn parsed(&self) -> Option<&Parsed> {
        self.read.as_ref().map(|read| read.as_deref().unwrap_or_else(|faulty| faulty))
    }
}

impl Document {
    /// `None` for a text in a language that boustro does not read.
    pub(super) fn open(
        item: TextDocumentItem,
        Host { registry, folder_of }: Host<'_>,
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
        let folder = folder_of(path);
        Some(Self { uri, version, is_published: false, language, folder, buffer, analysis })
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
        let (read, report) = match self
            .language
            .parse(Input::from_bytes(name, text).in_folder(self.folder.clone()), &settings.options)
        {
            Ok(mut parsed) => {
                // The settings are for every file.
                parsed.findings.ignored.clear();
                let report = parsed.check(Severity::Hint);
                (Some(Module::if_sound(parsed)), report)
            }
            Err(error) => (None, error.report().clone()),
        };
        let report =
            report.with_options_named(|name, value| settings::setting(self.language, name, value));
        Analysis { read, report, skipped, size: settings.options.target, route: OnceCell::new() }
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
        self.analysis.parsed()?.assistant()
    }

    /// The map that `inspect` would show, or else the report that says why there is none.
    pub(super) fn map(&self) -> Result<Map<'_>, &Report> {
        let Analysis { read, report, size, route, .. } = self.analysis;
        let Some(Ok(module)) = read else { return Err(report) };
        let source = module.source();
        if let Form::Drawing(drawing) = module.form() {
            return Ok(Map { drawing, route: None, source });
        }
        let canvas = size.map_or(Canvas::Natural, Canvas::Sized);
        let route = route.get_or_init(|| Compilation::new(module, canvas).job().route().cloned());
        Ok(Map::of_route(route.as_ref().map_err(Error::report)?, source))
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
