//! Finds likely mistakes in BF.
//!
//! A warning must be true on every interpreter, so each lint keeps quiet when it is not sure.
//! Nothing is said of the inside of a loop that is never entered: that is how comments are written.

mod prose;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::iter;
use std::ops::Range;

use super::parser::Syntax;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::flow::{Flow, Skipped};
use crate::ir::{Balanced, Command, Effect};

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

/// A fix is safe only in the part `editable` of `text`, which is found when it is first needed.
pub(super) fn hints(
    program: &Balanced,
    flow: &Flow,
    text: &str,
    editable: impl FnOnce() -> usize,
    findings: &mut Findings,
) {
    for (commands, reason) in &flow.skipped {
        if *reason != Skipped::Comment {
            findings.add_with(Code::DEAD_CODE, || dead(program, commands.clone(), *reason));
        }
    }
    let editable = LazyCell::new(editable);
    for commands in flow.live().flat_map(|live| cancelling_pairs(program.ops(), live)) {
        findings.add_with(Code::CANCELLING_PAIR, || cancelling(program, commands, text, *editable));
    }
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
fn cancelling_pairs(
    commands: &[Command],
    live: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let mut from = live.start;
    iter::from_fn(move || {
        let distance = commands[from..live.end].array_windows().position(|[a, b]| a.undoes(*b))?;
        let middle = from + distance + 1;
        let outwards = commands[from..middle].iter().rev().zip(&commands[middle..live.end]);
        let depth = outwards.take_while(|(before, after)| before.undoes(**after)).count();
        from = middle + depth;
        Some(middle - depth..from)
    })
}

fn cancelling(
    program: &Balanced,
    commands: Range<usize>,
    text: &str,
    editable: usize,
) -> Diagnostic {
    let span = program.extent(commands.clone());
    let help = "remove them, or check whether one of them is a slip";
    let diagnostic = Diagnostic::new(Code::CANCELLING_PAIR, "these commands cancel out", help)
        .with_severity(Severity::Hint)
        .with_label(span, "together they do nothing");
    // Whatever stands between the commands is a comment, which the fix must not remove.
    if span.len() as usize != commands.len() {
        let is_apart = text[span.range()].contains(['\r', '\n']);
        let last = program.origin(commands.end - 1);
        return if is_apart { diagnostic.with_label(last, "the last of them") } else { diagnostic };
    }
    // At cell 0, `<>` is a fault on a strict tape, and a move to the right on a clamped one.
    let stays_right = Effect::of(&program.ops()[commands]).is_some_and(|it| it.reach.low == 0);
    let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
    let is_letter = char::is_alphanumeric;
    let is_in_prose = before.ends_with(is_letter)
        || after.starts_with(is_letter)
        || (before.trim_end_matches(' ').ends_with(is_letter)
            && after.trim_start_matches(' ').starts_with(is_letter));
    if stays_right && !is_in_prose && span.end as usize <= editable {
        diagnostic.with_safe_fix("Remove them", span, "")
    } else {
        diagnostic.with_fix("Remove them", span, "")
    }
}
