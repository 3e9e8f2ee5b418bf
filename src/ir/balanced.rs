//! BF whose brackets are known to nest.

use std::ops::Deref;

use super::{Command, Program};
use crate::diagnostic::{Code, Diagnostic, Span};

/// A program in which every bracket has a partner. Only [`Nesting`] makes one.
#[derive(Debug)]
pub(crate) struct Balanced(Program<Command>);

impl Deref for Balanced {
    type Target = Program<Command>;

    fn deref(&self) -> &Program<Command> {
        &self.0
    }
}

/// Collects commands and matches their brackets on the way.
pub(crate) struct Nesting {
    program: Program<Command>,
    /// The index of each `[` that waits for its `]`.
    open: Vec<u32>,
    /// The index of each `]` that had nothing to close.
    stray: Vec<u32>,
}

impl Nesting {
    pub(crate) fn new() -> Self {
        Self { program: Program::new(), open: Vec::new(), stray: Vec::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, command: Command, origin: Span) {
        let index = self.program.ops().len() as u32;
        match command {
            Command::Open => self.open.push(index),
            Command::Close if self.open.pop().is_none() => self.stray.push(index),
            _ => {}
        }
        self.program.push(command, origin);
    }

    /// Appends commands without brackets that were written side by side from `offset`.
    #[inline]
    pub(crate) fn extend_straight(&mut self, commands: impl Iterator<Item = Command>, offset: u32) {
        let commands = commands
            .inspect(|command| debug_assert!(!matches!(command, Command::Open | Command::Close)));
        self.program.extend_adjacent(commands, offset);
    }

    pub(crate) fn finish(self) -> Result<Balanced, Unbalanced> {
        let Self { program, open, mut stray } = self;
        // A stray `]` would have closed any `[` before it, so this is the order of the source.
        stray.extend(open);
        if stray.is_empty() {
            Ok(Balanced(program))
        } else {
            Err(Unbalanced { program, unmatched: stray })
        }
    }
}

/// A program with at least one bracket that has no partner.
#[derive(Debug)]
pub(crate) struct Unbalanced {
    program: Program<Command>,
    unmatched: Vec<u32>,
}

impl Unbalanced {
    pub(crate) fn first_unmatched(&self) -> (Command, Span) {
        self.bracket(self.unmatched[0])
    }

    /// One diagnostic for each unmatched bracket, built only when it is asked for.
    pub(crate) fn diagnostics(&self) -> impl ExactSizeIterator<Item = Diagnostic> {
        self.unmatched.iter().map(|&index| match self.bracket(index) {
            (Command::Open, span) => unclosed(span),
            (_, span) => unopened(span, self.loop_closed_before(index)),
        })
    }

    fn bracket(&self, index: u32) -> (Command, Span) {
        (self.program.ops()[index as usize], self.program.origin(index as usize))
    }

    /// The `]` before the stray one at `index`, if it closed a loop. Either may be the extra one.
    fn loop_closed_before(&self, index: u32) -> Option<Span> {
        let before = &self.program.ops()[..index as usize];
        let close = before.iter().rposition(|&command| command == Command::Close)?;
        self.unmatched.binary_search(&(close as u32)).is_err().then(|| self.program.origin(close))
    }
}

fn unclosed(bracket: Span) -> Diagnostic {
    let help =
        "add a `]` where the loop should end, or remove this `[`: brackets count even in comments";
    Diagnostic::new(Code::UnclosedLoop, "this `[` is never closed", help)
        .with_label(bracket, "the loop starts here")
}

fn unopened(bracket: Span, last_close: Option<Span>) -> Diagnostic {
    let help = "add a `[` where the loop should start, or remove this `]`: brackets count even in comments";
    let diagnostic = Diagnostic::new(Code::UnopenedLoop, "this `]` has no `[` to go back to", help)
        .with_label(bracket, "no loop is open here");
    match last_close {
        Some(close) => diagnostic.with_label(close, "the last loop ended here"),
        None => diagnostic,
    }
}
