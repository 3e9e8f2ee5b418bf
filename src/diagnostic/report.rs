//! The diagnostics of one file.

use std::fmt;
use std::sync::Arc;

use super::{Diagnostic, Severity, Source, Terminal, github, human, json, short};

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
#[derive(Clone, Debug)]
pub struct Report {
    source: Arc<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn new(source: &Arc<Source>, found: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { source: Arc::clone(source), diagnostics: found.into_iter().collect() }
    }

    /// A report on a file as a whole.
    pub(crate) fn about_file(name: &str, diagnostic: Diagnostic) -> Self {
        Self::new(&Source::empty(name), [diagnostic])
    }

    /// Whether any finding is this grave.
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

    pub(crate) fn display(&self, format: Format, terminal: Terminal) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            self.diagnostics.iter().try_for_each(|diagnostic| match format {
                Format::Human => human::write(out, &self.source, diagnostic, terminal),
                Format::Short => short::write(out, &self.source, diagnostic),
                Format::Github => github::write(out, &self.source, diagnostic),
                Format::Json => json::write(out, &self.source, diagnostic),
            })
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Format::Human, Terminal::PLAIN).fmt(f)
    }
}

impl std::error::Error for Report {}
