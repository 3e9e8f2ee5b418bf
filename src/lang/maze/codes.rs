//! The codes of this language's own diagnostics.

use crate::diagnostic::Code;

pub(super) const WRONG_HEADER: Code = Code("wrong-header");
pub(super) const DOUBTFUL_MAZE: Code = Code("doubtful-maze");
pub(super) const NO_ROUTE: Code = Code("no-route");
pub(super) const NO_GRID: Code = Code("no-grid");
