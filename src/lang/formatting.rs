//! What [formatters](crate::Language::with_formatter) share: where comments go, blank lines, the ends of lines, and `fmt: off`.

use super::rows;
pub use super::rows::{ink, lines};
use crate::diagnostic::Span;
use crate::limits;

/// The white space that is trimmed from the ends of a line.
pub(super) const BLANKS: [char; 2] = [' ', '\t'];

/// A line of the result. It is blank if it has neither code nor a comment.
#[derive(Default)]
pub struct OutputLine<'t> {
    /// How many spaces start the line.
    pub indent: usize,
    /// The line's tokens, with the spaces between them.
    pub code: String,
    /// The comment at the end of the line.
    pub comment: Option<Comment<'t>>,
}

/// A comment, and where its author put it.
#[derive(Clone, Copy)]
pub struct Comment<'t> {
    text: &'t str,
    /// Where the comment starts, from 0.
    column: usize,
    /// The columns between the comment and what is before it.
    gap: usize,
}

impl<'t> Comment<'t> {
    /// `text` is a slice of `line`.
    pub fn new(text: &'t str, line: &str) -> Self {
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

impl OutputLine<'_> {
    fn is_blank(&self) -> bool {
        self.code.is_empty() && self.comment.is_none()
    }

    fn end_of_code(&self) -> usize {
        self.indent + width(&self.code)
    }
}

/// Tells the lines from a `fmt: off` to the next `fmt: on`, both included.
#[derive(Default)]
pub struct Switch {
    is_off: bool,
}

impl Switch {
    /// Takes the comment of each line in turn, and says whether that line is to be kept as it is.
    pub fn protects(&mut self, comment: &str) -> bool {
        let was_off = self.is_off;
        for colon in memchr::memchr_iter(b':', comment.as_bytes()) {
            let is_letter = |it: char| it.is_ascii_alphabetic();
            let name = comment[..colon].rsplit(|it| !is_letter(it)).next();
            let mut words =
                comment[colon + 1..].trim_start_matches(BLANKS).split(|it| !is_letter(it));
            let is =
                |word: Option<&str>, wanted| word.is_some_and(|it| it.eq_ignore_ascii_case(wanted));
            let word = words.next();
            if is(name, "fmt") && (is(word, "off") || is(word, "on")) {
                self.is_off = is(word, "off");
            }
        }
        was_off || self.is_off
    }
}

/// The result, as it is being written. Every line ends as the original's first line does.
pub struct Page<'t> {
    original: &'t str,
    ending: &'t str,
    text: String,
    /// The last lines, whose comments may still have to move.
    lines: Vec<OutputLine<'t>>,
}

impl<'t> Page<'t> {
    /// An empty result for this text.
    pub fn new(original: &'t str) -> Self {
        let (ending, text) = (rows::first_ending(original), String::with_capacity(original.len()));
        Self { original, ending, text, lines: Vec::new() }
    }

    /// Adds a line. Blank lines in a row become one.
    pub fn push(&mut self, line: OutputLine<'t>) {
        /// Comments are aligned over at most this many lines, which bounds the memory.
        const MOST_LINES: usize = 1 << 16;
        let last = self.lines.last();
        if line.is_blank() && last.map_or(self.text.is_empty(), OutputLine::is_blank) {
            return;
        }
        let is_settled = last.is_some_and(|it| !it.code.is_empty() && it.comment.is_none());
        if !line.is_blank() && (is_settled || self.lines.len() >= MOST_LINES) {
            self.flush();
        }
        self.lines.push(line);
    }

    /// The lines that can still be changed. The last that was pushed is among them.
    pub(super) fn last_lines(&mut self) -> &mut [OutputLine<'t>] {
        &mut self.lines
    }

    /// Adds a line of the original just as it is.
    pub fn keep(&mut self, line: &str) {
        self.flush();
        self.text.extend([line, rows::ending(line, self.original)]);
    }

    /// The formatted text. Past the size limit it is cut short, and the driver then throws it away.
    pub fn finish(mut self) -> String {
        self.lines.pop_if(|last| last.is_blank());
        self.flush();
        self.text
    }

    fn flush(&mut self) {
        if self.text.len() > limits::formatted_bytes(self.original.len()) {
            return self.lines.clear();
        }
        let mut rest = self.lines.as_mut_slice();
        while let Some(first) = rest.first() {
            let count = if first.code.is_empty() {
                place_paragraphs(rest)
            } else {
                place_beside_code(rest)
            };
            rest = &mut rest[count..];
        }
        let pad = |text: &mut String, count| text.extend(std::iter::repeat_n(' ', count));
        for line in self.lines.drain(..) {
            let end = if line.code.is_empty() { 0 } else { line.end_of_code() };
            pad(&mut self.text, end.min(line.indent));
            self.text += &line.code;
            if let Some(comment) = line.comment {
                pad(&mut self.text, comment.column - end);
                self.text += comment.text;
            }
            self.text += self.ending;
        }
    }
}

/// Lines with no code move as one to their indentation, so that a table or a picture keeps its
/// shape. Returns how many such lines are at the start of `lines`.
fn place_paragraphs(lines: &mut [OutputLine<'_>]) -> usize {
    let count = lines.iter().take_while(|line| line.code.is_empty()).count();
    let columns = lines[..count].iter().filter_map(|line| Some(line.comment?.column));
    let margin = columns.min().unwrap_or(0);
    for line in &mut lines[..count] {
        line.comment.iter_mut().for_each(|it| it.column = it.column - margin + line.indent);
    }
    count
}

/// Comments that start in one column stay there, or move right together if code comes too close. A
/// comment that just follows its code goes on doing so. Returns how many lines were placed.
fn place_beside_code(lines: &mut [OutputLine<'_>]) -> usize {
    let Some(Comment { column, gap, .. }) = lines[0].comment else { return 1 };
    let is_aligned = |line: &&OutputLine<'_>| {
        let is_in_column = line.comment.is_some_and(|it| it.column == column && it.gap > 0);
        gap > 0 && is_in_column && (!line.code.is_empty() || column > line.indent)
    };
    let count = 1 + lines[1..].iter().take_while(is_aligned).count();
    let least = |line: &OutputLine<'_>| Some(line.end_of_code() + line.comment?.gap.min(2));
    let beside_code = lines[..count].iter().filter(|line| !line.code.is_empty());
    let is_chosen = beside_code.clone().any(|line| line.comment.is_some_and(|it| it.gap > 1));
    let column = beside_code.filter_map(least).fold(if is_chosen { column } else { 0 }, usize::max);
    lines[..count].iter_mut().flat_map(|line| &mut line.comment).for_each(|it| it.column = column);
    count
}
