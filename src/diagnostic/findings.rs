//! Diagnostics as an analysis finds them, in any order and any number.

use std::sync::Arc;

use super::{Code, Diagnostic, Error, Report, Severity, Source};
use crate::limits;
use crate::wording::pluralised;

/// Collects a file's diagnostics: keeps the first 50 of each code and severity, and counts the
/// rest.
#[derive(Clone, Debug)]
pub struct Findings {
    /// How many of each code and severity are kept.
    pub(crate) limit: usize,
    kept: Vec<Diagnostic>,
    counts: Vec<((Code, Severity), usize)>,
    /// The options that had no effect, each with its warning. These warnings are kept apart, since
    /// an option that is given for many files need apply to only one file.
    pub(crate) ignored: Vec<(&'static str, Diagnostic)>,
}

impl Default for Findings {
    fn default() -> Self {
        let (kept, counts, ignored) = Default::default();
        Self { limit: limits::DIAGNOSTICS, kept, counts, ignored }
    }
}

impl Findings {
    /// Adds a [`Diagnostic`], or all the diagnostics of an [`Error`].
    pub fn add(&mut self, found: impl Into<Error>) {
        self.extend(found.into().report().diagnostics().iter().cloned());
    }

    fn push(&mut self, diagnostic: Diagnostic) {
        let count = self.count_of(diagnostic.code, diagnostic.severity);
        *count += 1;
        if *count <= self.limit {
            self.kept.push(diagnostic);
        }
    }

    /// Adds a diagnostic with a `code` that a file may have millions of, all of one severity.
    /// `build` runs only if the diagnostic is kept.
    pub fn add_with(&mut self, code: impl Into<Code>, build: impl FnOnce() -> Diagnostic) {
        let code = code.into();
        match self.counts.iter_mut().find(|((counted, _), _)| *counted == code) {
            Some((_, count)) if *count >= self.limit => *count += 1,
            _ => self.push(build()),
        }
    }

    /// Warns that the option `name` has no effect on this file, if the option was given.
    pub fn ignore_option(&mut self, name: &'static str, reason: &str, help: &str) {
        let found =
            Diagnostic::new(Code::NOT_APPLICABLE, format!("`--{name}` is ignored: {reason}"), help);
        self.ignored.push((name, found.with_severity(Severity::Warning)));
    }

    /// Makes `cause`, if there is one, the only finding, since the others may follow from it.
    pub(crate) fn supersede(&mut self, cause: Option<Diagnostic>) {
        if let Some(cause) = cause {
            *self = Self::default();
            self.push(cause);
        }
    }

    /// Adds to the help of each finding of `code`.
    pub(crate) fn add_help(&mut self, code: Code, help: &str) {
        self.kept.iter_mut().filter(|it| it.code == code).for_each(|it| it.help += help);
    }

    /// Counts `count` more errors of `code`, which are past the limit and so not stored.
    pub(crate) fn count_omitted(&mut self, code: Code, count: usize) {
        *self.count_of(code, Severity::Error) += count;
    }

    fn count_of(&mut self, code: Code, severity: Severity) -> &mut usize {
        let found = self.counts.iter().position(|(kind, _)| *kind == (code, severity));
        let index = found.unwrap_or_else(|| {
            self.counts.push(((code, severity), 0));
            self.counts.len() - 1
        });
        &mut self.counts[index].1
    }

    /// Whether any finding so far is an error.
    pub fn has_errors(&self) -> bool {
        self.kept.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub(crate) fn has(&self, code: Code) -> bool {
        self.kept.iter().any(|diagnostic| diagnostic.code == code)
    }

    pub(crate) fn error_count(&self) -> usize {
        self.counts.iter().filter(|((_, it), _)| *it == Severity::Error).map(|(_, n)| n).sum()
    }

    pub(crate) fn drop_milder_than(&mut self, mildest: Severity) {
        self.kept.retain(|found| found.severity >= mildest);
        self.ignored.retain(|(_, found)| found.severity >= mildest);
    }

    /// Drops allowed warnings and hints, keeps the most severe up to the limit, and sorts them by
    /// position. A last hint says how many were left out.
    pub(crate) fn into_report(mut self, source: &Arc<Source>, allowed: &[Code]) -> Report {
        std::mem::take(&mut self.ignored).into_iter().for_each(|(_, found)| self.push(found));
        let Self { mut kept, counts, .. } = self;
        kept.retain(|found| !found.is_allowed(allowed));
        let is_kept = |kind| kept.iter().any(|found| (found.code, found.severity) == kind);
        let total: usize = counts.iter().filter(|(kind, _)| is_kept(*kind)).map(|(_, n)| n).sum();

        let place = |found: &Diagnostic| found.span().map(|span| span.start);
        kept.sort_by_key(|found| (std::cmp::Reverse(found.severity), place(found)));
        kept.truncate(limits::DIAGNOSTICS);
        kept.sort_by_key(place);
        if total > kept.len() {
            kept.push(more(total - kept.len()));
        }
        Report::new(source, kept)
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, found: I) {
        found.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

/// The diagnostics that are kept, in the order in which they were added.
impl IntoIterator for Findings {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.into_iter()
    }
}

fn more(count: usize) -> Diagnostic {
    let message = format!("{} not shown", pluralised(count as u64, "more problem"));
    let help = format!("mend the {} above and check again", limits::DIAGNOSTICS);
    Diagnostic::new(Code::MORE_DIAGNOSTICS, message, help).with_severity(Severity::Hint)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Span;

    #[test]
    fn warnings_never_crowd_out_an_error_and_allowed_ones_are_not_counted() {
        let at =
            |code: Code, offset| Diagnostic::new(code, "", "").with_label(Span::at(offset), "");
        let mut findings = Findings::default();
        findings.extend((0..70).map(|n| at(Code::NO_PROGRAM, n).with_severity(Severity::Warning)));
        findings.add(at(Code::UNCLOSED_LOOP, 99));
        let report = |allowed| findings.clone().into_report(&Source::empty("a"), allowed);

        let all = report(&[]);
        assert_eq!(all.diagnostics()[49].code, Code::UNCLOSED_LOOP);
        assert_eq!(all.diagnostics()[50].message, "21 more problems not shown");
        assert_eq!(report(&[Code::NO_PROGRAM, Code::UNCLOSED_LOOP]).diagnostics().len(), 1);

        findings.add(at(Code::NO_PROGRAM, 200));
        let report = |allowed| findings.clone().into_report(&Source::empty("a"), allowed);
        assert_eq!(report(&[]).diagnostics()[49].span(), Some(Span::at(200)));
        assert_eq!(report(&[Code::NO_PROGRAM]).diagnostics().len(), 2);
    }
}
