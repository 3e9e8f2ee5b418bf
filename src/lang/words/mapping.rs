//! What a dialect writes for each command, and the lexer that follows from it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::Span;
use crate::ir::Command;

/// The word of each command, in the order of [`Command::ALL`]. A space in a word stands for any
/// white space, or none. An unused command's word is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Mapping(pub(super) [String; 8]);

/// What may stand between two words, unless it is part of one.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

impl Mapping {
    pub(super) fn word(&self, command: Command) -> Option<&str> {
        Some(self.0[command as usize].as_str()).filter(|word| !word.is_empty())
    }

    /// The option that gives this mapping, as it is typed in a shell.
    pub(super) fn option(&self) -> String {
        format!("--words '{}'", self.to_string().replace('\'', r"'\''"))
    }

    /// The commands of `text` by the longest match, and each other word or character as `None`.
    pub(super) fn lex(
        self: Arc<Self>,
        text: &str,
    ) -> impl Iterator<Item = (Option<Command>, Span)> {
        let words = || self.0.iter().filter(|word| !word.is_empty());
        let twins = |word: &String| words().filter(|it| it.eq_ignore_ascii_case(word)).count();
        let has_case = words().any(|word| twins(word) > 1);
        let mut rest = text;
        std::iter::from_fn(move || {
            loop {
                rest = rest.trim_start();
                let matches =
                    Command::ALL.map(|it| Some((it, matched(self.word(it)?, rest, has_case)?)));
                let longest = matches.into_iter().flatten().max_by_key(|&(_, length)| length);
                let first = || rest.graphemes(true).next().map(str::len);
                let length = longest.map(|(_, length)| length).or_else(first)?;
                let (token, after) = rest.split_at(length);
                // What is left of a misspelt word is one token.
                let more = || after.bytes().take_while(u8::is_ascii_alphanumeric).count();
                let is_word = longest.is_none() && token.as_bytes()[0].is_ascii_alphanumeric();
                let (token, after) = rest.split_at(length + if is_word { more() } else { 0 });
                rest = after;
                if longest.is_some() || !token.starts_with(is_separator) {
                    return Some((longest.map(|(command, _)| command), Span::of(token, text)));
                }
            }
        })
    }
}

/// How many bytes at the start of `text` are `word`.
fn matched(word: &str, text: &str, has_case: bool) -> Option<usize> {
    let mut rest = text;
    for part in word.split(' ') {
        let (start, after) = rest.trim_start().split_at_checked(part.len())?;
        (start == part || !has_case && start.eq_ignore_ascii_case(part)).then_some(())?;
        rest = after;
    }
    Some(text.len() - rest.len())
}

impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = Command::ALL.map(|it| Some(format!("{}={}", it.symbol(), self.word(it)?)));
        f.write_str(&Vec::from_iter(entries.into_iter().flatten()).join(" "))
    }
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "it takes a command, `=` and its word for each, as in '+=up -=down .=say'";
        let (mut mapping, mut current) = (Self::default(), None);
        for item in text.split_whitespace() {
            let entry =
                |it: Command| Some((it, item.strip_prefix(it.symbol())?.strip_prefix('=')?));
            match Command::ALL.into_iter().find_map(entry) {
                Some((command, _)) if mapping.word(command).is_some() => {
                    return Err(format!("it gives `{}` twice", command.symbol()));
                }
                Some((_, "")) => return Err(FORM.into()),
                Some((command, word)) => {
                    (mapping.0[command as usize], current) = (word.into(), Some(command));
                }
                None => mapping.0[current.ok_or(FORM)? as usize] += &format!(" {item}"),
            }
        }
        let is_shared = |word: &&String| mapping.0.iter().filter(|it| it == word).count() > 1;
        match mapping.0.iter().filter(|word| !word.is_empty()).find(is_shared) {
            Some(word) => Err(format!("it gives `{word}` for two commands")),
            None => current.map(|_| mapping).ok_or(FORM.into()),
        }
    }
}
