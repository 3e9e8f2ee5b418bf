//! The codes of this language's own diagnostics.

use crate::diagnostic::Code;

pub(super) const COMMAND_IN_PROSE: Code = Code("command-in-prose");
pub(super) const ENDLESS_LOOP: Code = Code("endless-loop");
pub(super) const LEFT_OF_START: Code = Code("left-of-start");
pub(super) const LOOKS_LIKE_OOK: Code = Code("looks-like-ook");
