//! The codes of this language's own diagnostics.

use crate::diagnostic::Code;

pub(super) const IMPOSSIBLE_TURN: Code = Code("impossible-turn");
pub(super) const OFF_THE_PATH: Code = Code("off-the-path");
pub(super) const REPEATED_COMMAND: Code = Code("repeated-command");
