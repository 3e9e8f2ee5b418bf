//! Commands that undo each other.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ir::Balanced;

pub(super) fn find(program: &Balanced, live: Range<usize>, findings: &mut Findings) {
    let commands = program.ops();
    let mut from = live.start;
    while let Some(distance) =
        commands[from..live.end].array_windows().position(|[a, b]| a.undoes(*b))
    {
        let middle = from + distance + 1;
        let outwards = commands[from..middle].iter().rev().zip(&commands[middle..live.end]);
        let depth = outwards.take_while(|(before, after)| before.undoes(**after)).count();
        from = middle + depth;
        findings.add_with(Code::CancellingPair, || cancelling(program, middle - depth..from));
    }
}

fn cancelling(program: &Balanced, commands: Range<usize>) -> Diagnostic {
    let span = program.extent(commands.clone());
    let help = "remove them, or check whether one of them is a slip";
    let diagnostic = Diagnostic::new(Code::CancellingPair, "these commands cancel out", help)
        .with_severity(Severity::Hint)
        .with_label(span, "together they do nothing");
    // Whatever stands between them is a comment, which must not go with them.
    if span.len() as usize == commands.len() {
        diagnostic.with_fix("Remove them", span, "")
    } else {
        diagnostic
    }
}
