//! BF whose brackets do not nest, and what to say about it.

use super::{Command, Program};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};

/// A program with at least one bracket that has no partner.
#[derive(Debug)]
pub(crate) struct Unbalanced {
    program: Program<Command>,
    unmatched: Vec<u32>,
}

impl Unbalanced {
    pub(super) fn new(program: Program<Command>) -> Self {
        Self { unmatched: unmatched(program.ops()), program }
    }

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
    pub(crate) fn report(&self, findings: &mut Findings, order: Order) {
        let end = self.program.origin(self.program.ops().len() - 1).end;
        for &index in &self.unmatched {
            let origin = || self.program.origin(index as usize);
            if self.program.ops()[index as usize] == Command::Open {
                findings.add_with(Code::UnclosedLoop, || unclosed(origin(), end, order));
            } else {
                findings.add_with(Code::UnopenedLoop, || {
                    unopened(origin(), self.loop_closed_before(index), order)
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

/// How a program's commands lie in their text, which decides how a fault can be mended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    OfReading,
    OfAPath,
}

impl Order {
    fn removing(self, diagnostic: Diagnostic, bracket: Span, symbol: char) -> Diagnostic {
        diagnostic.with_fix(
            format!("Remove this `{symbol}`"),
            bracket,
            if self == Self::OfAPath { "N" } else { "" },
        )
    }

    fn reminder(self) -> &'static str {
        match self {
            Self::OfReading => "brackets count even in comments",
            Self::OfAPath => "only the cells on the path count, each time that it passes",
        }
    }
}

fn unclosed(bracket: Span, end: u32, order: Order) -> Diagnostic {
    let help =
        format!("add a `]` where the loop should end, or remove this `[`: {}", order.reminder());
    let mut diagnostic = Diagnostic::new(Code::UnclosedLoop, "this `[` is never closed", help)
        .with_label(bracket, "the loop starts here");
    if order == Order::OfReading {
        diagnostic =
            diagnostic.with_fix("Close the loop after the last command", Span::before(end), "]");
    }
    order.removing(diagnostic, bracket, '[')
}

fn unopened(bracket: Span, last_close: Option<Span>, order: Order) -> Diagnostic {
    let help =
        format!("add a `[` where the loop should start, or remove this `]`: {}", order.reminder());
    let mut diagnostic =
        Diagnostic::new(Code::UnopenedLoop, "this `]` has no `[` to go back to", help)
            .with_label(bracket, "no loop is open here");
    if let Some(close) = last_close {
        diagnostic = diagnostic.with_label(close, "the last loop ended here");
    }
    order.removing(diagnostic, bracket, ']')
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
