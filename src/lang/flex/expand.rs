//! Writes out groups and repeats as a flat program of moves.

use super::flexagon::Move;
use super::word;
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::Program;
use crate::wording::with_thousands;

/// The limit for a whole file, once repeats are written out.
const MOST_MOVES: usize = 10_000_000;

const DEEPEST_NESTING: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Item {
    Word,
    Open,
    Close,
    Repeat {
        count: Span,
    },
    /// A token that the parser has reported as out of place.
    Misplaced,
}

pub(super) struct Expander<'s> {
    text: &'s str,
    /// How many more moves the file may have, or `None` once the limit is passed.
    budget: Option<usize>,
}

impl<'s> Expander<'s> {
    pub(super) fn new(text: &'s str) -> Self {
        Self { text, budget: Some(MOST_MOVES) }
    }

    /// The moves of one statement, unless any of its items is at fault.
    pub(super) fn expand(
        &mut self,
        items: &[(Item, Span)],
        findings: &mut Findings,
    ) -> Option<Program<Move>> {
        let (mut moves, mut sound) = (Program::new(), true);
        let mut groups: Vec<(usize, Span)> = Vec::new();
        // Where the moves that a `*` would repeat begin.
        let mut last = None;
        for &(item, span) in items {
            let end = moves.ops().len();
            let mut fault = |diagnostic| {
                findings.add(diagnostic);
                sound = false;
                Some(end)
            };
            last = match item {
                Item::Word => match word::moves(&self.text[span.range()]) {
                    Some(spelled) => {
                        for (known, part) in spelled {
                            self.charge(1, span, findings)?;
                            moves.push(known, Span::of(part, self.text));
                        }
                        Some(moves.ops().len() - 1)
                    }
                    None => {
                        let word = &self.text[span.range()];
                        findings.add_with(Code("unknown-move"), || word::unknown(word, self.text));
                        sound = false;
                        Some(end)
                    }
                },
                Item::Open if groups.len() == DEEPEST_NESTING => {
                    fault(too_deep(span));
                    return None;
                }
                Item::Open => {
                    groups.push((end, span));
                    None
                }
                Item::Close => {
                    groups.pop().map(|(start, _)| start).or_else(|| fault(unopened(span)))
                }
                Item::Repeat { count } => match last {
                    Some(start) => {
                        let times = self.text[count.range()].parse().unwrap_or(usize::MAX);
                        self.charge(
                            (end - start).saturating_mul(times.max(1) - 1),
                            span,
                            findings,
                        )?;
                        repeat(&mut moves, start, times);
                        last
                    }
                    None => fault(nothing_to_repeat(span)),
                },
                Item::Misplaced => Some(end),
            };
        }
        let end = items.last().map_or(0, |(_, span)| span.end);
        findings.extend(groups.iter().map(|&(_, open)| unclosed(open, end)));
        (sound && groups.is_empty()).then_some(moves)
    }

    /// Takes moves out of the budget, before they take any memory.
    fn charge(&mut self, moves: usize, span: Span, findings: &mut Findings) -> Option<()> {
        self.budget = self.budget?.checked_sub(moves);
        if self.budget.is_none() {
            let limit = with_thousands(MOST_MOVES as u64);
            let message = format!("the file has more than {limit} moves, which is the limit");
            let help =
                "use smaller counts: a flexagon has nine states, so a repeat soon comes round";
            findings.add(
                Diagnostic::new(Code::TOO_LARGE, message, help)
                    .with_label(span, "the limit is passed here"),
            );
        }
        self.budget.map(drop)
    }
}

fn repeat(moves: &mut Program<Move>, start: usize, times: usize) {
    if times == 0 {
        return moves.truncate(start);
    }
    for index in start..start + (moves.ops().len() - start) * (times - 1) {
        moves.push(moves.ops()[index], moves.origin(index));
    }
}

fn too_deep(open: Span) -> Diagnostic {
    let message = format!("groups nest more than {DEEPEST_NESTING} deep, which is the limit");
    Diagnostic::new(Code::TOO_LARGE, message, "a group is needed only to repeat several moves")
        .with_label(open, "the limit is passed here")
}

fn unclosed(open: Span, end: u32) -> Diagnostic {
    let help = "add a `)` after the group's last move";
    Diagnostic::new(Code("unclosed-group"), "this `(` is never closed", help)
        .with_label(open, "the group starts here")
        .with_fix("Close the group", Span::before(end), ")")
        .with_fix("Remove this `(`", open, "")
}

fn unopened(close: Span) -> Diagnostic {
    let help = "add a `(` before the group's first move, or remove this `)`";
    Diagnostic::new(Code::SYNTAX, "this `)` closes no group", help)
        .with_label(close, "no group is open here")
        .with_fix("Remove this `)`", close, "")
}

fn nothing_to_repeat(repeat: Span) -> Diagnostic {
    let help = "a count follows its move or group, as in `Up*3` or `(Up Up)*3`";
    Diagnostic::new(Code::SYNTAX, "there is nothing here to repeat", help)
        .with_label(repeat, "no move comes before this")
}
