//! Abstract interpretation: what is certain about a program's run, whatever its input and the width
//! of its cells.
//!
//! Values are followed through the commands outside all loops, which run exactly once. Each
//! outermost loop is scanned a few times, so the time is linear.

mod known_tape;
mod shrink;
#[cfg(test)]
mod tests;

pub(crate) use known_tape::KnownTape;
pub(crate) use shrink::shrink;

use std::ops::Range;

use crate::ir::{Balanced, CellRange, Command, Effect, FootprintBuilder, Loop, Matcher};

/// The facts that are found. Every index and range counts commands.
pub(crate) struct Flow {
    /// The commands that never run, in order.
    pub(crate) skipped: Vec<(Range<usize>, Skipped)>,
    /// A loop that is entered and never left.
    pub(crate) endless: Option<Range<usize>>,
    /// The first move that is sure to go left of cell 0.
    pub(crate) underflow: Option<usize>,
    /// The head's cell is known before every live command up to this index.
    pub(crate) located: usize,
    length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Skipped {
    /// A loop at the very start, or right after another.
    Comment,
    /// A loop whose cell is zero, and which is not a comment.
    Loop,
    /// All that follows an endless loop.
    Unreachable,
}

impl Flow {
    pub(crate) fn of(program: &Balanced) -> Self {
        Self::of_repaired(program, &[], 0..program.ops().len())
    }

    /// For a program that had bracket errors. All that is known is forgotten at each of the commands
    /// in `repairs`, which are in order. Only a loop within `trusted` can be found endless, since
    /// the brackets of any other loop may have the wrong partners.
    pub(crate) fn of_repaired(
        program: &Balanced,
        mut repairs: &[u32],
        trusted: Range<usize>,
    ) -> Self {
        let commands = program.ops();
        let mut flow = Self {
            skipped: Vec::new(),
            endless: None,
            underflow: None,
            located: 0,
            length: commands.len(),
        };
        let (mut tape, mut at) = (KnownTape::new(), 0);
        let (mut matcher, mut loops) = (Matcher::new(commands), Vec::new());
        while at < commands.len() && flow.endless.is_none() {
            let is_repaired_before =
                |end: usize| repairs.first().is_some_and(|&it| (it as usize) < end);
            at = match commands[at] {
                Command::Open => {
                    loops.clear();
                    matcher.next_outermost(&mut loops);
                    if is_repaired_before(loops[0].close()) && tape.value() != Some(0) {
                        tape.lose_head();
                    }
                    flow.outermost_loop(commands, loops[0], &loops[1..], &mut tape);
                    flow.endless.take_if(|_| !trusted.contains(&at));
                    loops[0].close() + 1
                }
                command => {
                    let count = commands[at..].iter().take_while(|&&next| next == command).count();
                    if is_repaired_before(at + count) {
                        tape.lose_head();
                    }
                    flow.note_moves(&commands[at..at + count], at, tape.head());
                    tape.apply(command, count as i32);
                    at + count
                }
            };
            repairs = &repairs[repairs.iter().take_while(|&&it| (it as usize) < at).count()..];
            flow.located = if tape.head().is_some() { at } else { flow.located };
        }
        if at < commands.len() {
            flow.skipped.push((at..commands.len(), Skipped::Unreachable));
        }
        flow
    }

    /// The commands that may run, in order.
    pub(crate) fn live(&self) -> impl Iterator<Item = Range<usize>> {
        outside(0..self.length, &self.skipped)
    }

    pub(crate) fn is_live(&self, index: usize) -> bool {
        let next = self.skipped.partition_point(|(skipped, _)| skipped.end <= index);
        self.skipped.get(next).is_none_or(|(skipped, _)| index < skipped.start)
    }

    /// How far the live commands in `commands` move the head.
    pub(crate) fn shift(&self, program: &Balanced, commands: Range<usize>) -> i32 {
        let first = self.skipped.partition_point(|(skipped, _)| skipped.end <= commands.start);
        let count =
            self.skipped[first..].partition_point(|(skipped, _)| skipped.start < commands.end);
        let live = outside(commands, &self.skipped[first..first + count]);
        live.flat_map(|part| &program.ops()[part]).map(|command| command.shift()).sum()
    }

    /// Looks for the underflow among commands that are sure to run, up to their first bracket.
    fn note_moves(&mut self, commands: &[Command], first: usize, head: Option<i32>) {
        let Some(mut head) = head.filter(|_| self.underflow.is_none()) else { return };
        let mut straight = commands.iter().take_while(|command| !command.is_bracket());
        let underflow = straight.position(|command| {
            head += command.shift();
            head < 0
        });
        self.underflow = underflow.map(|distance| first + distance);
    }

    fn outermost_loop(
        &mut self,
        commands: &[Command],
        this: Loop,
        inner: &[Loop],
        tape: &mut KnownTape,
    ) {
        let is_comment = |it: Loop| it.open() == 0 || commands[it.open() - 1] == Command::Close;
        if tape.value() == Some(0) {
            let reason = if is_comment(this) { Skipped::Comment } else { Skipped::Loop };
            return self.skipped.push((this.range(), reason));
        }
        let first_comment = self.skipped.len();
        for &comment in inner.iter().filter(|&&it| is_comment(it)) {
            // A comment loop inside another comment loop is skipped with the outer loop.
            if self.skipped.last().is_none_or(|(last, _)| last.end <= comment.open()) {
                self.skipped.push((comment.range(), Skipped::Comment));
            }
        }
        let stationary =
            Stationary::of(commands, outside(this.range(), &self.skipped[first_comment..]));
        let (reach, body) = (stationary.map(|it| it.reach), &commands[this.body()]);
        // A multiple of 256 is zero in 8-bit cells but maybe not in wider ones, so it is unknown
        // whether the loop is entered.
        let Some(value) = tape.value().filter(|value| value % 256 != 0) else {
            return tape.clobber_loop(reach);
        };
        let opens = body.iter().take_while(|&&command| command == Command::Open).count();
        self.note_moves(&body[opens..], this.body().start + opens, tape.head());
        let effect = Effect::of(body);
        let step = effect.as_ref().and_then(Effect::step);
        let misses_zero = step.is_some_and(|step| value.trailing_zeros() < step.trailing_zeros());
        if misses_zero || stationary.is_some_and(|it| !it.writes_counter) || ends_nonzero(body) {
            self.endless = Some(this.range());
        }
        match effect.filter(|_| step == Some(-1) && (1..256).contains(&value)) {
            Some(effect) => tape.repeat(&effect, value),
            None => tape.clobber_loop(reach),
        }
    }
}

/// The parts of `whole` that are not `skipped`.
fn outside(
    whole: Range<usize>,
    skipped: &[(Range<usize>, Skipped)],
) -> impl Iterator<Item = Range<usize>> {
    let starts = [whole.start].into_iter().chain(skipped.iter().map(|(skipped, _)| skipped.end));
    let ends = skipped.iter().map(|(skipped, _)| skipped.start).chain([whole.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|live| !live.is_empty())
}

/// A loop in which the head always comes back to where it was.
#[derive(Clone, Copy)]
struct Stationary {
    reach: CellRange,
    writes_counter: bool,
}

impl Stationary {
    /// `live` is the loop with its brackets, less the comments inside it.
    fn of(commands: &[Command], live: impl Iterator<Item = Range<usize>>) -> Option<Self> {
        let mut footprints = FootprintBuilder::default();
        let (mut reach, mut writes_counter) = (CellRange::at(0), false);
        for command in live.flat_map(|part| &commands[part]) {
            match command {
                Command::Right | Command::Left => footprints.shift(command.shift()),
                Command::Open => footprints.open(0),
                Command::Close => {
                    let (_, footprint) = footprints.close();
                    reach = footprint.is_stationary().then_some(footprint.reach)?;
                }
                Command::Output => {}
                _ => writes_counter |= footprints.head == 0,
            }
        }
        Some(Self { reach, writes_counter })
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
