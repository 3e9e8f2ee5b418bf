//! The report for people, drawn by miette.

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

pub(super) fn write(
    out: &mut impl fmt::Write,
    source: &Source,
    diagnostic: &Diagnostic,
    terminal: Terminal,
) -> fmt::Result {
    /// Room for line numbers and the marks of a clipped line.
    const GUTTER: usize = 16;
    let columns = terminal.columns.clamp(40, 120);
    let theme =
        if terminal.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let drawn = Drawn {
        diagnostic,
        // Without a snippet, nothing else would name the file.
        message: printable(&match diagnostic.span() {
            Some(_) => diagnostic.message.clone(),
            None => format!("{}: {}", source.name(), diagnostic.message),
        }),
        excerpt: Excerpt::new(source, &diagnostic.labels, columns - GUTTER),
    };
    // Lines break only at spaces, so that paths and options can be copied.
    GraphicalReportHandler::new_themed(theme)
        .with_width(columns)
        .with_break_words(false)
        .with_word_separator(textwrap::WordSeparator::AsciiSpace)
        .with_word_splitter(textwrap::WordSplitter::NoHyphenation)
        .render_report(out, &drawn)?;
    writeln!(out)
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Drawn<'a> {
    diagnostic: &'a Diagnostic,
    message: String,
    excerpt: Excerpt,
}

impl miette::Diagnostic for Drawn<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.diagnostic.heading()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Hint => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(printable(&self.diagnostic.help)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels()))
    }
}
