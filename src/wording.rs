//! Numbers and users' text, as messages show them.

/// A number with its thousands set apart: `12,345`.
pub fn with_thousands(number: u64) -> String {
    match (number / 1000, number % 1000) {
        (0, units) => units.to_string(),
        (thousands, units) => format!("{},{units:03}", with_thousands(thousands)),
    }
}

/// A number and a regular noun: `1 command`, `12,345 commands`.
pub fn pluralised(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_thousands(number))
}

/// A share to one decimal place. Only zero reads as 0%, and only the whole as 100%.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".into(),
        _ if part == whole => "100%".into(),
        ..0.05 => "under 0.1%".into(),
        99.9..100.0 => "99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., _, last] => format!("{} and {last}", items[..=most.len()].join(", ")),
        _ => items.concat(),
    }
}

/// The word among `known` that is fewest edits from `word`, in any letter case, if it is within `most`.
pub fn nearest<'k>(
    word: &str,
    known: impl IntoIterator<Item = &'k str>,
    most: usize,
) -> Option<&'k str> {
    const LONGEST: usize = 100;
    let length = word.chars().take(LONGEST).count();
    let edits = |it: &'k str| match it.chars().count().abs_diff(length) {
        _ if it.eq_ignore_ascii_case(word) => (0, it),
        gap if gap > most || length == LONGEST => (usize::MAX, it),
        _ => (strsim::osa_distance(&word.to_lowercase(), &it.to_lowercase()), it),
    };
    let (edits, nearest) = known.into_iter().map(edits).min_by_key(|it| it.0)?;
    (edits <= most).then_some(nearest)
}

/// Escapes `text` so that Markdown shows it literally.
pub(crate) fn escape_markdown(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>&~!|$".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escape).collect()
}

/// As much of the user's text as a message should quote.
pub fn clipped(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// `text` with a visible stand-in for each character that a terminal would obey, or that XML cannot
/// hold. Call this function on any of the user's text that a backend writes out.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

/// `json` with an escape for each character that is not [`printable`]. The value stays the same.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        // JSON has escaped the controls of ASCII already, except as its own white space.
        match character < '\x7f' || printable_char(character) == character {
            true => escaped.push(character),
            false => escaped += &format!("\\u{:04x}", u32::from(character)),
        }
    }
    escaped
}

pub(crate) fn printable_char(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    let stand_in = match character {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character)),
        '\x7f' => Some('␡'),
        // C1 controls, line separators and the marks that reorder text.
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        // XML has no way to write these.
        '\u{fffe}' | '\u{ffff}' => None,
        _ => Some(character),
    };
    stand_in.unwrap_or(char::REPLACEMENT_CHARACTER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_nouns_agree() {
        assert_eq!(pluralised(0, "cell"), "0 cells");
        assert_eq!(pluralised(1, "cell"), "1 cell");
        assert_eq!(pluralised(1_002_030, "cell"), "1,002,030 cells");
    }

    #[test]
    fn rounding_never_claims_none_or_all() {
        let shares = [0, 1, 12_345, 99_999, 100_000, 150_000].map(|part| percent(part, 100_000));
        assert_eq!(shares, ["0%", "under 0.1%", "12.3%", "99.9%", "100%", "150.0%"]);
    }

    #[test]
    fn controls_become_visible() {
        assert_eq!(printable("é\x1b[2J\n\u{9b}\u{202e}"), "é␛[2J␊\u{fffd}\u{fffd}");
    }
}
