//! The codes of this language's own diagnostics.

use crate::diagnostic::Code;

pub(super) const HALF_PAIR: Code = Code("half-pair");
pub(super) const UNKNOWN_PAIR: Code = Code("unknown-pair");
pub(super) const DOUBTFUL_OOK: Code = Code("doubtful-ook");
