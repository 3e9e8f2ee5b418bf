//! The diagnostics of one file.

use std::fmt::{self, Display};
use std::sync::{Arc, OnceLock};

use miette::{LabeledSpan, SourceCode};

use super::graphical::{self, Drawable, Terminal};
use super::headline::{Call, RecentCalls};
use super::{Diagnostic, Severity, Source, lines};

/// How a [`Report`] is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The source, with labels and help.
    Human,
    /// `path:line:column: severity[code]: message`
    Short,
    /// One JSON object a line.
    Json,
    /// Annotations for GitHub Actions.
    Github,
}

/// The diagnostics of one file. `Display` gives the [human](Format::Human) form.
///
/// As a [`miette::Diagnostic`] it is its gravest finding, with the others as related ones. The
/// source code and the labels that miette gets are those of a short, printable excerpt, so that no
/// line is too long for it. [`Diagnostic::labels`] has the spans in the whole file.
///
/// miette's graphical handler draws the snippets itself, so `Display` gives the message alone when
/// it is called as that handler calls it: straight after `source_code` and then `severity`.
/// [`Self::render`] always gives the whole report.
pub struct Report {
    source: Arc<Source>,
    diagnostics: Vec<Diagnostic>,
    /// The findings as miette gets them, the gravest first.
    drawables: OnceLock<Vec<Drawable>>,
    calls: RecentCalls,
}

impl Report {
    /// A report on `source`.
    pub fn new(source: &Arc<Source>, found: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self {
            source: Arc::clone(source),
            diagnostics: found.into_iter().collect(),
            drawables: OnceLock::new(),
            calls: RecentCalls::default(),
        }
    }

    /// A report on a file as a whole.
    pub(crate) fn about_file(name: &str, diagnostic: Diagnostic) -> Self {
        Self::new(&Source::empty(name), [diagnostic])
    }

    /// The file that it is about, which turns its spans into lines and columns.
    pub fn file(&self) -> &Arc<Source> {
        &self.source
    }

    /// Whether any finding has exactly this severity.
    pub fn has(&self, severity: Severity) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == severity)
    }

    /// The findings, in the order of the file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The report as text, without colour.
    pub fn render(&self, format: Format) -> String {
        self.display(format, Terminal::PLAIN).to_string()
    }

    pub(crate) fn display(&self, format: Format, terminal: Terminal) -> impl Display {
        fmt::from_fn(move |out| {
            self.diagnostics.iter().try_for_each(|diagnostic| match format {
                Format::Human => graphical::write(out, &self.source, diagnostic, terminal),
                Format::Short => lines::short(out, &self.source, diagnostic),
                Format::Github => lines::github(out, &self.source, diagnostic),
                Format::Json => lines::json(out, &self.source, diagnostic),
            })
        })
    }

    fn drawables(&self, call: Call) -> &[Drawable] {
        const MIETTE_COLUMNS: usize = 80;
        self.calls.record(call);
        self.drawables.get_or_init(|| {
            let mut found: Vec<_> = self.diagnostics.iter().collect();
            found.sort_by_key(|found| found.severity as u8);
            found.iter().map(|found| Drawable::new(&self.source, found, MIETTE_COLUMNS)).collect()
        })
    }
}

impl Clone for Report {
    fn clone(&self) -> Self {
        Self::new(&self.source, self.diagnostics.clone())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { source, diagnostics, .. } = self;
        f.debug_struct("Report").field("source", source).field("diagnostics", diagnostics).finish()
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.calls.display_is_headline() {
            return self.drawables(Call::Other).first().map_or(Ok(()), |gravest| gravest.fmt(f));
        }
        self.display(Format::Human, Terminal::PLAIN).fmt(f)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        self.drawables(Call::Other).first()?.code()
    }

    fn severity(&self) -> Option<miette::Severity> {
        self.drawables(Call::Severity).first()?.severity()
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.drawables(Call::Other).first()?.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.drawables(Call::SourceCode).first()?.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.drawables(Call::Other).first()?.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.drawables(Call::Other).get(1..)?.iter().map(|other| other as _)))
    }
}
