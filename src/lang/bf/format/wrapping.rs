//! Recognises a stream of commands that a generator has cut into lines of one width.

use super::source::{SourceLine, loop_length};
use super::{LONG, MOST_LEVELS, SHORT, WIDTH, indentation};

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

/// Whether a paragraph really is one wrapped stream. Lines that are all in order never are.
pub(super) fn is_wrapped(lines: &[SourceLine<'_>]) -> bool {
    let full = &lines[..count_full(lines)];
    // One or two long lines that are indented are an author's.
    if full.len() < 3 && lines[0].indent() > 0 {
        return false;
    }
    !full.iter().all(|line| is_in_order(line.code))
        || full.len() > 1 && lines.array_windows().any(is_cut_after_open)
}

fn is_in_order(code: &str) -> bool {
    let inner = code.strip_prefix(']').unwrap_or(code);
    let mut rest = inner.strip_suffix('[').unwrap_or(inner).as_bytes();
    while let Some(bracket) = memchr::memchr2(b'[', b']', rest) {
        match loop_length(&rest[bracket..]).filter(|_| rest[bracket] == b'[') {
            Some(length) => rest = &rest[bracket + length..],
            None => return false,
        }
    }
    code.len() <= WIDTH
}

/// Whether a loop's body starts on the line after its `[`, but is not indented.
fn is_cut_after_open([above, line]: &[SourceLine<'_>; 2]) -> bool {
    above.code.ends_with('[')
        && !line.code.starts_with(']')
        && line.indent() <= above.indent()
        && above.indent() < indentation(MOST_LEVELS)
}
