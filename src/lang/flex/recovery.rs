//! Which of a statement's errors are slips of their own, and which only follow from another.
//!
//! A lost quote or an extra space moves every later token into the wrong role, and a stray line end
//! makes two broken statements of one.

use super::flexagon::Move;
use super::lexer::{self, FlexToken, Head, Spanned, Tail};
use super::{text, word};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::wording::nearest;

/// The errors of one statement.
#[derive(Default)]
pub(super) struct Faults {
    /// A misspelt keyword and curly quotes. The lexer has read these as they were meant.
    pub(super) spelling: Vec<Diagnostic>,
    pub(super) texts: Findings,
    pub(super) moves: Findings,
    /// Whether the statement may have been meant to go on in the next line.
    pub(super) is_cut_short: bool,
}

impl Faults {
    pub(super) fn is_empty(&self) -> bool {
        self.spelling.is_empty() && !self.texts.has_errors() && !self.moves.has_errors()
    }

    /// Whether the statement may be the rest of the faulty one before it, which is `cut_short` or not.
    pub(super) fn are_a_sequel(&self, cut_short: bool, tokens: &[Spanned], source: &str) -> bool {
        match (lexer::is_keyword(&source[tokens[0].1.range()]), cut_short) {
            (true, _) => false,
            (false, true) => self.texts.has_errors() || !self.spelling.is_empty(),
            (false, false) => self.texts.has_errors() && !text::has_a_side(tokens, source),
        }
    }

    /// The errors to report. If any is left out, the statement is in doubt and no fix is safe.
    pub(super) fn into_causes(self, tokens: &[Spanned], source: &str) -> Vec<Diagnostic> {
        let in_order = |mut found: Vec<_>| {
            found.sort_by_key(|it| place(it).start);
            found
        };
        let has_sound_texts = !self.texts.has_errors();
        let mut causes = in_order(self.spelling.into_iter().chain(self.texts).collect());
        let moves = in_order(Vec::from_iter(self.moves));
        let all = causes.len() + moves.len();
        if has_sound_texts || !has_loose_text(tokens, source) {
            causes.extend(independent(moves, tokens, source));
        } else {
            causes.truncate(1);
        }
        let is_sure = has_sound_texts && causes.len() == all;
        causes.into_iter().map(|it| if is_sure { it } else { it.with_no_safe_fix() }).collect()
    }
}

fn place(found: &Diagnostic) -> Span {
    found.span().unwrap_or(Span::before(0))
}

/// Whether a text may not end where it was meant to.
pub(super) fn has_loose_text(tokens: &[Spanned], source: &str) -> bool {
    tokens.iter().any(|&(token, span)| match token {
        FlexToken::Head(form) => matches!(form, Head::Bare | Head::Unclosed | Head::Misquoted),
        _ => &source[span.range()] == "\"",
    })
}

/// Each wrong word or character, once, and what is wrong with the structure unless one of those
/// explains it.
fn independent(found: Vec<Diagnostic>, tokens: &[Spanned], source: &str) -> Vec<Diagnostic> {
    let token_of = |it: &Diagnostic| {
        let index = tokens.partition_point(|(_, span)| span.end <= place(it).start);
        tokens[index.min(tokens.len() - 1)]
    };
    let is_lexical = |it: &Diagnostic| {
        it.code == Code("unknown-move") || token_of(it).0 == FlexToken::Tail(Tail::Stray)
    };
    let (mut lexical, structural): (Vec<_>, Vec<_>) = found.into_iter().partition(is_lexical);
    lexical.dedup_by(|later, earlier| {
        let [first, second] = [earlier, later].map(|it| token_of(it).1);
        let both = &source[first.to(second).range()];
        let is_one_word = !both.contains(|it: char| it.is_whitespace() || it == ',');
        let are_arrows =
            [first, second].iter().all(|it| Move::of_arrow(&source[it.range()]).is_some());
        (is_one_word && !are_arrows) || nearest(both, Move::ALL.map(Move::word), 1).is_some()
    });
    // A character at either end of a word may have taken the place of a bracket or a `*`.
    let may_be_a_sign = |it: &Diagnostic| {
        let word = &source[token_of(it).1.range()];
        let ends = [word.strip_prefix(|_| true), word.strip_suffix(|_| true)];
        ends.into_iter().flatten().any(word::is_moves)
    };
    if !lexical.iter().any(may_be_a_sign) {
        // A token that is out of place leaves brackets open too.
        let misplaced = structural.iter().find(|it| it.code == Code::SYNTAX).cloned();
        lexical.extend(misplaced.map_or(structural, |first| vec![first]));
    }
    lexical
}
