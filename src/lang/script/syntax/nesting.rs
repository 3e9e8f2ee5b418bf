//! Brackets, before any parsing: how deep they go, and which have no partner.

use boustro::{Code, Diagnostic, Error, Span};

use super::super::limits;
use super::lexer::{Bracket, Kind, Token};

/// What is known of the depth of the tree between two brackets.
#[derive(Default)]
struct Group {
    /// Each operator of the current expression may add a level.
    operators: usize,
    deepest_inside: usize,
    deepest: usize,
}

impl Group {
    fn measure(&mut self) {
        self.deepest = self.deepest.max(self.operators + self.deepest_inside);
    }

    /// Ends this group, and goes on with the one around it.
    fn close(&mut self, outer: Self) {
        *self = Self { deepest_inside: outer.deepest_inside.max(self.deepest + 1), ..outer };
        self.measure();
    }

    fn end_expression(&mut self) {
        (self.operators, self.deepest_inside) = (0, 0);
    }
}

/// Refuses a text whose tree could be too deep. Every later stage recurses, and relies on this.
pub(super) fn check_depth(tokens: &[Token]) -> Result<(), Error> {
    let (mut group, mut open) = (Group::default(), Vec::<(Bracket, Group)>::new());
    for token in tokens {
        match token.kind {
            Kind::Open(bracket) => open.push((bracket, std::mem::take(&mut group))),
            // A stray `)` ends no block, and a `}` ends all that its block has left open.
            Kind::Close(bracket) => {
                let start = open.iter().rposition(|it| [bracket, Bracket::Curly].contains(&it.0));
                if let Some(start) = start.filter(|&at| open[at].0 == bracket) {
                    open.drain(start..).rev().for_each(|(_, outer)| group.close(outer));
                }
            }
            Kind::Operator(_) | Kind::Not => group.operators += 1,
            Kind::Comma | Kind::Semicolon | Kind::Assign | Kind::Update(_) => {
                group.end_expression()
            }
            kind if kind.is_keyword() => group.end_expression(),
            _ => {}
        }
        group.measure();
        limits::check_nesting(open.len(), open.len() + group.deepest, token.span)?;
    }
    Ok(())
}

/// The brackets of one kind: the pairs in the order in which they close, and those left over.
pub(crate) fn pairs(tokens: &[Token], bracket: Bracket) -> (Vec<[Span; 2]>, Vec<Token>) {
    let (mut pairs, mut unmatched) = (Vec::new(), Vec::<Token>::new());
    for &token in tokens {
        if token.kind == Kind::Close(bracket)
            && let Some(open) = unmatched.pop_if(|it| it.kind == Kind::Open(bracket))
        {
            pairs.push([open.span, token.span]);
        } else if [Kind::Open(bracket), Kind::Close(bracket)].contains(&token.kind) {
            unmatched.push(token);
        }
    }
    (pairs, unmatched)
}

/// If the braces do not balance, the error, and the offset at which the text is seen to go wrong.
pub(super) fn unmatched_brace(tokens: &[Token], text: &str) -> Option<(u32, Diagnostic)> {
    let (pairs, unmatched) = pairs(tokens, Bracket::Curly);
    let left_over = unmatched.first()?;
    let lines = Vec::from_iter(tokens.iter().filter(|it| it.starts_line).map(|it| it.span.start));
    let margin = |span: Span| {
        let line = lines.partition_point(|&start| start <= span.start);
        indentation(text, lines[line.saturating_sub(1)])
    };
    // The brace that is left over is the outermost. The indentation shows where the slip is.
    let askew = pairs.into_iter().find(|&[open, close]| margin(open) != margin(close));
    let code = Code("unmatched-brace");
    if left_over.kind == Kind::Close(Bracket::Curly) {
        let early = askew.filter(|&[open, close]| margin(close) > margin(open));
        let close = early.map_or(left_over.span, |[_, close]| close);
        let found = Diagnostic::new(
            code,
            "this `}` closes nothing",
            "remove it, or add the `{` that it should close",
        )
        .with_label(close, "no block ends here")
        .with_fix("Remove this `}`", close, "");
        return Some((close.start, found));
    }
    let open = askew.map_or(unmatched.last()?.span, |[open, _]| open);
    let found =
        Diagnostic::new(code, "this `{` is never closed", "add a `}` where the block should end")
            .with_label(open, "the block starts here");
    let mut later = tokens.iter().filter(|it| it.starts_line && it.span.start > open.start);
    Some(match later.find(|it| indentation(text, it.span.start) <= margin(open)) {
        Some(next) => (
            next.span.start,
            found.with_label(next.span, "by the indentation, it ends before this"),
        ),
        None => (tokens.last()?.span.end, found),
    })
}

/// How many blanks start the line that holds `offset`.
pub(super) fn indentation(text: &str, offset: u32) -> usize {
    let line = text[..offset as usize].rsplit(['\r', '\n']).next().unwrap_or_default();
    line.len() - line.trim_start().len()
}
