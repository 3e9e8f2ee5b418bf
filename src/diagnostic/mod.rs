//! What went wrong and where: sources, spans, codes and the renderings.

mod advice;
mod code;
mod dump;
mod error;
mod excerpt;
mod findings;
mod graphical;
mod lines;
mod post_mortem;
mod report;
mod source;
mod span;
mod text;

pub use code::Code;
pub(crate) use dump::{Dump, character};
pub use error::Error;
pub use findings::Findings;
pub(crate) use graphical::Terminal;
pub(crate) use lines::Place;
pub(crate) use post_mortem::PostMortem;
pub use report::{Format, Report};
pub use source::Source;
pub use span::{Location, Pixel, Span};
pub(crate) use text::decode;

/// How much a [`Diagnostic`] matters. The graver is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing.
    Hint,
    /// The job is done, but the result may not be what was meant.
    Warning,
    /// The job cannot be done.
    Error,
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
///
/// A language, a layout or a backend can return a diagnostic as its [`Error`]. The diagnostic is
/// then shown in the source that is being compiled.
///
/// ```
/// use boustro::{Diagnostic, Error, Format, Severity, Source, Span};
///
/// let found = Diagnostic::new("shouting", "this word is in capitals", "use lower case")
///     .with_severity(Severity::Warning)
///     .with_label(Span { start: 4, end: 7 }, "here")
///     .with_fix("Lower it", Span { start: 4, end: 7 }, "two");
/// let error = Error::from(found).in_source(&Source::text("a.txt", "one\nTWO"));
/// assert_eq!(error.report().render(Format::Short), "a.txt:2:1: warning[shouting]: this word is in capitals\n");
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The kind of finding.
    pub code: Code,
    /// How much the finding matters.
    pub severity: Severity,
    /// One line that says what is wrong.
    pub message: String,
    /// What to do about the finding.
    pub help: String,
    /// The first label is the place of the finding. A finding about a whole file has no label.
    labels: Vec<Label>,
    fixes: Vec<Fix>,
    post_mortem: Option<Box<PostMortem>>,
}

/// An edit that mends a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What an editor's menu calls the fix.
    pub title: String,
    /// The text to replace. The span is empty for an insertion.
    pub span: Span,
    /// The text to put in place of the span.
    pub replacement: String,
    /// Whether `check --fix` applies the edit unasked.
    pub is_safe: bool,
}

/// A remark on one place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub span: Span,
    /// The remark.
    pub text: String,
}

impl Diagnostic {
    /// An error. `code` is a [`Code`] or a name of your own, and `help` says what to do next.
    pub fn new(code: impl Into<Code>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            severity: Severity::Error,
            message: message.into(),
            help: help.into(),
            labels: Vec::new(),
            fixes: Vec::new(),
            post_mortem: None,
        }
    }

    /// Sets the severity, to make the diagnostic a warning or a hint.
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Adds a label. The first label gives the place of the finding.
    pub fn with_label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Offers an edit that replaces `span`.
    pub fn with_fix(
        mut self,
        title: impl Into<String>,
        span: Span,
        replacement: impl Into<String>,
    ) -> Self {
        let (title, replacement) = (title.into(), replacement.into());
        self.fixes.push(Fix { title, span, replacement, is_safe: false });
        self
    }

    /// Offers an edit that needs no review. It mends an error in the only way that can have been meant,
    /// or else it cannot change what the program does, under any option.
    pub fn with_safe_fix(
        self,
        title: impl Into<String>,
        span: Span,
        replacement: impl Into<String>,
    ) -> Self {
        let mut offered = self.with_fix(title, span, replacement);
        offered.fixes.last_mut().into_iter().for_each(|fix| fix.is_safe = true);
        offered
    }

    /// Whether `allowed` silences this finding. Nothing silences an error.
    pub(crate) fn is_allowed(&self, allowed: &[Code]) -> bool {
        self.severity != Severity::Error && allowed.contains(&self.code)
    }

    pub(crate) fn with_no_safe_fix(mut self) -> Self {
        self.fixes.iter_mut().for_each(|fix| fix.is_safe = false);
        self
    }

    pub(crate) fn with_post_mortem(self, post_mortem: PostMortem) -> Self {
        Self { post_mortem: Some(post_mortem.into()), ..self }
    }

    /// The primary span, unless the diagnostic is about the file as a whole.
    pub(crate) fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// The places that the diagnostic points to, the primary label first.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The edits that would mend the finding. The edits are alternatives: apply only one.
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }

    /// `error[unclosed-loop]`
    fn heading(&self) -> String {
        format!("{}[{}]", self.severity.name(), self.code)
    }
}
