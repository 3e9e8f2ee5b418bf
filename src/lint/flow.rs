//! What is certain about a program's run, whatever its input and the width of its cells.
//!
//! Values are followed through the commands outside all loops, which run exactly once. Each
//! outermost loop is scanned a few times, so the time is linear.

use std::ops::{Range, RangeInclusive};

use super::tape::Tape;
use crate::ir::{Balanced, Command, Effect};

/// Ranges count commands.
pub(crate) struct Flow {
    /// What never runs, in order.
    pub(crate) skipped: Vec<(Range<usize>, Skipped)>,
    /// A loop that is entered and never left.
    pub(super) endless: Option<Range<usize>>,
    /// The first move that is sure to go left of cell 0.
    pub(super) underflow: Option<usize>,
    length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Skipped {
    /// A loop at the very start, or right after another.
    Comment,
    /// Any other loop whose cell is zero.
    Loop,
    /// All that follows an endless loop.
    Unreachable,
}

/// What an outermost loop may do, with offsets from its own cell.
struct Extent {
    end: usize,
    /// The cells that it may visit, if the head always comes back to where it was.
    reach: Option<RangeInclusive<i64>>,
    changes_own_cell: bool,
}

impl Flow {
    pub(crate) fn of(program: &Balanced) -> Self {
        let commands = program.ops();
        let mut flow =
            Self { skipped: Vec::new(), endless: None, underflow: None, length: commands.len() };
        let (mut tape, mut at) = (Tape::new(), 0);
        while at < commands.len() && flow.endless.is_none() {
            at = match commands[at] {
                Command::Open => flow.outermost_loop(program, at, &mut tape),
                command => {
                    let count = commands[at..].iter().take_while(|&&next| next == command).count();
                    flow.note_moves(&commands[at..at + count], at, tape.head());
                    tape.apply(command, count as i64);
                    at + count
                }
            };
        }
        if at < commands.len() {
            flow.skipped.push((at..commands.len(), Skipped::Unreachable));
        }
        flow
    }

    /// What may run, in order.
    pub(crate) fn live(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.skipped.iter().map(|(skipped, _)| skipped.end));
        let ends = self.skipped.iter().map(|(skipped, _)| skipped.start).chain([self.length]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|live| !live.is_empty())
    }

    pub(crate) fn is_live(&self, index: usize) -> bool {
        let next = self.skipped.partition_point(|(skipped, _)| skipped.end <= index);
        self.skipped.get(next).is_none_or(|(skipped, _)| index < skipped.start)
    }

    /// Looks for the underflow among commands that are sure to run, up to their first bracket.
    fn note_moves(&mut self, commands: &[Command], first: usize, head: Option<i64>) {
        let Some(mut head) = head.filter(|_| self.underflow.is_none()) else { return };
        let mut straight = commands.iter().take_while(|command| !command.is_bracket());
        let falls = straight.position(|command| {
            head += command.shift();
            head < 0
        });
        self.underflow = falls.map(|distance| first + distance);
    }

    /// Returns the index just past the loop.
    fn outermost_loop(&mut self, program: &Balanced, open: usize, tape: &mut Tape) -> usize {
        let commands = program.ops();
        if tape.value() == Some(0) {
            let end = program.partner(open).map_or(commands.len(), |close| close + 1);
            let is_comment = open == 0 || commands[open - 1] == Command::Close;
            self.skipped
                .push((open..end, if is_comment { Skipped::Comment } else { Skipped::Loop }));
            return end;
        }
        let extent = self.scan(program, open);
        let body = &commands[open + 1..extent.end - 1];
        // 256 is zero in some cells and not in others.
        let Some(value) = tape.value().filter(|value| value % 256 != 0) else {
            tape.pass_loop(extent.reach);
            return extent.end;
        };
        let opens = body.iter().take_while(|&&command| command == Command::Open).count();
        self.note_moves(&body[opens..], open + 1 + opens, tape.head());
        let effect = Effect::of(body);
        let step = effect.as_ref().and_then(Effect::step);
        let misses_zero = step.is_some_and(|step| value.trailing_zeros() < step.trailing_zeros());
        if misses_zero || (extent.reach.is_some() && !extent.changes_own_cell) || ends_nonzero(body)
        {
            self.endless = Some(open..extent.end);
        }
        match effect.filter(|_| step == Some(-1) && (1..256).contains(&value)) {
            Some(effect) => tape.repeat(&effect, value),
            None => tape.pass_loop(extent.reach),
        }
        extent.end
    }

    /// Measures the loop at `open`, and notes the comments inside it.
    fn scan(&mut self, program: &Balanced, open: usize) -> Extent {
        let commands = program.ops();
        let (mut offset, mut lowest, mut highest) = (0, 0, 0);
        let (mut opened_at, mut returns, mut changes_own_cell) = (vec![0], true, false);
        let (mut at, mut depth) = (open + 1, 1);
        while depth > 0 {
            let command = commands[at];
            if (commands[at - 1] == Command::Close) & (command == Command::Open) {
                let end = program.partner(at).map_or(commands.len(), |close| close + 1);
                self.skipped.push((at..end, Skipped::Comment));
                at = end;
                continue;
            }
            depth += command.slope();
            at += 1;
            // Once the head is lost, the rest needs no branch that could be mispredicted.
            if returns {
                offset += command.shift();
                (lowest, highest) = (offset.min(lowest), offset.max(highest));
                match command {
                    Command::Open => opened_at.push(offset),
                    Command::Close => returns = opened_at.pop() == Some(offset),
                    Command::Right | Command::Left | Command::Output => {}
                    _ => changes_own_cell |= offset == 0,
                }
            }
        }
        Extent { end: at, reach: returns.then_some(lowest..=highest), changes_own_cell }
    }
}

/// Whether a body ends by setting its cell to a constant, as `[-]+` does.
fn ends_nonzero(body: &[Command]) -> bool {
    let is_addition =
        |command: &&Command| matches!(command, Command::Increment | Command::Decrement);
    let (before, additions) =
        body.split_at(body.len() - body.iter().rev().take_while(is_addition).count());
    let value = Effect::of(additions).and_then(|effect| effect.step()).unwrap_or(0);
    before.last() == Some(&Command::Close) && value % 256 != 0
}
