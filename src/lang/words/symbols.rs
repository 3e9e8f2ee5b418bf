//! The ways to cut a text into at most eight symbols.

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::mapping::is_separator;
use crate::lang::rows;

/// Fewer commands cannot print a letter.
const FEWEST_SYMBOLS: usize = 12;

/// A symbol may be this many pieces, as a pair of Ook!'s words or three binary digits are.
const MOST_PIECES: usize = 4;

/// A text as a sequence of a few different symbols.
pub(super) struct Spelling {
    pub(super) symbols: Vec<String>,
    /// Indices into `symbols`.
    pub(super) sequence: Vec<u8>,
    /// Whether a symbol that occurs once was left out.
    pub(super) has_stray: bool,
}

type Cutter = for<'t> fn(&'t str) -> Box<dyn Iterator<Item = &'t str> + 't>;

/// Words, words that end in a mark, fields, and single characters.
const CUTTERS: [Cutter; 4] = [
    |text| Box::new(text.split_whitespace()),
    |text| Box::new(text.split_whitespace().flat_map(|it| it.split_inclusive(['.', '?', '!']))),
    |text| Box::new(text.split([',', ';', '\r', '\n']).map(str::trim).filter(|it| !it.is_empty())),
    |text| Box::new(text.graphemes(true).filter(|it| !it.starts_with(char::is_whitespace))),
];

/// Each way to cut `text` into three to eight different symbols, with or without its notes.
pub(super) fn spellings(text: &str) -> impl Iterator<Item = Spelling> {
    CUTTERS.into_iter().flat_map(move |cut| {
        let (all, code) = (
            Vec::from_iter(rows::lines(text).filter(|it| !it.trim().is_empty())),
            without_notes(text, cut),
        );
        let parts = [code.filter(|it| it.len() < all.len()), Some(all)].into_iter().flatten();
        let ways = || (1..=MOST_PIECES).flat_map(|pieces| [(pieces, false), (pieces, true)]);
        parts.flat_map(move |lines| {
            let spell = move |(pieces, has_case)| {
                spell(lines.iter().copied().flat_map(cut), pieces, has_case)
            };
            ways().filter_map(spell).flat_map(Spelling::with_and_without_strays)
        })
    })
}

impl Spelling {
    /// A symbol that occurs once may be a command, or else a slip or a label.
    fn with_and_without_strays(self) -> impl Iterator<Item = Self> {
        let count = |symbol: u8| self.sequence.iter().filter(|&&it| it == symbol).take(2).count();
        let single = Vec::from_iter((0..self.symbols.len() as u8).filter(|&it| count(it) == 1));
        let without = |stray: u8| {
            let mut symbols = self.symbols.clone();
            symbols.remove(stray.into());
            let others = self.sequence.iter().filter(|&&it| it != stray);
            Self {
                symbols,
                sequence: others.map(|&it| it - u8::from(it > stray)).collect(),
                has_stray: true,
            }
        };
        let others = Vec::from_iter(single.into_iter().map(without));
        [self].into_iter().chain(others).filter(|it| (3..=8).contains(&it.symbols.len()))
    }
}

/// Fails at the tenth symbol, so other texts take little time. Pieces that are left over at the end
/// are the parser's to report.
fn spell<'t>(
    mut pieces: impl Iterator<Item = &'t str>,
    length: usize,
    has_case: bool,
) -> Option<Spelling> {
    let (mut symbols, mut sequence) = (Vec::<Vec<&str>>::new(), Vec::new());
    let mut group = Vec::new();
    loop {
        group.splice(.., pieces.by_ref().take(length));
        if group.len() < length {
            break;
        }
        let is_same = |(a, b): (&&str, &&str)| a == b || !has_case && a.eq_ignore_ascii_case(b);
        let known = symbols.iter().position(|symbol| symbol.iter().zip(&group).all(is_same));
        sequence.push(known.unwrap_or(symbols.len()) as u8);
        symbols.extend(known.is_none().then(|| group.clone()));
        (symbols.len() <= 9).then_some(())?;
    }
    let joined = |pieces: &Vec<&str>| {
        Vec::from_iter(pieces.iter().flat_map(|it| it.split_whitespace())).join(" ")
    };
    let symbols: Vec<_> = symbols.iter().map(joined).collect();
    // A mark that follows every symbol but the last only parts them.
    let is_parted = symbols.iter().filter(|it| !it.ends_with(is_separator)).count() <= 1;
    // A program comes back to its symbols, as a short list or sentence does not. But it does not go round and round.
    let is_cycle = (1..=16.min(sequence.len() / 4))
        .any(|it| sequence[it..] == sequence[..sequence.len() - it]);
    let is_program =
        !is_cycle && symbols.len() >= 3 && sequence.len() >= FEWEST_SYMBOLS.max(3 * symbols.len());
    (is_program && !is_parted && symbols.iter().all(|it| it.len() <= 80)).then_some(Spelling {
        symbols,
        sequence,
        has_stray: false,
    })
}

/// The lines in which few pieces are rare in the rest of the text.
fn without_notes(text: &str, cut: Cutter) -> Option<Vec<&str>> {
    /// A text with more different pieces than this is not worth counting.
    const MOST_KINDS: usize = 256;
    let mut counts = FxHashMap::<&str, usize>::default();
    for piece in cut(text) {
        *counts.entry(piece).or_default() += 1;
        (counts.len() <= MOST_KINDS).then_some(())?;
    }
    let most = counts.values().copied().max().unwrap_or(0);
    let is_rare = |piece: &&str| counts.get(piece).is_none_or(|&count| count <= 1 + most / 64);
    let is_code = |line: &&str| 3 * cut(line).filter(is_rare).count() < cut(line).count();
    Some(rows::lines(text).filter(is_code).collect())
}
