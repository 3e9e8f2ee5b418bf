//! What went wrong and where: sources, spans, codes and the renderings.

mod code;
mod error;
mod excerpt;
mod findings;
mod github;
mod human;
mod json;
mod report;
mod short;
mod source;
mod span;
mod text;
mod window;

pub use code::Code;
pub use error::Error;
pub(crate) use findings::Findings;
pub(crate) use human::Terminal;
pub use report::{Format, Report};
pub(crate) use source::Source;
pub(crate) use span::Location;
pub use span::Span;
pub(crate) use text::decode;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The job cannot be done.
    Error,
    /// The job is done, but the result may not be what was meant.
    Warning,
    /// Worth knowing.
    Hint,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

/// One finding about one file.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: Code,
    severity: Severity,
    message: String,
    help: String,
    /// The first label is the place of the finding. One about a whole file has none.
    labels: Vec<Label>,
    fixes: Vec<Fix>,
}

/// An edit that mends a finding.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) span: Span,
    pub(crate) replacement: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Diagnostic {
    /// An error. Help is not optional: every diagnostic says what to do next.
    pub(crate) fn new(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            help: help.into(),
            labels: Vec::new(),
            fixes: Vec::new(),
        }
    }

    pub(crate) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub(crate) fn with_label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub(crate) fn with_fix(
        mut self,
        title: impl Into<String>,
        span: Span,
        replacement: impl Into<String>,
    ) -> Self {
        self.fixes.push(Fix { title: title.into(), span, replacement: replacement.into() });
        self
    }

    /// The kind of finding.
    pub fn code(&self) -> Code {
        self.code
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// One line that says what is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it is, unless it is about the file as a whole.
    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub(crate) fn fixes(&self) -> &[Fix] {
        &self.fixes
    }

    /// `error[unclosed-loop]`
    fn heading(&self) -> String {
        format!("{}[{}]", self.severity.name(), self.code.name())
    }
}
