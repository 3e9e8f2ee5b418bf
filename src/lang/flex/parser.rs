//! The flex parser.
//!
//! Each statement is parsed on its own, so a bad one cannot hide the next. Groups are flat here
//! as brackets are in BF, and [`expand`](super::expand) matches them.

use chumsky::input::ValueInput;
use chumsky::prelude::*;

use super::expand::{Expander, Item};
use super::flexagon::{Move, Strip};
use super::lexer::{self, FlexToken, Head, Tail};
use super::{faces, moves, text};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::Program;
use crate::wording::clipped;

/// The strip and the moves of each statement that has no error.
pub(super) fn parse(text: &str, findings: &mut Findings) -> Vec<(Strip, Program<Move>)> {
    let (mut parsed, mut expander) = (Vec::new(), Expander::new(text));
    if let Some(suggestion) = faces::suggest_for_list(text) {
        findings.add(suggestion);
        return parsed;
    }
    for statement in lexer::statements(text) {
        let tokens = statement.as_slice();
        let origin = lexer::extent(tokens);
        if let Some(suggestion) = faces::suggest(tokens, text) {
            findings.add(suggestion);
            continue;
        }
        let (statement, errors) = grammar().parse(tokens).into_output_errors();
        let mut faults: Vec<_> =
            errors.iter().map(|error| unexpected(error, tokens, text)).collect();
        faults.dedup_by_key(|fault| fault.span());
        findings.extend(faults);
        let Some(Statement { keyword, texts, list, items }) = statement else { continue };

        let sides = match keyword {
            Some((Head::Faces, keyword)) => faces::sides(keyword, &texts, text, findings),
            _ => text::sides(&texts, origin, text, findings),
        };
        let moves = expander.expand(&items, findings);
        if let List::Unclosed(open) = list {
            findings.add(unclosed_list(open, origin));
        } else if let (Some([front, back]), Some(moves), []) = (sides, moves, &*errors) {
            let state = moves::evaluate(&moves).ok();
            parsed.push((Strip { front, back, origin, state }, moves));
        }
    }
    parsed
}

struct Statement {
    keyword: Option<(Head, Span)>,
    texts: Vec<(Head, Span)>,
    list: List,
    items: Vec<(Item, Span)>,
}

enum List {
    /// Also a statement with no list at all.
    Closed,
    Unclosed(Span),
}

type Spanned = (FlexToken, Span);

fn grammar<'t, I>() -> impl Parser<'t, I, Statement, extra::Err<Simple<'t, Spanned>>>
where
    I: ValueInput<'t, Token = Spanned, Span = SimpleSpan>,
{
    let tail = |wanted| select! { (FlexToken::Tail(token), span) if token == wanted => span };
    let keyword =
        select! { (FlexToken::Head(word @ (Head::Flex | Head::Faces)), span) => (word, span) };
    let text = select! { (FlexToken::Head(form), span) => (form, span) };
    let repeat = tail(Tail::Star).then(tail(Tail::Number));
    let item = choice((
        tail(Tail::Word).map(|span| (Item::Word, span)),
        tail(Tail::OpenGroup).map(|span| (Item::Open, span)),
        tail(Tail::CloseGroup).map(|span| (Item::Close, span)),
        repeat.map(|(star, count)| (Item::Repeat { count }, star.to(count))),
    ));
    // A token that is out of place is passed over, so the moves after it are still checked.
    let misplaced = tail(Tail::Stray).or(tail(Tail::Number)).or(tail(Tail::Star));
    let item = item.recover_with(via_parser(misplaced.map(|span| (Item::Misplaced, span))));
    let items = item.repeated().collect::<Vec<_>>();
    let list = group((tail(Tail::OpenList), items, tail(Tail::CloseList).or_not()))
        .map(|(open, items, close)| (close.map_or(List::Unclosed(open), |_| List::Closed), items));
    let moves = list.or(items.map(|items| (List::Closed, items)));
    let rest = end().recover_with(via_parser(any().repeated()));
    keyword
        .or_not()
        .then(text.repeated().collect())
        .then(moves)
        .then_ignore(rest)
        .map(|((keyword, texts), (list, items))| Statement { keyword, texts, list, items })
}

fn unexpected(error: &Simple<'_, Spanned>, tokens: &[Spanned], text: &str) -> Diagnostic {
    let at = error.span().start;
    let before = at.checked_sub(1).map(|before| tokens[before]);
    if let Some((FlexToken::Tail(Tail::Star), star)) = before {
        let help = "write how many times to repeat, as in `Up*3`";
        return Diagnostic::new(Code::SYNTAX, "this `*` has no count after it", help)
            .with_label(star, "a whole number should follow");
    }
    let (token, span) = tokens[at.min(tokens.len() - 1)];
    let help = match token {
        FlexToken::Tail(Tail::Number) => "to repeat a move, put `*` before the count, as in `Up*3`",
        FlexToken::Tail(Tail::Stray) => {
            "separate moves with spaces or commas, or start a comment with ` #`"
        }
        _ => "a statement has one list of moves, in one pair of `[ ]`; group moves with `( )`",
    };
    let message = format!("`{}` does not belong here", clipped(&text[span.range()]));
    Diagnostic::new(Code::SYNTAX, message, help).with_label(span, "not expected")
}

fn unclosed_list(open: Span, statement: Span) -> Diagnostic {
    Diagnostic::new(
        Code::UNCLOSED_LIST,
        "this `[` is never closed",
        "add a `]` after the last move",
    )
    .with_label(open, "the list starts here")
    .with_fix("Close the list", Span::before(statement.end), "]")
}
