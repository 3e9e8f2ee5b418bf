//! The diagnostics of one file.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::graphical::{self, Terminal};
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

/// The diagnostics of one file.
#[derive(Clone, Debug)]
pub struct Report {
    /// The file that the findings are about, which turns their spans into lines and columns.
    pub file: Arc<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn new(source: &Arc<Source>, found: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { file: Arc::clone(source), diagnostics: found.into_iter().collect() }
    }

    /// Whether any finding has exactly this severity.
    pub(crate) fn has(&self, severity: Severity) -> bool {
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
                Format::Human => graphical::write(out, &self.file, diagnostic, terminal),
                Format::Short => lines::short(out, &self.file, diagnostic),
                Format::Github => lines::github(out, &self.file, diagnostic),
                Format::Json => lines::json(out, &self.file, diagnostic),
            })
        })
    }
}

/// The [human](Format::Human) form.
impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Format::Human, Terminal::PLAIN).fmt(f)
    }
}
