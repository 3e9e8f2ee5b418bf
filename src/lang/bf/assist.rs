//! An editor's questions about BF.

use std::ops::Range;

use super::lexer::{self, BfToken};
use super::{Bf, describe, format};
use crate::diagnostic::Span;
use crate::driver::{Assistant, Token, TokenKind, Tokens};
use crate::ir::Position;
use crate::lang::rows;
use crate::layout::serpentine::{self, SERPENTINE};
use crate::wording::with_thousands;

impl Bf {
    fn is_live(&self, index: usize) -> bool {
        self.analysed().1.is_live(index)
    }

    /// Where some commands with no loop among them find the head and leave it, if that is known.
    fn head_during(&self, run: Range<usize>) -> Option<String> {
        let (program, flow) = self.analysed();
        let is_sound = self.syntax.doubtful.binary_search(&(run.start as u32)).is_err();
        (is_sound && flow.is_live(run.start) && run.start <= flow.located).then(|| {
            let before = flow.shift(program, 0..run.start);
            match flow.shift(program, run) {
                0 => format!("The head is on cell {before}."),
                shift => format!("The head goes from cell {before} to cell {}.", before + shift),
            }
        })
    }

    /// The commands that are written side by side with command `index`, up to any bracket.
    fn run_around(&self, text: &str, index: usize) -> Option<Range<usize>> {
        let program = &self.matched().program;
        let (commands, offset) = (program.ops(), program.origin(index).start);
        let (_, token) = lexer::lex(text).find(|(_, span)| span.contains(offset))?;
        let (first, end) =
            (index - (offset - token.start) as usize, index + (token.end - offset) as usize);
        let is_bracket = |&at: &usize| commands[at].is_bracket();
        Some(
            (first..index).rfind(is_bracket).map_or(first, |at| at + 1)
                ..(index..end).find(is_bracket).unwrap_or(end),
        )
    }

    /// Where a command goes in the serpentine.
    fn place_in_layout(&self, index: usize) -> Option<String> {
        let smallest = || SERPENTINE.smallest_size(self.syntax.program.as_ref().ok()?).ok();
        let size = self.target.or_else(smallest)?;
        let (number, count) = (
            with_thousands(index as u64 + 1),
            with_thousands(self.matched().program.ops().len() as u64),
        );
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
    fn hover(&self, text: &str, offset: u32) -> Option<(Span, String)> {
        let (program, loops) = (&self.matched().program, self.matched().loops());
        let (index, commands) = (program.index_at(offset)?, program.ops());
        let (run, subject) = match commands[index].is_bracket() {
            true => (index..index + 1, "This loop"),
            false => (self.run_around(text, index)?, "The loop around it"),
        };
        let paragraphs = [
            (!self.is_live(index)).then(|| "**This never runs.**".into()),
            describe::straight_line(&commands[run.clone()]).map(|does| format!("This run {does}.")),
            loops
                .around(index)
                .map(|it| format!("{subject} {}.", describe::of_loop(&commands[it.body()]))),
            self.head_during(run.clone()),
            self.place_in_layout(index),
        ];
        Some((
            program.extent(run),
            paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        ))
    }

    fn brackets(&self, _: &str, offset: u32) -> Option<[Span; 2]> {
        self.matched().brackets_at(offset)
    }

    fn marks(&self, text: &str) -> Vec<(usize, Span)> {
        let start = lexer::shebang_length(text.as_bytes()).unwrap_or(0);
        let offsets =
            memchr::memchr_iter(b'#', &text.as_bytes()[start..]).map(|at| (start + at) as u32);
        offsets.map(|at| (self.matched().program.first_ending_after(at), Span::at(at))).collect()
    }

    fn reason_not_to_format(&self, text: &str, is_named: bool) -> Option<&'static str> {
        format::hazard(text, self.syntax.program.as_ref().ok(), is_named)
    }

    fn folds(&self, _: &str) -> Vec<Span> {
        self.matched().loop_extents()
    }

    /// The head's cell, at the end of each line that has code.
    fn inlay_hints(&self, text: &str, within: Span) -> Vec<(u32, String)> {
        let (program, flow) = self.analysed();
        let (mut hints, mut first, mut head) = (Vec::new(), 0, 0);
        for line in rows::lines(text).map(|line| Span::of(line, text)) {
            let end = program.first_ending_after(line.end);
            if end > flow.located || line.start > within.end {
                break;
            }
            head += flow.shift(program, first..end);
            if line.end >= within.start && (first..end).any(|index| flow.is_live(index)) {
                hints.push((line.end, format!("cell {head}")));
            }
            first = end;
        }
        hints
    }

    /// Commands that never run are shown as comments.
    fn highlights<'a>(&'a self, text: &'a str, within: Span) -> Option<Tokens<'a>> {
        let program = &self.matched().program;
        let mut index = program.first_ending_after(within.start);
        let tokens = lexer::lex(text).skip_while(move |(_, span)| span.end <= within.start);
        Some(Box::new(tokens.take_while(move |(_, span)| span.start < within.end).flat_map(
            move |(token, span)| {
                let span =
                    Span { start: span.start.max(within.start), end: span.end.min(within.end) };
                let (first, count) =
                    (index, if token == BfToken::Commands { span.len() } else { 0 });
                index += count as usize;
                let commands = (first..index).zip(span.start..).map(|(index, offset)| {
                    let kind = match self.is_live(index) {
                        true => TokenKind::of_command(program.ops()[index]),
                        false => TokenKind::Comment,
                    };
                    Token { kind, span: Span::at(offset) }
                });
                commands.chain((count == 0).then_some(Token { kind: TokenKind::Comment, span }))
            },
        )))
    }
}
