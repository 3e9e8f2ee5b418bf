//! Finds likely mistakes in BF.
//!
//! A warning must be true on every interpreter, so each lint keeps quiet when it is not sure.
//! Nothing is said of the inside of a loop that is never entered: that is how comments are written.

mod prose;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::parser::Syntax;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::flow::{Flow, Skipped};
use crate::ir::Balanced;

pub(super) fn warnings(
    program: &Balanced,
    flow: &Flow,
    text: &str,
    Syntax { comment_ends, doubtful, .. }: &Syntax,
    findings: &mut Findings,
) {
    findings.extend(flow.endless.clone().map(|commands| endless(program, commands)));
    findings.extend(flow.underflow.map(|index| underflow(program, index)));
    for span in comment_ends.iter().filter_map(|&end| prose::punctuation_after(end, text)) {
        // A bracket that has an error needs no warning too.
        let runs =
            |index: usize| flow.is_live(index) && doubtful.binary_search(&(index as u32)).is_err();
        if program.index_at(span.start).is_some_and(runs) {
            findings.add_with(Code("command-in-prose"), || {
                prose::diagnostic(span, &text[span.range()])
            });
        }
    }
}

pub(super) fn hints(program: &Balanced, flow: &Flow, findings: &mut Findings) {
    for (commands, reason) in &flow.skipped {
        if *reason != Skipped::Comment {
            findings.add_with(Code::DEAD_CODE, || dead(program, commands.clone(), *reason));
        }
    }
    flow.live().for_each(|commands| find_cancelling(program, commands, findings));
}

fn endless(program: &Balanced, commands: Range<usize>) -> Diagnostic {
    let help = "a loop ends when its `]` finds a zero: look for a missing `-`, `<` or `>`";
    Diagnostic::new(Code("endless-loop"), "this loop is always entered and never ends", help)
        .with_severity(Severity::Warning)
        .with_label(program.origin(commands.start), "the cell is not zero here")
        .with_label(program.origin(commands.end - 1), "and it never reaches zero here")
}

fn underflow(program: &Balanced, index: usize) -> Diagnostic {
    let help = "boustro's tape grows to the left, but many interpreters stop, wrap or stay put; start the program with enough `>` to make room";
    Diagnostic::new(Code("left-of-start"), "this moves left of the first cell", help)
        .with_severity(Severity::Warning)
        .with_label(program.origin(index), "the head is on cell 0 here")
}

fn dead(program: &Balanced, commands: Range<usize>, reason: Skipped) -> Diagnostic {
    let (message, label) = match reason {
        Skipped::Unreachable => ("these commands never run", "the loop before them never ends"),
        _ => ("this loop is never entered", "the cell is always zero here"),
    };
    let span = program.extent(commands);
    Diagnostic::new(
        Code::DEAD_CODE,
        message,
        "remove the dead code, or check the commands that lead to it",
    )
    .with_severity(Severity::Hint)
    .with_label(span, label)
}

/// Commands that undo each other, such as `+-` and `>+-<`.
fn find_cancelling(program: &Balanced, live: Range<usize>, findings: &mut Findings) {
    let commands = program.ops();
    let mut from = live.start;
    while let Some(distance) =
        commands[from..live.end].array_windows().position(|[a, b]| a.undoes(*b))
    {
        let middle = from + distance + 1;
        let outwards = commands[from..middle].iter().rev().zip(&commands[middle..live.end]);
        let depth = outwards.take_while(|(before, after)| before.undoes(**after)).count();
        from = middle + depth;
        findings.add_with(Code::CANCELLING_PAIR, || cancelling(program, middle - depth..from));
    }
}

fn cancelling(program: &Balanced, commands: Range<usize>) -> Diagnostic {
    let span = program.extent(commands.clone());
    let help = "remove them, or check whether one of them is a slip";
    let diagnostic = Diagnostic::new(Code::CANCELLING_PAIR, "these commands cancel out", help)
        .with_severity(Severity::Hint)
        .with_label(span, "together they do nothing");
    // Whatever stands between the commands is a comment, which the fix must not remove.
    if span.len() as usize == commands.len() {
        diagnostic.with_fix("Remove them", span, "")
    } else {
        diagnostic
    }
}
