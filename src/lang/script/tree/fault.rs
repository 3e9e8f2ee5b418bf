//! The two ways in which a script can fail.

use boustro::wording::pluralised;
use boustro::{Code, Diagnostic, Severity, Span};

use super::Range;

#[derive(Clone, Copy)]
pub(crate) enum Fault {
    /// An index is past the end of an array of this length.
    Index(u8),
    Division,
}

impl Fault {
    /// The part of `range` that passes the check, if any does.
    pub(super) fn passing(self, Range { low, high }: Range) -> Option<Range> {
        match self {
            Self::Index(length) => {
                (low < length).then(|| Range { low, high: high.min(length - 1) })
            }
            Self::Division => (high > 0).then(|| Range { low: low.max(1), high }),
        }
    }

    pub(crate) fn is_possible(self, range: Range) -> bool {
        self.passing(range) != Some(range)
    }

    /// What a run prints, before the line.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Index(_) => "index out of range",
            Self::Division => "division by zero",
        }
    }

    fn code(self) -> Code {
        match self {
            Self::Index(_) => Code("bad-index"),
            Self::Division => Code("division-by-zero"),
        }
    }

    /// For an `operand` that always fails, perhaps only in the `call`. One that is not a constant gets
    /// only a warning, since the tests that narrowed it may also keep it from being reached.
    pub(super) fn diagnostic(self, operand: Span, range: Range, call: Option<Span>) -> Diagnostic {
        let (message, help) = match self {
            Self::Index(length) => (
                format!(
                    "this index is past the end of an array of {}",
                    pluralised(length.into(), "byte")
                ),
                format!("indices count from 0, so the last is {}", length - 1),
            ),
            Self::Division => {
                ("this divides by zero".into(), "test the divisor first, with `if`".into())
            }
        };
        let (severity, least) = match range.constant() {
            Some(_) => (Severity::Error, ""),
            None => (Severity::Warning, "at least "),
        };
        let found = Diagnostic::new(self.code(), message, help)
            .with_severity(severity)
            .with_label(operand, format!("this is always {least}{}", range.low));
        match call {
            Some(call) => found.with_label(call, "in this call"),
            None => found,
        }
    }
}
