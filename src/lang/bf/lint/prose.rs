//! Punctuation in a comment, which BF runs like any other command.

use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::lang::bf::lexer::{self, Blanks};

/// The commands that follow a comment, if they read as its punctuation. People also put the name of
/// a cell beside a command, as in `x+temp-`, so one word alone is seldom enough.
pub(super) fn punctuation_after(comment_end: u32, text: &str) -> Option<Span> {
    let (before, rest) = text.split_at(comment_end as usize);
    let ends_word = |c: char| c.is_ascii_alphanumeric() || !c.is_ascii() || matches!(c, ')' | '"');
    if !rest.starts_with([',', '.', '-', '+', '['])
        || !before.strip_suffix(' ').unwrap_or(before).ends_with(ends_word)
    {
        return None;
    }
    let (_, span) = lexer::lex_from(text, comment_end, Blanks::Apart).next()?;
    let (mark, after) = rest.split_at(span.len() as usize);
    let bare = before.strip_suffix([')', '"']).unwrap_or(before);
    let (word, earlier) = last_word(bare);
    let in_sentence = word > 0 && two_words(bare);
    // One word is enough if it has a capital, ends in `)` or `"`, or is not ASCII.
    let written = &bare[earlier.len()..];
    let is_title = (word > 2
        && (written.starts_with(char::is_uppercase) || bare.len() < before.len()))
        || (word > 1 && !written.is_ascii());
    let next_word = |text: &str| text.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    let (touches_word, spaced_word) =
        (next_word(after), after.strip_prefix(' ').is_some_and(next_word));
    let ends_clause =
        after.chars().next().is_none_or(|next| next.is_whitespace() || "\"')".contains(next));
    let follows_words = before.strip_suffix(' ').is_some_and(two_words);

    let is_prose = match mark {
        "," | "." | "..." if ends_clause => in_sentence || is_title || (word > 1 && spaced_word),
        "," | "." if !written.is_ascii() && touches_word => true,
        "." if after.starts_with(|next: char| next.is_ascii_digit()) => {
            in_sentence && written.ends_with(char::is_numeric)
        }
        "." if word > 2 && touches_word && earlier.ends_with(['/', '@']) => true,
        "." | "-" | "--" if word > 1 && touches_word => {
            in_sentence || is_title || two_words_ahead(after)
        }
        "-" | "--" | "+" => follows_words && spaced_word && two_words_ahead(&after[1..]),
        "[" if follows_words => {
            let inside = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == ' ');
            after.starts_with(char::is_alphanumeric) && inside.starts_with(']')
        }
        _ => false,
    };
    is_prose.then_some(span)
}

/// How many characters the last word has, and what precedes it.
fn last_word(text: &str) -> (usize, &str) {
    let letters = text.grapheme_indices(true).rev();
    let letters = letters.take_while(|(_, letter)| letter.starts_with(char::is_alphanumeric));
    letters.fold((0, text), |(count, _), (at, _)| (count + 1, &text[..at]))
}

/// Whether the text ends in two words that are more than a letter each.
fn two_words(text: &str) -> bool {
    let (last, earlier) = last_word(text);
    let spaced = earlier
        .trim_end_matches(['(', '"'])
        .strip_suffix(' ')
        .map(|it| it.trim_end_matches([',', ':', ';']));
    let (first, _) = last_word(spaced.unwrap_or_default());
    first.min(last) > 0 && first + last > 2
}

fn two_words_ahead(text: &str) -> bool {
    let rest = text.trim_start_matches(char::is_alphabetic);
    rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

pub(super) fn diagnostic(span: Span, mark: &str) -> Diagnostic {
    let effect = match mark.as_bytes()[0] {
        b',' => "this reads a byte of input",
        b'.' => "this prints the cell",
        b'-' => "this subtracts from the cell",
        b'+' => "this adds to the cell",
        _ => "this starts a loop",
    };
    let help = "reword the comment, or put it inside `[ ]` at the start or right after a loop, where it never runs";
    let diagnostic = Diagnostic::new(
        Code("command-in-prose"),
        format!("this `{mark}` looks like punctuation, but it runs as a command"),
        help,
    )
    .with_severity(Severity::Warning)
    .with_label(span, effect);
    if mark == "[" {
        diagnostic
    } else {
        diagnostic.with_fix(
            format!("Remove this `{mark}`"),
            span,
            if mark.starts_with('-') { " " } else { "" },
        )
    }
}
