//! Help with flex.

use std::sync::Arc;

use super::{Assistant, Highlight};
use crate::diagnostic::{Source, Span};
use crate::front::flex::{Head, Statement, Tail, Token, statements};
use crate::ir::{Flexing, Move};
use crate::pass::flex::{self, State};
use crate::wording::{grouped, in_markdown, printable};

/// A hover lists this many rounds of a repeated move.
const MOST_ROUNDS: usize = 6;

pub(super) struct Flex {
    pub(super) flexings: Arc<[Flexing]>,
    pub(super) source: Arc<Source>,
}

impl Flex {
    fn statements(&self) -> impl Iterator<Item = Statement> {
        statements(self.source.as_text().unwrap_or_default())
    }

    fn flexing_at(&self, offset: u32) -> Option<&Flexing> {
        self.flexings.iter().find(|flexing| flexing.origin.contains(offset))
    }
}

impl Assistant for Flex {
    fn hover(&self, offset: u32) -> Option<(Span, String)> {
        let Flexing { strip, moves, .. } = self.flexing_at(offset)?;
        let states = flex::states(moves).map(Some).chain([None]).take(moves.ops().len());
        let mut rounds = states
            .enumerate()
            .filter(|(index, _)| moves.origin(*index).contains(offset))
            .peekable();
        let span = moves.origin(rounds.peek()?.0);
        let line = |(index, state): (usize, Option<State>)| {
            let outcome =
                state.map_or("illegal away from the centre".into(), |state| state.describe(strip));
            let (number, word) = (grouped(index as u64 + 1), moves.ops()[index].word());
            format!("Move {number}, **{word}**: {}", in_markdown(&outcome))
        };
        let mut lines: Vec<_> = rounds.by_ref().take(MOST_ROUNDS).map(line).collect();
        lines.extend(rounds.next().map(|_| "…".into()));
        Some((span, lines.join("\n\n")))
    }

    fn brackets(&self, offset: u32) -> Option<[Span; 2]> {
        let (mut groups, mut lists) = (Vec::new(), Vec::new());
        let statement = self.statements().find(|statement| statement.extent().contains(offset))?;
        statement.tokens.iter().find_map(|&(token, span)| {
            let open = match token {
                Token::Tail(Tail::CloseGroup) => groups.pop(),
                Token::Tail(Tail::CloseList) => lists.pop(),
                _ => None,
            };
            groups.extend((token == Token::Tail(Tail::OpenGroup)).then_some(span));
            lists.extend((token == Token::Tail(Tail::OpenList)).then_some(span));
            Some([open?, span]).filter(|pair| pair.iter().any(|bracket| bracket.contains(offset)))
        })
    }

    fn folds(&self) -> Vec<Span> {
        self.statements().map(|statement| statement.extent()).collect()
    }

    fn highlights(&self, _: Span) -> Vec<(Span, Highlight)> {
        let highlight = |(token, span)| match token {
            Token::Head(Head::Keyword) => Some((span, Highlight::Keyword)),
            Token::Head(_) => Some((span, Highlight::String)),
            Token::Tail(Tail::Word) => Some((span, Highlight::Function)),
            Token::Tail(Tail::Number) => Some((span, Highlight::Number)),
            Token::Tail(Tail::Star) => Some((span, Highlight::Operator)),
            Token::Tail(_) => None,
        };
        self.statements().flat_map(|statement| statement.tokens).filter_map(highlight).collect()
    }

    fn notes(&self) -> Vec<(u32, String)> {
        let note = |it: &Flexing| (it.origin.end, format!("→ {}", printable(&flex::result(it))));
        self.flexings.iter().map(note).collect()
    }

    fn completions(&self, offset: u32) -> Vec<(&'static str, String)> {
        let text = self.source.as_text().unwrap_or_default();
        if !crate::front::flex::takes_a_move(&text[..offset as usize]) {
            return Vec::new();
        }
        let meaning = |known| match known {
            Move::Up => "flex to the next offset",
            Move::Down => "flex to the previous offset",
            Move::Right => "go to the next centre; only at offset 0",
            Move::Left => "go to the previous centre; only at offset 0",
        };
        Move::ALL.map(|known| (known.word(), meaning(known).into())).into()
    }
}
