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
    const SLOPES: [i32; 8] = {
        let mut slopes = [0; 8];
        (slopes[Command::Open as usize], slopes[Command::Close as usize]) = (1, -1);
        slopes
    };
    let (mut depth, mut lowest) = (0, 0);
    for &command in commands {
        depth += SLOPES[command as usize];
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

    pub(crate) fn first_unmatched(&self) -> (Command, Span) {
        self.bracket(self.unmatched[0])
    }

    /// Adds a diagnostic for each unmatched bracket.
    pub(crate) fn report(&self, findings: &mut Findings) {
        for &index in &self.unmatched {
            let origin = || self.program.origin(index as usize);
            if self.program.ops()[index as usize] == Command::Open {
                findings.add_with(Code::UnclosedLoop, || unclosed(origin()));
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
