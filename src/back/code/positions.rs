//! Where statements come from, as comments beside them.

use std::ops::Range;

use boustro::optimiser::Statement;
use boustro::{Command, Error, Job, Pixel, Program, Source};

/// Comments start in this column, unless the code is longer.
const COLUMN: usize = 40;

pub(super) struct Positions<'a> {
    source: &'a Source,
    program: &'a Program<Command>,
    /// The commands of the last statement that was shown.
    last: Range<usize>,
}

impl<'a> Positions<'a> {
    pub(super) fn new(job: Job<'a>) -> Result<Self, Error> {
        Ok(Self { source: job.source(), program: job.program()?, last: 0..0 })
    }

    /// The first and the last of the commands: `2:1-2:9` in a text, `(0, 1)-(8, 1)` in an image.
    pub(super) fn of(&self, commands: &Range<usize>) -> String {
        let [first, last] = [commands.start, commands.end - 1].map(|index| {
            let span = self.program.origin(index);
            match self.source.pixel(span) {
                Some(Pixel { x, y }) => format!("({x}, {y})"),
                None => self.source.locate(span).start.to_string(),
            }
        });
        if first == last { first } else { format!("{first}-{last}") }
    }

    /// The next statement's position, or nothing if the statement continues an earlier statement.
    pub(super) fn next(&mut self, statement: &Statement) -> String {
        let last = std::mem::replace(&mut self.last, statement.commands.clone());
        if last == self.last && !statement.action.opens() || statement.action.closes() {
            String::new()
        } else {
            self.of(&self.last)
        }
    }
}

/// A line of `code` with a comment that starts with `marker`, unless the comment is empty.
pub(super) fn commented(code: &str, marker: &str, comment: &str) -> String {
    match comment.trim() {
        "" => code.into(),
        comment => format!("{code:width$}  {marker} {comment}", width = COLUMN - 2),
    }
}
