//! Recognises a stream of commands that a generator has cut into lines of one width.

use std::ops::Range;

use super::{Formatter, LONG, MOST_LEVELS, SHORT, SourceLine, Spacing, WIDTH, indentation};
use crate::ir::Command;

impl SourceLine<'_> {
    fn is_code(&self) -> bool {
        !self.code.is_empty() && self.comment.is_empty()
    }

    fn length(&self) -> usize {
        self.whole.trim().len()
    }

    fn indent(&self) -> usize {
        self.whole.len() - self.whole.trim_start().len()
    }
}

/// How many of the first lines are full: long, or as long as a neighbour.
fn count_full(lines: &[SourceLine<'_>]) -> usize {
    let is_full = |&(index, line): &(usize, &SourceLine<'_>)| {
        let is_alike = |it: &SourceLine<'_>| {
            it.length().abs_diff(line.length()) <= 1 && it.indent() == line.indent()
        };
        let mut neighbours =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|it| lines.get(it));
        line.is_code() && line.length() >= if neighbours.any(is_alike) { SHORT } else { LONG }
    };
    lines.iter().enumerate().take_while(is_full).count()
}

/// How many of the first lines could be one stream: full lines, and then perhaps its end.
pub(super) fn paragraph_length(lines: &[SourceLine<'_>]) -> usize {
    match lines.split_at(count_full(lines)) {
        (full @ [.., last], [end, ..]) if end.is_code() && end.indent() <= last.indent() => {
            full.len() + 1
        }
        (full, _) => full.len().max(1),
    }
}

impl Formatter<'_> {
    /// Whether such lines really are one. Lines that are all in order never are.
    pub(super) fn is_wrapped(&self, lines: &[SourceLine<'_>]) -> bool {
        let full = &lines[..count_full(lines)];
        // One or two long lines that are indented are an author's.
        if full.len() < 3 && lines[0].indent() > 0 {
            return false;
        }
        !full.iter().all(|line| self.is_in_order(&line.code))
            || full.len() > 1 && lines.array_windows().any(|pair| self.is_cut_after_open(pair))
    }

    fn is_in_order(&self, code: &Range<usize>) -> bool {
        let is_placed = |index: usize| match self.commands.ops()[index] {
            Command::Open => index + 1 == code.end || code.contains(&self.partner(index)),
            Command::Close => index == code.start || code.contains(&self.partner(index)),
            _ => true,
        };
        self.code_at(Spacing::Kept).width(code.clone()) <= WIDTH && code.clone().all(is_placed)
    }

    /// Whether a loop's body starts on the line after its `[`, but is not indented.
    fn is_cut_after_open(&self, [above, line]: &[SourceLine<'_>; 2]) -> bool {
        let ops = self.commands.ops();
        ops[above.code.end - 1] == Command::Open
            && ops[line.code.start] != Command::Close
            && line.indent() <= above.indent()
            && above.indent() < indentation(MOST_LEVELS)
    }
}
