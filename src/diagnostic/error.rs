//! The error of every fallible job in the library.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::io;
use std::sync::{Arc, OnceLock};

use miette::{LabeledSpan, SourceCode};

use super::graphical::Drawable;
use super::{Code, Diagnostic, Report, Source};
use crate::wording::printable;

/// Why a job failed.
///
/// `Display` gives one line, about the first of the gravest findings. `Debug` gives the whole
/// [report](Self::report), so a `main` may return the error. If a writer failed, the
/// [source](std::error::Error::source) is the `io::Error`.
///
/// As a [`miette::Diagnostic`] the error lists the other findings as related. miette's labels count
/// in a short, printable excerpt, and [`Diagnostic::labels`] in the whole file.
#[derive(Clone)]
pub struct Error(Arc<Inner>);

struct Inner {
    report: Report,
    subject: Subject,
    /// The findings as miette gets them, the gravest first.
    drawables: OnceLock<Vec<Drawable>>,
}

/// What an error is about.
enum Subject {
    /// The file of the error's report.
    File,
    /// A source that the stage which failed does not know.
    UnknownSource,
    /// A writer. Only the writer's owner knows its name, and whether a closed pipe matters.
    Output(io::Error),
}

impl Error {
    fn new(report: Report, subject: Subject) -> Self {
        Self(Arc::new(Inner { report, subject, drawables: OnceLock::new() }))
    }

    /// An error in a file as a whole.
    pub(crate) fn about_file(name: &str, diagnostic: Diagnostic) -> Self {
        Report::new(&Source::empty(name), [diagnostic]).into()
    }

    /// An error in a value that the user gave, such as an option's.
    pub(crate) fn invalid(message: &str) -> Self {
        Diagnostic::new(Code::NOT_APPLICABLE, message, "give another value").into()
    }

    /// Findings that wait for [their source](Self::in_source).
    pub(crate) fn unplaced(found: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self::new(Report::new(&Source::empty("<unknown>"), found), Subject::UnknownSource)
    }

    /// All the error's findings.
    pub fn report(&self) -> &Report {
        &self.0.report
    }

    /// Says which source an error is about, if the stage that failed did not know. A
    /// [`Module`](crate::Module) does this for the stages that it runs.
    pub fn in_source(self, source: &Arc<Source>) -> Self {
        match self.0.subject {
            Subject::UnknownSource => {
                Report::new(source, self.report().diagnostics().to_vec()).into()
            }
            _ => self,
        }
    }

    /// The I/O error, if a writer failed.
    pub(crate) fn of_writer(&self) -> Option<&io::Error> {
        if let Subject::Output(error) = &self.0.subject { Some(error) } else { None }
    }

    fn gravest_first(&self) -> Vec<&Diagnostic> {
        let mut found: Vec<_> = self.report().diagnostics().iter().collect();
        found.sort_by_key(|found| Reverse(found.severity));
        found
    }

    fn drawables(&self) -> &[Drawable] {
        const MIETTE_COLUMNS: usize = 80;
        let draw = |found| Drawable::new(&self.report().file, found, MIETTE_COLUMNS);
        self.0.drawables.get_or_init(|| self.gravest_first().into_iter().map(draw).collect())
    }
}

impl From<Report> for Error {
    fn from(report: Report) -> Self {
        Self::new(report, Subject::File)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::unplaced([diagnostic])
    }
}

/// For a write that failed.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, IsADirectory, NotFound, QuotaExceeded, StorageFull};
        let help = match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                "free some space, or write somewhere else"
            }
            NotFound => "create its folder first",
            IsADirectory => "name a file inside this folder",
            _ => "check that you may write there, or write somewhere else",
        };
        let found = Diagnostic::new(Code::WRITE_FAILED, format!("writing failed: {error}"), help);
        Self::new(Report::new(&Source::empty("<output>"), [found]), Subject::Output(error))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (source, Some(&found)) = (&self.report().file, self.gravest_first().first()) else {
            return Ok(());
        };
        f.write_str(&printable(&match (&self.0.subject, found.span()) {
            (Subject::Output(_), _) => "cannot write the output".into(),
            (Subject::UnknownSource, _) => found.message.clone(),
            (Subject::File, None) => format!("{}: {}", source.name, found.message),
            (Subject::File, Some(span)) => {
                format!("{}:{}: {}", source.name, source.place(span), found.message)
            }
        }))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self.report(), f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.of_writer()?)
    }
}

impl miette::Diagnostic for Error {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        self.drawables().first()?.code()
    }

    fn severity(&self) -> Option<miette::Severity> {
        self.drawables().first()?.severity()
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.drawables().first()?.help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.drawables().first()?.source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.drawables().first()?.labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.drawables().get(1..)?.iter().map(|other| other as _)))
    }
}
