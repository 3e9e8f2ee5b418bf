//! Help with BF.

use std::cell::OnceCell;
use std::sync::Arc;

use super::{Assistant, Highlight, gloss, push_joined};
use crate::diagnostic::{Source, Span};
use crate::ir::{Balanced, Command, Matched, Position, Program, Size, Unbalanced};
use crate::lint::Flow;
use crate::pass::serpentine;
use crate::wording::grouped;

pub(super) struct Bf {
    program: Result<Balanced, Unbalanced>,
    source: Arc<Source>,
    target: Option<Size>,
    flow: OnceCell<Option<Flow>>,
}

impl Bf {
    pub(super) fn new(
        program: Result<Balanced, Unbalanced>,
        source: Arc<Source>,
        target: Option<Size>,
    ) -> Self {
        Self { program, source, target, flow: OnceCell::new() }
    }

    fn commands(&self) -> &Program<Command> {
        &Matched::of(&self.program).program
    }

    fn is_live(&self, index: usize) -> bool {
        let flow = self.flow.get_or_init(|| self.program.as_ref().ok().map(Flow::of));
        flow.as_ref().is_none_or(|flow| flow.is_live(index))
    }

    /// The commands written side by side with this one, up to any bracket.
    fn run_around(&self, index: usize) -> std::ops::Range<usize> {
        let (text, at) = (self.source.as_text().unwrap_or_default(), self.commands().origin(index));
        let is_straight = |byte: &u8| b"+-<>.,".contains(byte);
        let (before, after) = text.as_bytes().split_at(at.start as usize);
        let length_before = before.iter().rev().take_while(|byte| is_straight(byte)).count();
        index - length_before..index + after.iter().take_while(|byte| is_straight(byte)).count()
    }

    fn landing(&self, index: usize) -> Option<String> {
        let smallest = || serpentine::smallest_near_square(self.program.as_ref().ok()?).ok();
        let size = self.target.or_else(smallest)?;
        let (number, count) =
            (grouped(index as u64 + 1), grouped(self.commands().ops().len() as u64));
        Some(match serpentine::slot(size, index) {
            Some(Position { x, y }) => {
                format!(
                    "Command {number} of {count} lands at x={x}, y={y} in the {size} serpentine."
                )
            }
            None => format!("Command {number} of {count} does not fit in {size}."),
        })
    }
}

impl Assistant for Bf {
    fn hover(&self, offset: u32) -> Option<(Span, String)> {
        let program = self.commands();
        let (index, commands) = (program.index_at(offset)?, program.ops());
        let is_bracket = commands[index].is_bracket();
        let run = if is_bracket { index..index + 1 } else { self.run_around(index) };
        let body = Matched::of(&self.program).loops.around(index).map(|it| &commands[it.body()]);
        let subject = if is_bracket { "This loop" } else { "The loop around it" };
        let paragraphs = [
            (!self.is_live(index)).then(|| "**This never runs.**".into()),
            gloss::run(&commands[run.clone()]).map(|does| format!("This run {does}.")),
            body.map(|body| format!("{subject} {}.", gloss::of_loop(body))),
            self.landing(index),
        ];
        Some((
            program.extent(run),
            paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        ))
    }

    fn brackets(&self, offset: u32) -> Option<[Span; 2]> {
        let program = self.commands();
        let index = program.index_at(offset)?;
        Some(
            [index, Matched::of(&self.program).loops.partner(index)?]
                .map(|index| program.origin(index)),
        )
    }

    fn folds(&self) -> Vec<Span> {
        let Matched { program, loops } = Matched::of(&self.program);
        loops.all.iter().map(|it| program.extent(it.range())).collect()
    }

    fn highlights(&self, within: Span) -> Vec<(Span, Highlight)> {
        let (program, text) = (self.commands(), self.source.as_text().unwrap_or_default());
        let (mut highlights, mut index) = (Vec::new(), program.first_ending_after(within.start));
        // Only the commands of a shebang come before the first that counts.
        let first = if program.ops().is_empty() { u32::MAX } else { program.origin(0).start };
        for (at, character) in text[within.range()].char_indices() {
            let start = within.start + at as u32;
            let is_command = start >= first && "+-<>.,[]".contains(character);
            let highlight = match character {
                '\n' | '\r' => continue,
                _ if !is_command || !self.is_live(index) => Highlight::Comment,
                '[' | ']' => Highlight::Keyword,
                '.' | ',' => Highlight::Function,
                _ => Highlight::Operator,
            };
            index += usize::from(is_command);
            push_joined(
                &mut highlights,
                Span { start, end: start + character.len_utf8() as u32 },
                highlight,
            );
        }
        highlights
    }
}
