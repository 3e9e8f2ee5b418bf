//! What the formatters share: where comments go, blank lines, and the ends of lines.

use super::rows;
use crate::diagnostic::Span;

/// The white space that is trimmed from the ends of a line.
pub(super) const BLANKS: [char; 2] = [' ', '\t'];

/// A line of the result. It is blank if it has neither code nor a comment.
#[derive(Default)]
pub(super) struct Line<'t> {
    pub(super) indent: usize,
    pub(super) code: String,
    pub(super) comment: Option<Comment<'t>>,
}

#[derive(Clone, Copy)]
pub(super) struct Comment<'t> {
    text: &'t str,
    /// Where it starts, from 0.
    column: usize,
    /// The columns between it and what is before it.
    gap: usize,
}

impl<'t> Comment<'t> {
    /// `text` is a slice of `line`.
    pub(super) fn new(text: &'t str, line: &str) -> Self {
        /// A column past this is the accident of a long line, and not a choice.
        const LAST_COLUMN: usize = 200;
        let before = &line[..Span::of(text, line).start as usize];
        let (code, text) = (before.trim_end(), text.trim_end_matches(BLANKS));
        if code.len() > LAST_COLUMN {
            return Self { text, column: 0, gap: usize::from(code.len() < before.len()) };
        }
        let column = width(before);
        Self { text, column, gap: column - width(code) }
    }
}

/// The columns that the start of a line takes, with a tab stop at every eighth.
pub(super) fn width(text: &str) -> usize {
    text.chars().fold(0, |column, it| if it == '\t' { column / 8 * 8 + 8 } else { column + 1 })
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.code.is_empty() && self.comment.is_none()
    }

    fn end_of_code(&self) -> usize {
        self.indent + width(&self.code)
    }
}

/// The lines as a text, whose lines end as the first of `original` does.
pub(super) fn write(mut lines: Vec<Line<'_>>, original: &str) -> String {
    lines.dedup_by(|a, b| a.is_blank() && b.is_blank());
    lines.pop_if(|last| last.is_blank());
    let mut rest = lines.as_mut_slice();
    while let Some(first) = rest.first() {
        let count =
            if first.code.is_empty() { place_paragraphs(rest) } else { place_beside_code(rest) };
        rest = &mut rest[count..];
    }
    let ending = rows::first_ending(original);
    let mut text = String::with_capacity(original.len());
    let pad = |text: &mut String, count| text.extend(std::iter::repeat_n(' ', count));
    for line in lines.iter().skip_while(|line| line.is_blank()) {
        let end = if line.code.is_empty() { 0 } else { line.end_of_code() };
        pad(&mut text, end.min(line.indent));
        text += &line.code;
        if let Some(comment) = line.comment {
            pad(&mut text, comment.column - end);
            text += comment.text;
        }
        text += ending;
    }
    text
}

/// Lines with no code move as one to their indentation, so that a table or a picture keeps its
/// shape. Returns how many there are at the start of `lines`.
fn place_paragraphs(lines: &mut [Line<'_>]) -> usize {
    let count = lines.iter().take_while(|line| line.code.is_empty()).count();
    let columns = lines[..count].iter().filter_map(|line| Some(line.comment?.column));
    let margin = columns.min().unwrap_or(0);
    for line in &mut lines[..count] {
        line.comment.iter_mut().for_each(|it| it.column = it.column - margin + line.indent);
    }
    count
}

/// Comments that start in one column stay there, or move right together if code comes too close.
/// One that just follows its code goes on doing so. Returns how many lines have been dealt with.
fn place_beside_code(lines: &mut [Line<'_>]) -> usize {
    let Some(Comment { column, gap, .. }) = lines[0].comment else { return 1 };
    let is_aligned = |line: &&Line<'_>| {
        let is_in_column = line.comment.is_some_and(|it| it.column == column && it.gap > 0);
        gap > 0 && is_in_column && (!line.code.is_empty() || column > line.indent)
    };
    let count = 1 + lines[1..].iter().take_while(is_aligned).count();
    let least = |line: &Line<'_>| Some(line.end_of_code() + line.comment?.gap.min(2));
    let beside_code = lines[..count].iter().filter(|line| !line.code.is_empty());
    let is_chosen = beside_code.clone().any(|line| line.comment.is_some_and(|it| it.gap > 1));
    let column = beside_code.filter_map(least).fold(if is_chosen { column } else { 0 }, usize::max);
    lines[..count].iter_mut().flat_map(|line| &mut line.comment).for_each(|it| it.column = column);
    count
}
