//! Finds likely mistakes in BF that is sound.
//!
//! A warning must be true on every interpreter, so each lint keeps quiet when it is not sure.
//! Nothing is said of the inside of a loop that is never entered: that is how comments are written.

mod flow;
mod pairs;
mod prose;
mod shrink;
mod tape;
#[cfg(test)]
mod tests;

pub(crate) use flow::Flow;
pub(crate) use shrink::shrink;

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::ir::Balanced;
use flow::Skipped;

pub(crate) fn lint(program: &Balanced, text: &str, findings: &mut Findings) {
    let flow = Flow::of(program);
    findings.extend(flow.endless.clone().map(|commands| endless(program, commands)));
    findings.extend(flow.underflow.map(|index| underflow(program, index)));
    for (commands, reason) in &flow.skipped {
        if *reason != Skipped::Comment {
            findings.add_with(Code::DeadCode, || dead(program, commands.clone(), *reason));
        }
    }
    flow.live().for_each(|commands| pairs::find(program, commands, findings));
    prose::find(program, &flow, text, findings);
}

fn endless(program: &Balanced, commands: Range<usize>) -> Diagnostic {
    let help = "a loop ends when its `]` finds a zero: look for a missing `-`, `<` or `>`";
    Diagnostic::new(Code::EndlessLoop, "this loop is always entered and never ends", help)
        .with_severity(Severity::Warning)
        .with_label(program.origin(commands.start), "the cell is not zero here")
        .with_label(program.origin(commands.end - 1), "and it never reaches zero here")
}

fn underflow(program: &Balanced, index: usize) -> Diagnostic {
    let help = "boustro's tape grows to the left, but many interpreters stop, wrap or stay put; start the program with enough `>` to make room";
    Diagnostic::new(Code::LeftOfStart, "this moves left of the first cell", help)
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
        Code::DeadCode,
        message,
        "remove the dead code, or check the commands that lead to it",
    )
    .with_severity(Severity::Hint)
    .with_label(span, label)
}
