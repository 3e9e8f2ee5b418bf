//! A text as the formatter sees it: lines of code and of comment, and perhaps input at its end.

use crate::diagnostic::Span;
use crate::lang::bf::{bang, lexer};
use crate::lang::formatting::{BLANKS, Switch};
use crate::lang::rows;

pub(super) struct SplitText<'t> {
    /// The program, with its `!` if it has input.
    text: &'t str,
    /// A copy of `text`, with an `x` for each byte of a shebang or a comment loop. Such a loop
    /// holds prose, and is never entered, because it is first or follows another loop.
    live: Vec<u8>,
    /// What follows the first `!` that is outside all loops and after a `,`. Some interpreters give
    /// that text to the program as its input.
    pub(super) input: Option<&'t str>,
}

/// A line of the source, or the rest of one.
#[derive(Clone, Copy)]
pub(super) struct SourceLine<'t> {
    pub(super) whole: &'t str,
    /// From the first command to the last that comes before any comment.
    pub(super) code: &'t str,
    /// From the first character that is no command. A comment may be prose or the name of a cell,
    /// so the commands in it stay as they are.
    pub(super) comment: &'t str,
    /// Whether the line is under `fmt: off`.
    pub(super) is_protected: bool,
}

impl<'t> SplitText<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let mut live = without_prose(text.as_bytes());
        let first_read = memchr::memchr(b',', &live).unwrap_or(live.len());
        let end = bang::outside_loops(&live).find(|&at| at > first_read).map(|at| at + 1);
        live.truncate(end.unwrap_or(text.len()));
        Self { text: &text[..live.len()], live, input: end.map(|end| &text[end..]) }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = SourceLine<'t>> {
        let mut switch = Switch::default();
        rows::lines(self.text).map(move |line| {
            let line = self.split(line, line);
            SourceLine { is_protected: switch.protects(line.comment), ..line }
        })
    }

    /// `part` is the end of the line `whole`.
    pub(super) fn split(&self, part: &'t str, whole: &'t str) -> SourceLine<'t> {
        let length = self.commands(part).iter().take_while(|&&byte| lexer::is_code(byte)).count();
        let (code, comment) = part.split_at(length);
        SourceLine { whole, code: code.trim_matches(BLANKS), comment, is_protected: false }
    }

    /// A slice of the text, in which only the commands that can run are still commands.
    pub(super) fn commands(&self, part: &str) -> &[u8] {
        &self.live[Span::of(part, self.text).range()]
    }

    /// From the start of one slice of the text to the end of another.
    pub(super) fn joined(&self, first: &str, last: &str) -> &'t str {
        &self.text[Span::of(first, self.text).to(Span::of(last, self.text)).range()]
    }
}

impl SourceLine<'_> {
    pub(super) fn is_code(&self) -> bool {
        !self.code.is_empty() && self.comment.is_empty() && !self.is_protected
    }

    pub(super) fn length(&self) -> usize {
        self.whole.trim().len()
    }

    pub(super) fn indent(&self) -> usize {
        self.whole.len() - self.whole.trim_start().len()
    }
}

pub(super) fn is_command(byte: u8) -> bool {
    lexer::is_code(byte) && byte > b' '
}

/// How long the loop is that `code` starts with, if it ends there.
pub(super) fn loop_length(code: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let is_end = |byte: &u8| {
        depth += i32::from(*byte == b'[') - i32::from(*byte == b']');
        depth == 0
    };
    code.iter().position(is_end).map(|close| close + 1)
}

fn without_prose(text: &[u8]) -> Vec<u8> {
    let (mut live, mut at) = (text.to_vec(), lexer::shebang_length(text).unwrap_or(0));
    live[..at].fill(b'x');
    let mut is_zero = true;
    while let Some(&byte) = text.get(at) {
        if byte != b'[' || !is_zero {
            is_zero = if is_command(byte) { byte == b']' } else { is_zero };
            at += 1;
            continue;
        }
        let Some(length) = loop_length(&text[at..]) else { break };
        let whole = &mut live[at..][..length];
        if !whole.iter().all(|&it| lexer::is_code(it)) {
            whole.iter_mut().filter(|it| !it.is_ascii_whitespace()).for_each(|it| *it = b'x');
        }
        at += length;
    }
    live
}
