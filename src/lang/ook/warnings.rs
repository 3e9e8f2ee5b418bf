//! Lines that may not have been read as they were meant.
//!
//! Ook! has no comments, but people write titles and notes, and other interpreters skip all that is
//! not code. One `Ook!` or one full stop in a title then shifts every pair after it.

use super::form::{Form, is_note};
use super::lexer::{self, OokToken};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::wording::{nearest, pluralised};

#[derive(Clone, Copy, Default)]
struct LineTally {
    start: u32,
    /// From the line's first half of a pair to its last. `halves` counts the halves.
    code: Option<Span>,
    halves: u64,
    /// The first token that is neither code, nor blank, nor a comment.
    stray: Option<Span>,
    marks: u64,
    prose: u64,
    /// How much of the prose is what a slip or autocorrection makes of code.
    near_misses: u64,
}

impl LineTally {
    /// Prose with no code is a title or a note. Bare marks with neither may be the other form.
    fn is_doubtful(&self) -> bool {
        let is_text = is_note(self.prose, self.marks) && !self.is_damaged();
        self.stray.is_some() && (self.code.is_some() || !is_text)
    }

    /// One lost half leaves half a pair, which is an error. Two would go unnoticed.
    fn is_damaged(&self) -> bool {
        self.near_misses >= 2 && 2 * self.near_misses >= self.prose
    }
}

/// Where a half of a pair seems to have been lost or added.
pub(super) enum Slip {
    /// A misspelt `Ook`, or one with no mark.
    Word(Span),
    /// The code of a line.
    Line(Span),
}

/// The slip in the only line that has an odd number of halves.
pub(super) fn odd_line(text: &str, form: Form) -> Option<Slip> {
    let mut odd = tallies(text, form).filter(|line| line.halves % 2 == 1);
    let line = odd.next().filter(|_| odd.next().is_none())?;
    let word = line.stray.filter(|_| form == Form::Long).and_then(|stray| {
        let rest = &text[stray.start as usize..];
        let word = rest.split(|it: char| it.is_whitespace() || ".?!".contains(it)).next()?;
        nearest(word, ["Ook"], 1).map(|_| Span::of(word, text))
    });
    let has_others = tallies(text, form).filter(|line| line.halves > 0).nth(1).is_some();
    word.map(Slip::Word).or(line.code.filter(|_| has_others).map(Slip::Line))
}

/// One warning for all doubtful lines, since a program with a note on each line has hundreds. The
/// warning shows the first line that shifts the pairs after it, if any does.
pub(super) fn doubtful_line(text: &str, form: Form) -> Option<Diagnostic> {
    let (mut shown, mut count) = (None::<LineTally>, 0);
    for line in tallies(text, form).filter(LineTally::is_doubtful) {
        count += 1;
        if shown.is_none_or(|shown| shown.halves % 2 < line.halves % 2) {
            shown = Some(line);
        }
    }
    diagnostic(shown?, count - 1, form)
}

fn tallies(text: &str, form: Form) -> impl Iterator<Item = LineTally> {
    let (mut line, end) = (LineTally::default(), (OokToken::LineEnd, Span::of(text, text)));
    lexer::lex(text).chain([end]).filter_map(move |(token, span)| {
        if form.is_code(token) {
            line.code = Some(line.code.unwrap_or(span).to(span));
            line.halves += 1;
        }
        match (token, form) {
            (OokToken::Prose, _) | (OokToken::Mark, Form::Long) | (OokToken::Word, Form::Short) => {
                line.stray.get_or_insert(span);
                line.marks += u64::from(token == OokToken::Mark);
                line.prose += u64::from(token == OokToken::Prose);
                line.near_misses += u64::from(is_near_miss(&text[span.range()]));
            }
            (OokToken::LineEnd, _) => {
                let next = LineTally { start: span.end, ..LineTally::default() };
                return Some(std::mem::replace(&mut line, next));
            }
            _ => {}
        }
        None
    })
}

fn is_near_miss(token: &str) -> bool {
    token.eq_ignore_ascii_case("ook") || ["…", "。", "．", "！", "？"].contains(&token)
}

fn diagnostic(line: LineTally, others: u64, form: Form) -> Option<Diagnostic> {
    let (stray, halves) = (line.stray?, pluralised(line.halves, form.noun()));
    let (mut message, help) = match line.code {
        Some(_) => (
            format!("this line has other text beside the {halves} that it adds to the program"),
            "put `#` before a title or a note, or correct a slip: only a comment is sure to add nothing",
        ),
        None if line.is_damaged() => (
            "this line looks like code, but is skipped".into(),
            "write each mark as a plain `.`, `?` or `!`, or put `#` before the line",
        ),
        None => (
            "the bare marks on this line are skipped, since the program is in the long form".into(),
            "write `Ook` before each mark if they are code, or put `#` before them",
        ),
    };
    if others > 0 {
        message += &format!(" (with {} in doubt)", pluralised(others, "more line"));
    }
    let mut found = Diagnostic::new(Code("doubtful-ook"), message, help)
        .with_severity(Severity::Warning)
        .with_label(stray, "the other text starts here");
    match line.code {
        Some(code) if code.end <= stray.start => {
            found = found.with_fix("Start a comment here", Span::before(stray.start), "# ");
        }
        Some(code) if stray.end <= code.start => found = found.with_label(code, "this is code"),
        _ => {}
    }
    Some(found.with_fix("Make the line a comment", Span::before(line.start), "# "))
}
