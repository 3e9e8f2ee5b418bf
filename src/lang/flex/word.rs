//! What a word among the moves stands for.

use super::flexagon::Move;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::Heading;
use crate::wording::clipped;

const MOVES: &str = "the moves are Up, Down, Left and Right, or U, D, L and R";

fn spelled(text: &str, spelling: fn(Move) -> &'static str) -> Option<Move> {
    Move::ALL.into_iter().find(|&known| spelling(known).eq_ignore_ascii_case(text))
}

fn letters(word: &str) -> impl Iterator<Item = (Option<Move>, &str)> + Clone {
    word.split_inclusive(|_| true).map(|letter| (spelled(letter, Move::letter), letter))
}

/// The moves that a word spells, each with its text: one for a name such as `Up`, or one per letter
/// of a string such as `UDL`. `None` for any other word.
pub(super) fn moves(word: &str) -> Option<impl Iterator<Item = (Move, &str)>> {
    let whole = spelled(word, Move::word);
    let letters = letters(if whole.is_some() { "" } else { word });
    letters.clone().all(|(known, _)| known.is_some()).then(|| {
        let each = letters.filter_map(|(known, letter)| Some((known?, letter)));
        whole.map(|known| (known, word)).into_iter().chain(each)
    })
}

/// Whether all the letters in `text` spell moves, whatever stands between them.
pub(super) fn is_moves(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).all(|part| moves(part).is_some())
}

pub(super) fn unknown(word: &str, text: &str) -> Diagnostic {
    let start = clipped(word).to_lowercase();
    let distance = |known: Move| strsim::damerau_levenshtein(&start, &known.word().to_lowercase());
    let likeness =
        |known: &Move| (distance(*known) * 60 / known.word().len().max(start.len()), *known as u8);
    let nearest = Move::ALL.into_iter().min_by_key(likeness).unwrap_or(Move::Up);
    let is_a_typo = 2 * distance(nearest) <= nearest.word().len();

    let mut strays = letters(word).filter(|(known, _)| known.is_none()).map(|(_, letter)| letter);
    let mostly_moves = 2 * strays.clone().count() < word.chars().count();
    let (wrong, suggestion) = match (strays.next(), with_space(word)) {
        (_, Some(with_space)) => (word, with_space),
        (Some(letter), _) if !is_a_typo && (mostly_moves || letter == word) => {
            (letter, nearest_key(letter).letter().into())
        }
        _ if is_a_typo => (word, nearest.word().into()),
        _ => {
            let help = format!("{MOVES}; a note starts with ` #`");
            return not_a_move(Span::of(word, text), text, "not a move", help);
        }
    };
    let span = Span::of(wrong, text);
    // `ight` may be the end of `R ight`, and `Ux` may be `U` and a slip for any letter.
    let has_start = start.starts_with(&nearest.letter().to_lowercase());
    let is_sure =
        suggestion.contains(' ') || (distance(nearest) == 1 && has_start && start.len() > 2);
    let help = format!("did you mean `{suggestion}`? {MOVES}");
    let found = not_a_move(span, text, "not a move", help);
    let found = found.with_safe_fix(format!("Change to `{suggestion}`"), span, suggestion);
    if is_sure { found } else { found.with_no_safe_fix() }
}

/// The error for an arrow such as `↓`, if that is what stands at `span`.
pub(super) fn arrow(span: Span, text: &str) -> Option<Diagnostic> {
    let meant = Move::of_arrow(&text[span.range()])?;
    let gap = |is_needed| if is_needed { " " } else { "" };
    let before = gap(text[..span.start as usize].ends_with(char::is_alphabetic));
    let after = gap(text[span.end as usize..].starts_with(char::is_alphabetic));
    let help = format!("did you mean `{}`? {MOVES}", meant.word());
    let found = not_a_move(span, text, "an arrow, not a move", help);
    let title = format!("Change to `{}`", meant.letter());
    Some(found.with_safe_fix(title, span, [before, meant.letter(), after].concat()))
}

fn not_a_move(span: Span, text: &str, what: &str, help: String) -> Diagnostic {
    let message = format!("`{}` is {what}", clipped(&text[span.range()]));
    Diagnostic::new(Code("unknown-move"), message, help).with_label(span, "unknown move")
}

impl Move {
    pub(super) fn of_arrow(arrow: &str) -> Option<Self> {
        Some(
            [Self::Right, Self::Down, Self::Left, Self::Up]
                [Heading::of_typed_arrow(arrow)? as usize],
        )
    }
}

/// `UpRight` with the space that it lacks.
fn with_space(word: &str) -> Option<String> {
    // The message and the fix quote the whole word.
    (word.len() <= 80).then_some(())?;
    let is_whole = |part| spelled(part, Move::word).is_some();
    let mut splits = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    let sound = |&(first, rest): &(_, _)| {
        (is_whole(first) || is_whole(rest)) && moves(first).is_some() && moves(rest).is_some()
    };
    splits.find(sound).map(|(first, rest)| format!("{first} {rest}"))
}

/// Edit distance cannot rank single letters, so this takes the move whose key is nearest on a
/// keyboard.
fn nearest_key(letter: &str) -> Move {
    let place = |letter: &str| {
        let rows = (0i32..).zip(["qwertyuiop", "asdfghjkl", "zxcvbnm"]);
        let mut found = rows.filter_map(|(y, row)| Some((row.find(&letter.to_lowercase())?, y)));
        found.next().map_or((0, 0), |(x, y)| (2 * x as i32 + y, 2 * y))
    };
    let (x, y) = place(letter);
    let distance = |known: &Move| {
        let (key_x, key_y) = place(known.letter());
        (key_x - x).pow(2) + (key_y - y).pow(2)
    };
    Move::ALL.into_iter().min_by_key(distance).unwrap_or(Move::Up)
}
