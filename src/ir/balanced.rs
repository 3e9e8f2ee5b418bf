//! BF whose brackets are known to nest.

use std::ops::Deref;

use super::{Command, Program};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};

/// A program in which every bracket has a partner. Only [`Balanced::check`] makes one.
#[derive(Debug)]
pub(crate) struct Balanced(Program<Command>);

impl Deref for Balanced {
    type Target = Program<Command>;

    fn deref(&self) -> &Program<Command> {
        &self.0
    }
}

impl Program<Command> {
    /// The bracket that matches the one at `index`.
    pub(crate) fn partner(&self, index: usize) -> Option<usize> {
        match self.ops()[index] {
            Command::Open => Some(index + 1 + leaves(self.ops()[index + 1..].iter(), -1)?),
            Command::Close => self.enclosing(index),
            _ => None,
        }
    }

    /// The `[` of the innermost loop that is open just before `index`.
    pub(crate) fn enclosing(&self, index: usize) -> Option<usize> {
        leaves(self.ops()[..index].iter().rev(), 1).map(|distance| index - 1 - distance)
    }
}

/// How far along the commands their slopes first add up to `sum`.
fn leaves<'c>(mut commands: impl Iterator<Item = &'c Command>, sum: i32) -> Option<usize> {
    let mut depth = 0;
    commands.position(|command| {
        depth += command.slope();
        depth == sum
    })
}

impl Balanced {
    pub(crate) fn check(program: Program<Command>) -> Result<Self, Unbalanced> {
        if brackets_nest(program.ops()) {
            Ok(Self(program))
        } else {
            Err(Unbalanced { unmatched: unmatched(program.ops()), program })
        }
    }
}

/// Counting is enough to accept a program, and needs no branch that could be mispredicted.
fn brackets_nest(commands: &[Command]) -> bool {
    let (mut depth, mut lowest) = (0, 0);
    for &command in commands {
        depth += command.slope();
        lowest = depth.min(lowest);
    }
    depth == 0 && lowest == 0
}

/// The indices of the brackets that have no partner, in order.
fn unmatched(commands: &[Command]) -> Vec<u32> {
    let (mut stray, mut open) = (Vec::new(), Vec::new());
    for (index, command) in (0..).zip(commands) {
        match command {
            Command::Open => open.push(index),
            Command::Close if open.pop().is_none() => stray.push(index),
            _ => {}
        }
    }
    // A stray `]` would have closed any `[` before it, so those that stay open come after it.
    stray.extend(open);
    stray
}

/// A program with at least one bracket that has no partner.
#[derive(Debug)]
pub(crate) struct Unbalanced {
    program: Program<Command>,
    unmatched: Vec<u32>,
}

impl Unbalanced {
    /// The offsets of the unmatched brackets.
    #[cfg(test)]
    pub(crate) fn offsets(&self) -> Vec<u32> {
        self.unmatched.iter().map(|&index| self.bracket(index).1.start).collect()
    }

    pub(crate) fn program(&self) -> &Program<Command> {
        &self.program
    }

    pub(crate) fn first_unmatched(&self) -> (Command, Span) {
        self.bracket(self.unmatched[0])
    }

    /// Adds a diagnostic for each unmatched bracket.
    pub(crate) fn report(&self, findings: &mut Findings) {
        let end = self.program.extent(0..self.program.ops().len()).end;
        for &index in &self.unmatched {
            let origin = || self.program.origin(index as usize);
            if self.program.ops()[index as usize] == Command::Open {
                findings.add_with(Code::UnclosedLoop, || unclosed(origin(), end));
            } else {
                findings.add_with(Code::UnopenedLoop, || {
                    unopened(origin(), self.loop_closed_before(index))
                });
            }
        }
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

fn unclosed(bracket: Span, end: u32) -> Diagnostic {
    let help =
        "add a `]` where the loop should end, or remove this `[`: brackets count even in comments";
    Diagnostic::new(Code::UnclosedLoop, "this `[` is never closed", help)
        .with_label(bracket, "the loop starts here")
        .with_fix("Close the loop after the last command", Span::before(end), "]")
        .with_fix("Remove this `[`", bracket, "")
}

fn unopened(bracket: Span, last_close: Option<Span>) -> Diagnostic {
    let help = "add a `[` where the loop should start, or remove this `]`: brackets count even in comments";
    let diagnostic = Diagnostic::new(Code::UnopenedLoop, "this `]` has no `[` to go back to", help)
        .with_label(bracket, "no loop is open here")
        .with_fix("Remove this `]`", bracket, "");
    match last_close {
        Some(close) => diagnostic.with_label(close, "the last loop ended here"),
        None => diagnostic,
    }
}
