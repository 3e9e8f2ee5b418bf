//! The BF formatter. It changes only white space.
//!
//! An author's line breaks and spacing carry meaning, so a line that is in order is only indented.
//! A line is in order if it fits, and if a loop that goes on past it starts at its end or ends at
//! its start. Every line of the result is in order, so formatting again changes nothing.

mod fill;
mod hazards;
mod source;
#[cfg(test)]
mod tests;
mod wrapping;

pub(super) use hazards::hazard;

use crate::lang::formatting::{BLANKS, Comment, OutputLine, Page};
use crate::lang::rows;
use source::{SourceLine, SplitText, is_command, loop_length};

/// Code is kept within this many columns, but gets at least [`SHORT`] after its indentation.
const WIDTH: usize = 80;

/// A loop that is no wider than this is never broken.
const SHORT: usize = 40;

/// Deeper loops are not indented further, which keeps the result linear in the source.
const MOST_LEVELS: usize = 30;

/// A line with this many commands in a row is code, and was perhaps broken only for its length.
const LONG: usize = 64;

/// The text's brackets must balance.
pub(super) fn format(text: &str) -> String {
    let source = SplitText::new(text);
    let mut formatter = Formatter { source: &source, depth: 0, page: Page::new(text) };
    // A stream of commands ends with the first line that is not long code, or before it.
    let mut block = Vec::new();
    for line in source.lines() {
        block.push(line);
        if !line.is_code() || line.length() < SHORT {
            formatter.block(&block);
            block.clear();
        }
    }
    formatter.block(&block);
    let mut formatted = formatter.page.finish();
    if let Some(input) = source.input {
        formatted.truncate(formatted.trim_end().len());
        formatted += input;
    }
    // At the very start, these would become a shebang or a byte order mark.
    if ["#!", "\u{feff}"].iter().any(|it| formatted.starts_with(it) && !text.starts_with(it)) {
        formatted.insert_str(0, rows::first_ending(text));
    }
    formatted
}

struct Formatter<'s, 't> {
    source: &'s SplitText<'t>,
    /// How many loops are open.
    depth: usize,
    page: Page<'t>,
}

impl<'t> Formatter<'_, 't> {
    fn block(&mut self, mut rest: &[SourceLine<'t>]) {
        while !rest.is_empty() {
            let lines;
            (lines, rest) = rest.split_at(wrapping::paragraph_length(rest));
            if lines.len() > 1 && wrapping::is_wrapped(lines) {
                let pieces = lines.iter().flat_map(|line| line.code.split(BLANKS));
                self.code(&pieces.collect::<String>(), true);
            } else {
                lines.iter().for_each(|&line| self.line(line));
            }
        }
    }

    fn line(&mut self, mut line: SourceLine<'t>) {
        if line.is_protected {
            self.pass(line.whole);
            return self.page.keep(line.whole);
        }
        loop {
            let (prose, rest) = line.comment.split_at(self.prose_length(line.comment));
            let (mut code, mut comment) = (line.code, prose);
            // A short loop that ends in the comment goes with the comment.
            let mut closes = -depths(self.source.commands(prose)).min().unwrap_or(0);
            let (last, mut depth) =
                (code.bytes().enumerate().rev().filter(|&(_, it)| is_command(it)), 0);
            for (at, command) in last.take(SHORT) {
                depth += i32::from(command == b']') - i32::from(command == b'[');
                if depth < 0 && closes > 0 {
                    (depth, closes) = (0, closes - 1);
                    code = line.code[..at].trim_end();
                    comment = self.source.joined(&line.code[at..], prose);
                }
            }
            self.code(code, false);
            self.comment(comment, line.whole, code.is_empty());
            if rest.is_empty() {
                return;
            }
            line = self.source.split(rest, line.whole);
        }
    }

    /// The length of a comment, up to any long stretch of code that follows it on its line.
    fn prose_length(&self, comment: &str) -> usize {
        let (mut start, mut count) = (0, 0);
        for (at, &byte) in self.source.commands(comment).iter().enumerate() {
            if is_command(byte) {
                (start, count) = (if count == 0 { at } else { start }, count + 1);
            } else if !BLANKS.contains(&byte.into()) {
                count = 0;
            }
            if count > LONG {
                return start;
            }
        }
        comment.len()
    }

    /// Follows the brackets of text that is not laid out. Returns the least depth on the way, if
    /// the text has any brackets.
    fn pass(&mut self, text: &str) -> Option<usize> {
        let (start, mut least) = (self.depth, None);
        for change in depths(self.source.commands(text)) {
            self.depth = start.saturating_add_signed(change);
            least = Some(self.depth.min(least.unwrap_or(start)));
        }
        least
    }

    fn comment(&mut self, text: &'t str, whole: &'t str, is_alone: bool) {
        let comment = (!text.is_empty()).then(|| Comment::new(text, whole));
        let line = match (self.pass(text), self.page.last_lines().last_mut()) {
            (_, Some(last)) if !is_alone => return last.comment = comment,
            // The comment is code with names in it, such as `x[y+x-]`.
            (Some(least_depth), _) => {
                let code = text.trim_end_matches(BLANKS).into();
                OutputLine { indent: indentation(least_depth), code, comment: None }
            }
            (None, _) => {
                OutputLine { indent: indentation(self.depth), code: String::new(), comment }
            }
        };
        self.page.push(line);
    }

    /// Breaks commands after the `[` and before the `]` of each loop that does not stay on one line.
    fn code(&mut self, code: &str, is_joined: bool) {
        let room = measure(self.depth.saturating_sub(code.starts_with(']').into()));
        let is_refilled = is_joined || code.len() > room;
        let (mut start, mut index) = (0, 0);
        while let Some(found) = memchr::memchr2(b'[', b']', &code.as_bytes()[index..]) {
            let bracket = index + found;
            index = bracket + 1;
            if code.as_bytes()[bracket] == b']' {
                self.fill(&code[start..bracket], is_refilled);
                (start, self.depth) = (bracket, self.depth.saturating_sub(1));
                // What an author has put after a `]` that starts its line stays there.
                if bracket > 0 || is_refilled {
                    self.fill("]", false);
                    start = index;
                }
                continue;
            }
            let ahead = &code.as_bytes()[bracket..code.len().min(bracket + measure(self.depth))];
            let stays = |&length: &usize| {
                length <= SHORT || !is_refilled || !ahead[1..length].contains(&b'[')
            };
            if let Some(length) = loop_length(ahead).filter(stays) {
                index = bracket + length;
            } else {
                self.fill(&code[start..index], is_refilled);
                (start, self.depth) = (index, self.depth + 1);
            }
        }
        self.fill(&code[start..], is_refilled);
    }

    fn fill(&mut self, code: &str, is_refilled: bool) {
        let (code, room) = (code.trim_matches(BLANKS), measure(self.depth));
        let indent = indentation(self.depth);
        let mut push = |code: &str| {
            self.page.push(OutputLine { indent, code: code.replace('\t', " "), comment: None });
        };
        match code {
            "" => {}
            _ if is_refilled || code.len() > room => fill::lines(code, room, push),
            _ => push(code),
        }
    }
}

/// The nesting depth after each bracket, relative to the start.
fn depths(commands: &[u8]) -> impl Iterator<Item = isize> {
    memchr::memchr2_iter(b'[', b']', commands).scan(0, |depth, at| {
        *depth += if commands[at] == b'[' { 1 } else { -1 };
        Some(*depth)
    })
}

fn indentation(depth: usize) -> usize {
    2 * depth.min(MOST_LEVELS)
}

/// The columns that are left for code at this depth.
fn measure(depth: usize) -> usize {
    SHORT.max(WIDTH - indentation(depth))
}
