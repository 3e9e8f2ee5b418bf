//! The codes of this language's own diagnostics.

use crate::diagnostic::Code;

pub(super) const TEXT_LENGTH: Code = Code("text-length");
pub(super) const UNKNOWN_MOVE: Code = Code("unknown-move");
pub(super) const ILLEGAL_FLEX: Code = Code("illegal-flex");
pub(super) const UNCLOSED_QUOTE: Code = Code("unclosed-quote");
pub(super) const UNCLOSED_GROUP: Code = Code("unclosed-group");
