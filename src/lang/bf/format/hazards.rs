//! Texts whose white space is a part of what they say, so that formatting would destroy them.
//!
//! Leaving a file alone costs a flag, and formatting it may cost the file. So a doubt counts.

use std::{io, mem};

use super::depths;
use super::source::{SourceLine, SplitText, is_command};
use crate::engine::{self, RunOptions};
use crate::ir::Balanced;
use crate::lang::bf::lexer;
use crate::lang::formatting::width;

/// Any reason not to format the text. `program` is `None` if the brackets do not balance. The
/// syntax error then says more, unless the text is not BF.
pub(in crate::lang::bf) fn hazard(
    text: &str,
    program: Option<&Balanced>,
    is_named: bool,
) -> Option<&'static str> {
    let source = SplitText::new(text);
    // A title may well have a comma or a full stop.
    let has_commands = |line: &SourceLine<'_>| {
        let commands = source.commands(line.whole).iter().filter(|&&it| is_command(it));
        !line.code.is_empty() || commands.filter(|it| !b",.-".contains(it)).nth(1).is_some()
    };
    if is_foreign(&source) {
        return Some("it does not look like BF");
    }
    let program = program?;
    let without_blanks = source.lines().filter(|line| line.length() > 0);
    if has_picture(source.lines(), &source) || has_picture(without_blanks, &source) {
        Some("its commands seem to draw a picture")
    } else if prints_itself(program, text.trim_end()) {
        Some("it is a quine")
    } else {
        let is_one_line = || source.lines().filter(has_commands).take(2).count() == 1;
        (!is_named && is_one_line())
            .then_some("it is a program on one line, as a quine is; name it to format it")
    }
}

/// Whether the output starts with `text`, which has no line end, since an editor may have added that.
fn prints_itself(program: &Balanced, text: &str) -> bool {
    const LONGEST: usize = 1 << 16;
    let options = RunOptions { max_steps: Some(100_000_000), ..Default::default() };
    // No shorter quine is known, and the bound spares most snippets a run.
    const SHORTEST: usize = 256;
    if !(SHORTEST..=LONGEST).contains(&text.len()) || !text.bytes().all(lexer::is_code) {
        return false;
    }
    // Printing more than the text ends the run.
    let mut printed = vec![0; text.len()];
    _ = engine::run(program, options, &mut io::empty(), &mut printed.as_mut_slice());
    printed == text.as_bytes()
}

/// Any file is some BF program. But binary data has control codes, and in prose or in another
/// language the commands are outnumbered, and come one or two at a time or in statements.
fn is_foreign(source: &SplitText<'_>) -> bool {
    let (mut scattered, mut together, mut others) = (0, 0, 0);
    let (mut statements, mut lines) = (0, 0);
    for line in source.lines() {
        // Editors leave form feeds, and DOS its end mark. Colours start with an escape.
        if line.whole.bytes().any(|it| it < b' ' && !b"\t\x0c\x1a\x1b".contains(&it)) {
            return true;
        }
        for stretch in source.commands(line.whole).split(|&it| !is_command(it) && it > b' ') {
            let commands = stretch.iter().filter(|&&it| is_command(it));
            match commands.clone().count() {
                // Rules and dots are in every kind of text.
                3.. if commands.clone().all(|it| b"-.".contains(it)) => {}
                count @ 3.. => together += count,
                count => scattered += count,
            }
            others += 1;
        }
        others -= 1;
        statements += usize::from(line.whole.trim_end().ends_with([';', '{', '}']));
        lines += usize::from(line.length() > 0);
    }
    let is_like_c = statements >= 3 && 2 * statements > lines;
    (scattered >= 2 * together || is_like_c) && others > 2 * (scattered + together) + 8
}

/// Whether some block of lines has a shape that its loops do not explain.
fn has_picture<'t>(lines: impl Iterator<Item = SourceLine<'t>>, source: &SplitText<'t>) -> bool {
    let mut block = Block::default();
    for row in lines.map(|line| Row::of(line, source)) {
        match row {
            Some(row) => block.add(row),
            None if mem::take(&mut block).is_picture() => return true,
            None => {}
        }
    }
    block.is_picture()
}

/// Rows in succession.
#[derive(Default)]
struct Block {
    rows: usize,
    /// How many signs of drawing the rows show.
    signs: usize,
    last: Option<Row>,
    /// How far the last row's left and right ends moved.
    moves: (isize, isize),
    /// Whether no loop explains the last row's indentation.
    is_displaced: bool,
}

impl Block {
    fn add(&mut self, row: Row) {
        let above = self.last.replace(row).unwrap_or(row);
        let (shift, step) = (row.left - above.left, row.right - above.right);
        let before = mem::replace(&mut self.moves, (shift, step));
        let is_nested = (shift > 0 && above.opens) || (shift < 0 && (row.closes || above.closes));
        // A stem goes on for as long as its rows keep their ends.
        let is_stem = self.is_displaced && row.left > 0 && step == 0;
        self.is_displaced = if shift == 0 { is_stem } else { !is_nested };
        let is_slope = step != 0 && step == before.1;
        let is_cone = is_slope && self.is_displaced && shift == -step && shift == before.0;
        self.signs += usize::from(row.has_gap || is_slope || self.is_displaced);
        self.signs += usize::from(is_cone);
        self.rows += 1;
    }

    fn is_picture(&self) -> bool {
        self.signs >= 3 && 4 * self.signs >= self.rows
    }
}

/// A line that is mostly commands, or has some and no words.
#[derive(Clone, Copy)]
struct Row {
    left: isize,
    right: isize,
    /// Whether the row has a gap that is wider than a space, and no comment to explain its groups.
    has_gap: bool,
    /// Whether the row leaves a loop open, and whether it closes a loop of an earlier line.
    opens: bool,
    closes: bool,
}

impl Row {
    fn of(line: SourceLine<'_>, source: &SplitText<'_>) -> Option<Self> {
        let bytes = source.commands(line.whole);
        let solid = bytes.iter().filter(|&&it| it > b' ');
        let commands = solid.clone().filter(|&&it| is_command(it)).count();
        let (least, last) = depths(bytes).fold((0, 0), |(least, _), it| (it.min(least), it));
        let is_wordless =
            commands > 0 && !solid.clone().any(|it| it.is_ascii_alphanumeric() || !it.is_ascii());
        ((2 * commands > solid.count() || is_wordless) && !line.is_protected).then(|| Self {
            left: width(&line.whole[..line.indent()]) as isize,
            right: width(line.whole.trim_end()) as isize,
            has_gap: line.is_code() && line.code.contains("  "),
            opens: last > least,
            closes: least < 0,
        })
    }
}
