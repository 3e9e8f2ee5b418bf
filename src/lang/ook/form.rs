//! Which of its two forms a text is in, and so which tokens are code.

use super::lexer::{self, OokToken};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `Ook. Ook?`
    Long,
    /// `.?`
    Short,
}

impl Form {
    /// The long form, unless there are no words, or more bare marks on lines that are not notes.
    pub(super) fn of(text: &str) -> Self {
        let (mut words, mut marks, mut on_line, mut prose) = (0u64, 0, 0, 0);
        for token in lexer::lex(text).map(|(token, _)| token).chain([OokToken::LineEnd]) {
            match token {
                OokToken::Word => words += 1,
                OokToken::Mark => on_line += 1,
                OokToken::Prose => prose += 1,
                OokToken::LineEnd => {
                    marks += if is_note(prose, on_line) { 0 } else { on_line };
                    (on_line, prose) = (0, 0);
                }
                OokToken::Comment | OokToken::Blank => {}
            }
        }
        if words >= marks.max(1) { Self::Long } else { Self::Short }
    }

    /// Whether the token is half of a pair. A word ends in a mark, so it counts in both forms.
    pub(super) fn is_code(self, token: OokToken) -> bool {
        token == OokToken::Word || (token == OokToken::Mark && self == Self::Short)
    }

    /// What a message calls half of a pair.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Long => "word",
            Self::Short => "mark",
        }
    }
}

/// Whether a line has enough tokens of prose for its bare marks to be the prose's punctuation.
pub(super) fn is_note(prose: u64, marks: u64) -> bool {
    prose > 0 && marks < 2 * prose + 2
}
