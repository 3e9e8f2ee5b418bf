//! A diagnostic as miette draws it.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpt;
use super::{Diagnostic, Severity, Source};
use crate::wording::printable;

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    pub(crate) colour: bool,
    pub(crate) columns: usize,
}

impl Terminal {
    /// For a file or a pipe.
    pub(crate) const PLAIN: Self = Self { colour: false, columns: 100 };
}

/// A diagnostic with all its text made printable, and only an [`Excerpt`] of its source.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(super) struct Drawable {
    code: String,
    severity: Severity,
    message: String,
    help: String,
    excerpt: Excerpt,
}

impl Drawable {
    pub(super) fn new(source: &Source, diagnostic: &Diagnostic, columns: usize) -> Self {
        /// Room for line numbers and the marks of a clipped line.
        const GUTTER: usize = 16;
        Self {
            code: printable(diagnostic.code.0),
            severity: diagnostic.severity,
            // Without a snippet, nothing else would name the file.
            message: printable(&match diagnostic.span() {
                Some(_) => diagnostic.message.clone(),
                None => format!("{}: {}", source.name, diagnostic.message),
            }),
            help: printable(&diagnostic.help),
            excerpt: Excerpt::new(source, &diagnostic.labels, columns - GUTTER),
        }
    }
}

impl miette::Diagnostic for Drawable {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.code))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Hint => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels()))
    }
}

/// Writes the [human](super::Format::Human) format.
pub(super) fn write(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
    terminal: Terminal,
) -> fmt::Result {
    let columns = terminal.columns.clamp(40, 120);
    let theme =
        if terminal.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let drawable = Drawable {
        code: printable(&diagnostic.heading()),
        ..Drawable::new(source, diagnostic, columns)
    };
    // Lines break only at spaces, so that paths and options can be copied.
    GraphicalReportHandler::new_themed(theme)
        .with_width(columns)
        .with_break_words(false)
        .with_word_separator(textwrap::WordSeparator::AsciiSpace)
        .with_word_splitter(textwrap::WordSplitter::NoHyphenation)
        .render_report(out, &drawable)?;
    diagnostic.post_mortem.iter().try_for_each(|it| write!(out, "{}", it.display(source)))?;
    writeln!(out)
}
