//! Flex tokens, a statement at a time.
//!
//! A text may hold any punctuation, so the head of a statement and its moves have a lexer each.

use std::iter;

use logos::Logos;
use unicode_segmentation::UnicodeSegmentation;

use super::word;
use crate::diagnostic::Span;
use crate::front::rows;
use crate::ir::Strip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Head(Head),
    Tail(Tail),
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
pub(crate) enum Head {
    #[token("flex", ignore(case))]
    Keyword,
    #[regex(r##"[^\s"#]\S*"##)]
    Bare,
    #[regex(r#""([^"\\]|\\.)*""#)]
    Quoted,
    #[regex(r#""([^"\\]|\\.)*\\?"#)]
    Unclosed,
    #[token("#")]
    Comment,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s,]+")]
pub(crate) enum Tail {
    #[regex(r"\p{L}[\p{L}\p{M}]*")]
    Word,
    #[regex("[0-9]+")]
    Number,
    #[token("*")]
    Star,
    #[token("(")]
    OpenGroup,
    #[token(")")]
    CloseGroup,
    #[token("[")]
    OpenList,
    #[token("]")]
    CloseList,
    #[regex(".", priority = 0)]
    Stray,
}

/// The tokens of one statement.
#[derive(Default)]
pub(crate) struct Statement {
    pub(crate) tokens: Vec<(Token, Span)>,
    texts: usize,
    stage: Stage,
    /// Whether its last line ends in a comment.
    is_commented: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    BeforeMoves,
    BareMoves,
    InList,
    AfterList,
}

pub(crate) fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let is_code = |line: &&str| !matches!(line.trim_start().chars().next(), None | Some('#'));
    let mut lines = rows::lines(text).filter(is_code).peekable();
    iter::from_fn(move || {
        let mut statement = Statement::default();
        statement.add_line(lines.next()?, text);
        while let Some(line) = lines.next_if(|line| statement.goes_on_to(line.trim_start())) {
            statement.add_line(line, text);
        }
        Some(statement)
    })
}

impl Statement {
    pub(crate) fn extent(&self) -> Span {
        self.tokens[0].1.to(self.tokens[self.tokens.len() - 1].1)
    }

    fn add_line(&mut self, line: &str, text: &str) {
        self.is_commented = false;
        let mut head = Head::lexer(line);
        while self.texts < 2 {
            let token = match head.next() {
                None | Some(Ok(Head::Comment)) => return,
                Some(Ok(Head::Keyword)) if !self.tokens.is_empty() => Head::Bare,
                Some(token) => token.unwrap_or(Head::Bare),
            };
            self.texts += usize::from(token != Head::Keyword);
            self.tokens.push((Token::Head(token), Span::of(head.slice(), text)));
        }
        let mut tail = head.morph::<Tail>();
        while let Some(token) = tail.next() {
            let in_a_word = line[..tail.span().start].ends_with(char::is_alphanumeric);
            if tail.slice() == "#" && !in_a_word {
                self.is_commented = true;
                return;
            }
            let token = token.unwrap_or(Tail::Stray);
            self.stage = match (token, self.stage) {
                (Tail::OpenList, _) => Stage::InList,
                (Tail::CloseList, _) => Stage::AfterList,
                (_, Stage::BeforeMoves) => Stage::BareMoves,
                (_, stage) => stage,
            };
            self.tokens.push((Token::Tail(token), Span::of(tail.slice(), text)));
        }
    }

    /// Deciding this by the look of a line keeps an unclosed list from taking the rest of the file.
    fn goes_on_to(&self, line: &str) -> bool {
        let has_keyword = self.tokens[0].0 == Token::Head(Head::Keyword);
        match self.stage {
            _ if !has_keyword => false,
            _ if self.texts < 2 => line.starts_with('"'),
            Stage::BeforeMoves => line.starts_with('[') && !starts_a_statement(line),
            Stage::InList => !starts_a_statement(line),
            Stage::BareMoves | Stage::AfterList => false,
        }
    }
}

/// Whether a move could be typed at the end of `text`.
pub(crate) fn takes_a_move(text: &str) -> bool {
    let line = text.rsplit(['\n', '\r']).next().unwrap_or(text).trim_start();
    statements(text).last().is_some_and(|last| {
        let is_open = match (last.stage, line.chars().next()) {
            (Stage::AfterList, _) | (_, Some('#')) => false,
            (stage, None) => return stage == Stage::InList,
            (Stage::BeforeMoves, _) => last.texts == 2 && line.ends_with(char::is_whitespace),
            _ => true,
        };
        is_open && !last.is_commented
    })
}

fn starts_a_statement(line: &str) -> bool {
    let is_moves = |word: &str| {
        word.split(|c: char| !c.is_alphabetic()).all(|part| word::moves(part).is_some())
    };
    let is_text = |word: &str| word.graphemes(true).count() == Strip::LETTERS && !is_moves(word);
    let first = line.split_whitespace().next().unwrap_or_default();
    first.eq_ignore_ascii_case("flex") || first.starts_with('"') || is_text(first)
}
