//! A diagnostic as miette draws it.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::Excerpt;
use super::{Diagnostic, Severity, Source, Span};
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

    fn width(self) -> usize {
        self.columns.clamp(40, 120)
    }

    fn handler(self) -> GraphicalReportHandler {
        let theme =
            if self.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        // Lines break only at spaces, so that paths and options can be copied.
        GraphicalReportHandler::new_themed(theme)
            .with_width(self.width())
            .with_break_words(false)
            .with_word_separator(textwrap::WordSeparator::AsciiSpace)
            .with_word_splitter(textwrap::WordSplitter::NoHyphenation)
    }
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
        (!self.help.is_empty()).then(|| Box::new(&self.help) as _)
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
    let drawable = Drawable {
        code: printable(&diagnostic.heading()),
        ..Drawable::new(source, diagnostic, terminal.width())
    };
    terminal.handler().render_report(out, &drawable)?;
    diagnostic.post_mortem.iter().try_for_each(|it| write!(out, "{}", it.display(source)))?;
    writeln!(out)
}

impl Source {
    /// The lines around `span` with a label, as a report shows them.
    pub(crate) fn excerpt(&self, span: Span, label: &str, terminal: Terminal) -> String {
        let labelled = Diagnostic::new("", "", "").with_label(span, label);
        let (drawable, mut report) =
            (Drawable::new(self, &labelled, terminal.width()), String::new());
        terminal.handler().render_report(&mut report, &drawable).expect("a string takes any text");
        // miette draws a snippet only as a part of a report.
        report.split_inclusive('\n').skip_while(|line| !line.contains('╭')).collect()
    }
}
