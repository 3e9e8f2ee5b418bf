//! Fills lines with commands, breaking them where a reader would pause.

use std::iter;
use std::ops::Range;

use crate::ir::{Balanced, Command};

/// Commands, and how they are spaced.
pub(super) struct Code<'a> {
    pub(super) commands: &'a Balanced,
    /// The text and each command's offset in it, if its spacing is kept.
    pub(super) source: Option<(&'a str, &'a [u32])>,
}

impl Code<'_> {
    /// Some commands that have only white space between them.
    pub(super) fn text(&self, commands: Range<usize>) -> String {
        match self.source {
            Some((text, offsets)) => {
                text[offsets[commands.start] as usize..][..self.width(commands)].replace('\t', " ")
            }
            None => self.commands.ops()[commands].iter().map(|command| command.symbol()).collect(),
        }
    }

    pub(super) fn width(&self, commands: Range<usize>) -> usize {
        self.source.map_or(commands.len(), |(_, offsets)| {
            (offsets[commands.end - 1] - offsets[commands.start]) as usize + 1
        })
    }

    /// Lines of at most `room` columns, with a space between statements. Each whole loop among
    /// `commands` must fit.
    pub(super) fn fill(&self, commands: Range<usize>, room: usize) -> Vec<String> {
        let units: Vec<_> = self.units(commands, room).collect();
        let (mut lines, mut line) = (Vec::new(), String::new());
        for statement in units.chunk_by(|before, after| !self.ends_statement(before, after)) {
            let width = self.width(statement[0].start..statement[statement.len() - 1].end);
            // A loop of several lines is easier to see if its first line holds nothing else.
            let opens_loop =
                self.commands.ops()[statement[statement.len() - 1].end - 1] == Command::Open;
            for (index, unit) in statement.iter().enumerate() {
                let needed = if index == 0 { 1 + width } else { self.width(unit.clone()) };
                if !line.is_empty() && (line.len() + needed > room || index == 0 && opens_loop) {
                    lines.push(std::mem::take(&mut line));
                }
                line.extend((index == 0 && !line.is_empty()).then_some(' '));
                line += &self.text(unit.clone());
            }
        }
        lines.push(line);
        lines
    }

    /// What is never broken: a loop, or a run of one command. A long run is cut into tens.
    fn units(&self, mut commands: Range<usize>, room: usize) -> impl Iterator<Item = Range<usize>> {
        let ops = self.commands.ops();
        iter::from_fn(move || {
            let start = commands.next()?;
            let continues = |&next: &usize| ops[next] == ops[start] && self.touches(next);
            commands.start = match ops[start] {
                Command::Open => commands.end.min(self.commands.table().partner(start)? + 1),
                _ => {
                    start
                        + 1
                        + commands.clone().take(room / 10 * 10 - 1).take_while(continues).count()
                }
            };
            Some(start..commands.start)
        })
    }

    /// A statement ends with a loop, a read or a write, or where the author left a space.
    fn ends_statement(&self, before: &Range<usize>, after: &Range<usize>) -> bool {
        let last = self.commands.ops()[before.end - 1];
        matches!(last, Command::Close | Command::Output | Command::Input)
            || !self.touches(after.start)
    }

    /// Whether a command is written right after the one before it.
    fn touches(&self, command: usize) -> bool {
        self.width(command - 1..command + 1) == 2
    }
}
