//! What a script's names mean, and the faults that show without following its values.

mod calls;
pub(super) mod lint;
mod misuse;
pub(super) mod names;
mod resolve;

use boustro::Findings;

use super::syntax::ast::Block;
use names::Names;

/// A script with no errors after this has only sound calls, and can be inlined.
pub(super) fn check(script: &Block, text: &str, findings: &mut Findings) -> Names {
    let (names, bodies) = resolve::resolve(script, text, findings);
    calls::check(bodies, &names, text, findings);
    names
}
