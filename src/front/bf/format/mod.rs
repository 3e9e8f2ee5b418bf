//! The BF formatter. It changes only white space.
//!
//! An author's line breaks and spacing carry meaning, so a line that is in order is only indented.
//! A line is in order if it fits, and if a loop that goes on past it starts at its end or ends at
//! its start. Every line of the result is in order, so formatting again changes nothing.

mod fill;
#[cfg(test)]
mod tests;
mod wrapping;

use std::ops::Range;

use super::{bang, lexer};
use crate::diagnostic::{Findings, Span};
use crate::front::format::{self, BLANKS, Comment, Line};
use crate::front::rows;
use crate::ir::{Balanced, Command, Program};
use fill::Code;

/// Code is kept within this many columns, but gets at least [`SHORT`] after its indentation.
const WIDTH: usize = 80;

/// A loop that is no wider than this is never broken.
const SHORT: usize = 40;

/// Deeper loops are not indented further, which keeps the result linear in the source.
const MOST_LEVELS: usize = 30;

/// A line with this many commands in a row is code, and was perhaps broken only for its length.
const LONG: usize = 64;

/// A text whose brackets do not balance is returned as it is.
pub(super) fn format(text: &str) -> String {
    let Ok(program) = super::parser::parse(text, &mut Findings::default()).program else {
        return text.into();
    };
    if let Some(start) =
        start_of_input(&program, text).filter(|&it| !text[it..].trim_ascii().is_empty())
    {
        return format(&text[..start]).trim_end().to_owned() + &text[start..];
    }
    let (commands, offsets) = live_commands(&program, text);
    let mut formatter = Formatter { text, commands, offsets, depth: 0, lines: Vec::new() };
    let lines: Vec<_> = rows::lines(text).map(|line| formatter.split(line, line)).collect();
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        let lines;
        (lines, rest) = rest.split_at(wrapping::paragraph_length(rest));
        match lines {
            [first, .., last] if formatter.is_wrapped(lines) => {
                formatter.code(first.code.start..last.code.end, Spacing::Dropped);
            }
            _ => lines.iter().for_each(|line| formatter.line(line.clone())),
        }
    }
    let formatted = format::write(formatter.lines, text);
    // At the very start, these would become a shebang or a byte order mark.
    if ["#!", "\u{feff}"].iter().any(|it| formatted.starts_with(it) && !text.starts_with(it)) {
        return rows::first_ending(text).to_owned() + &formatted;
    }
    formatted
}

/// Where a program's own input may start: after a `!` that follows a command or starts a line, in
/// a program that reads.
fn start_of_input(program: &Balanced, text: &str) -> Option<usize> {
    let bang = bang::find(text.as_bytes())?;
    let before = &program.ops()[..program.first_ending_after(bang as u32)];
    let last = program.origin(before.len().checked_sub(1)?).end as usize;
    let gap = &text[last..bang];
    let is_apart = !gap.trim_ascii().is_empty() || !gap.is_empty() && !gap.contains(['\n', '\r']);
    (!is_apart && before.contains(&Command::Input)).then_some(bang + 1)
}

/// The commands that are not in a comment loop, and the offset of each. A comment loop holds prose,
/// and is never entered, because it is first or follows another loop.
fn live_commands(program: &Balanced, text: &str) -> (Balanced, Vec<u32>) {
    let (ops, mut live, mut start, mut searched) = (program.ops(), Program::new(), 0, 0);
    for it in program.loops() {
        if it.open() >= searched && (it.open() == 0 || ops[it.open() - 1] == Command::Close) {
            searched = it.close();
            if !text[program.extent(it.range()).range()].bytes().all(lexer::is_code) {
                live.extend_from_part(program, start..it.open());
                start = it.close() + 1;
            }
        }
    }
    live.extend_from_part(program, start..ops.len());
    let offsets = (0..live.ops().len()).map(|index| live.origin(index).start).collect();
    (Balanced::new(live).expect("only whole loops were left out"), offsets)
}

struct Formatter<'t> {
    text: &'t str,
    commands: Balanced,
    offsets: Vec<u32>,
    /// How many loops are open.
    depth: usize,
    lines: Vec<Line<'t>>,
}

/// A line of the source, or the rest of one.
#[derive(Clone)]
struct SourceLine<'t> {
    /// All of the line.
    whole: &'t str,
    /// The commands that come before any comment.
    code: Range<usize>,
    /// From the first character that is no command. It may be prose or the name of a cell, so the
    /// commands in it stay as they are.
    comment: &'t str,
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Kept,
    Dropped,
}

impl<'t> Formatter<'t> {
    /// The commands in a slice of the text.
    fn commands_in(&self, part: &str) -> Range<usize> {
        let Span { start, end } = Span::of(part, self.text);
        let first_from = |offset| self.offsets.partition_point(|&it| it < offset);
        first_from(start)..first_from(end)
    }

    /// `part` is the end of the line `whole`.
    fn split(&self, part: &'t str, whole: &'t str) -> SourceLine<'t> {
        let start = Span::of(part, self.text).start;
        let first = self.offsets.partition_point(|&it| it < start);
        let (mut end, mut length) = (first, 0);
        for (offset, byte) in (start..).zip(part.bytes()) {
            if self.offsets.get(end) == Some(&offset) {
                end += 1;
            } else if !BLANKS.contains(&byte.into()) {
                break;
            }
            length += 1;
        }
        SourceLine { whole, code: first..end, comment: &part[length..] }
    }

    fn partner(&self, bracket: usize) -> usize {
        self.commands.table().partner(bracket).expect("brackets balance")
    }

    fn line(&mut self, mut line: SourceLine<'t>) {
        loop {
            let SourceLine { whole, mut code, comment } = line;
            let (mut comment, rest) = comment.split_at(self.prose_length(comment));
            // A short loop that ends in the comment goes with it.
            let last = self.commands_in(comment).end;
            let ends_in_comment = |&index: &usize| {
                self.commands.ops()[index] == Command::Open
                    && (code.end..last).contains(&self.partner(index))
            };
            if let Some(open) =
                (code.start.max(code.end.saturating_sub(SHORT))..code.end).find(ends_in_comment)
            {
                comment = &self.text
                    [self.offsets[open] as usize..Span::of(comment, self.text).end as usize];
                code.end = open;
            }
            self.code(code.clone(), Spacing::Kept);
            self.comment(comment, whole, code.is_empty());
            if rest.is_empty() {
                return;
            }
            line = self.split(rest, whole);
        }
    }

    /// The length of a comment, up to any long stretch of code that follows it on its line.
    fn prose_length(&self, comment: &str) -> usize {
        let (start, commands) = (Span::of(comment, self.text).start, self.commands_in(comment));
        let mut first = commands.start;
        for index in commands.clone().skip(1) {
            let between =
                &self.text[self.offsets[index - 1] as usize + 1..self.offsets[index] as usize];
            if !between.trim_matches(BLANKS).is_empty() {
                first = index;
            } else if index - first >= LONG {
                return (self.offsets[first] - start) as usize;
            }
        }
        comment.len()
    }

    fn comment(&mut self, text: &'t str, whole: &'t str, is_alone: bool) {
        let commands = &self.commands.ops()[self.commands_in(text)];
        let comment = (!text.is_empty()).then(|| Comment::new(text, whole));
        let mut least_depth = self.depth;
        for &command in commands {
            self.depth += usize::from(command == Command::Open);
            self.depth -= usize::from(command == Command::Close);
            least_depth = least_depth.min(self.depth);
        }
        match self.lines.last_mut() {
            Some(last) if !is_alone => last.comment = comment,
            // It is code with names in it, such as `x[y+x-]`.
            _ if commands.iter().any(|command| command.is_bracket()) => {
                let indent = indentation(least_depth);
                let code = text.trim_end_matches(BLANKS).into();
                self.lines.push(Line { indent, code, comment: None });
            }
            _ => self.lines.push(Line {
                indent: indentation(self.depth),
                code: String::new(),
                comment,
            }),
        }
    }

    /// Breaks commands after the `[` and before the `]` of each loop that does not stay on one line.
    fn code(&mut self, code: Range<usize>, spacing: Spacing) {
        if code.is_empty() {
            return;
        }
        let starts_with_close = self.commands.ops()[code.start] == Command::Close;
        let room = measure(self.depth - usize::from(starts_with_close));
        let is_refilled =
            spacing == Spacing::Dropped || self.code_at(spacing).width(code.clone()) > room;
        let (mut start, mut index) = (code.start, code.start);
        while index < code.end {
            match self.commands.ops()[index] {
                Command::Open => {
                    let whole = index..self.partner(index) + 1;
                    let is_flat = self.commands.table().starting_in(whole.clone()).len() == 1;
                    let room = if is_refilled && !is_flat { SHORT } else { measure(self.depth) };
                    if whole.end <= code.end && self.code_at(spacing).width(whole.clone()) <= room {
                        index = whole.end - 1;
                    } else {
                        self.fill(start..index + 1, spacing, is_refilled);
                        (start, self.depth) = (index + 1, self.depth + 1);
                    }
                }
                Command::Close => {
                    self.fill(start..index, spacing, is_refilled);
                    (start, self.depth) = (index, self.depth - 1);
                    // What an author has put after a `]` that starts its line stays there.
                    if index > code.start || is_refilled {
                        self.fill(index..index + 1, spacing, false);
                        start += 1;
                    }
                }
                _ => {}
            }
            index += 1;
        }
        self.fill(start..code.end, spacing, is_refilled);
    }

    fn fill(&mut self, commands: Range<usize>, spacing: Spacing, is_refilled: bool) {
        let (code, room) = (self.code_at(spacing), measure(self.depth));
        let lines = match commands.is_empty() {
            true => return,
            false if is_refilled || code.width(commands.clone()) > room => {
                code.fill(commands, room)
            }
            false => vec![code.text(commands)],
        };
        let indent = indentation(self.depth);
        self.lines.extend(lines.into_iter().map(|code| Line { indent, code, comment: None }));
    }

    fn code_at(&self, spacing: Spacing) -> Code<'_> {
        let source = (spacing == Spacing::Kept).then_some((self.text, self.offsets.as_slice()));
        Code { commands: &self.commands, source }
    }
}

fn indentation(depth: usize) -> usize {
    2 * depth.min(MOST_LEVELS)
}

/// The columns that are left for code at this depth.
fn measure(depth: usize) -> usize {
    SHORT.max(WIDTH - indentation(depth))
}
