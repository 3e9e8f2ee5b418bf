//! A view as text: the ruler, and then each row after its number, its direction and its source.
//!
//! ```text
//!            x 0
//! y   source   0 1 2 3
//! 0 → 1:1-1:3  + [ -═╗
//! 1 ← 1:4-1:5  ╔═. >═╝
//! 2 → 1:6-1:7  ╚═< ]══
//! ```

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use textwrap::core::display_width;

use super::view::{Strip, View};
use crate::diagnostic::Span;
use crate::ir::{Command, Figure, Heading, Position, Sides};

/// Parameters of ANSI's "select graphic rendition".
const DIM: &str = "2";
const REVERSED: &str = "1;7";
const BY_DEPTH: [&str; 6] = ["1;33", "1;35", "1;36", "1;32", "1;31", "1;34"];

/// How a view is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) mark: Option<Position>,
    pub(crate) colour: bool,
}

/// The widths of the fields before each row.
#[derive(Clone, Copy)]
pub(super) struct Gutter {
    number: usize,
    source: usize,
}

impl Gutter {
    pub(super) fn width(self) -> usize {
        self.number + " → ".chars().count() + self.source + 2
    }
}

impl Pen {
    fn paint<'t>(self, style: Option<&str>, text: impl Into<Cow<'t, str>>) -> Cow<'t, str> {
        match style.filter(|_| self.colour) {
            Some(style) => format!("\x1b[{style}m{}\x1b[m", text.into()).into(),
            None => text.into(),
        }
    }
}

impl View<'_> {
    /// Returns the line of the marked cell, from 0, and the cell's bytes in that line.
    pub(crate) fn write(
        &self,
        pen: Pen,
        out: &mut dyn Write,
    ) -> io::Result<Option<(usize, Range<usize>)>> {
        let (gutter, widths) = (self.gutter(), self.column_widths());
        let (depths, Gutter { number, source }) = (self.depths(pen), gutter);
        let (mut lines, mut marked) = (0, None);
        let mut write = |line: &str, mark: Option<Range<usize>>| {
            marked = marked.take().or(mark.map(|bytes| (lines, bytes)));
            lines += 1;
            writeln!(out, "{}", line.trim_end())
        };
        for line in self.ruler(gutter, &widths) {
            write(&pen.paint(Some(DIM), line.trim_end()), None)?;
        }
        for (index, strip @ Strip { columns, rows, is_folded }) in self.strips.iter().enumerate() {
            if self.starts_a_panel(index) {
                write("", None)?;
            }
            if *is_folded {
                let (first, last) = (rows.start, rows.end - 1);
                let text = format!("{:>number$}   rows {first} to {last} show no command", "⋮");
                write(&pen.paint(Some(DIM), text), None)?;
                continue;
            }
            for y in rows.clone() {
                let (name, span) = (self.number(strip, y), self.extent(columns, y));
                let label =
                    format!("{name:>number$} {} {span:source$} ", self.direction(columns, y));
                let mut line = pen.paint(Some(DIM), label).into_owned();
                let mark = self.push_cells(&mut line, strip, y, pen, &widths, &depths);
                write(&line, mark)?;
            }
        }
        Ok(marked)
    }

    /// The text that [`Self::write`] writes, with what that returns.
    pub(crate) fn to_text(&self, pen: Pen) -> (String, Option<(usize, Range<usize>)>) {
        let mut text = Vec::new();
        let marked = self.write(pen, &mut text).expect("a vector takes any bytes");
        (String::from_utf8(text).expect("only text was written"), marked)
    }

    /// What the glyphs mean, other than commands and letters.
    pub(crate) fn legend(&self, pen: Pen) -> String {
        let mut entries = Vec::new();
        if self.map.route.is_some() {
            entries.extend(["═ ║ NOP", "╗ ╝ ╚ ╔ turn"].map(String::from));
            let pairs = BY_DEPTH[..3].iter().map(|&style| pen.paint(Some(style), "[]"));
            entries.extend(pen.colour.then(|| String::from_iter(pairs) + " loops, by depth"));
        } else {
            let looks = self.cells().map(|at| self.map.drawing.annotated(at));
            let signs = looks.filter(|it| it.figure() != Figure::Glyph && it.unicode() != " ");
            // Kinds that differ only in colour share a glyph, and the shortest name covers them.
            let mut kinds = BTreeMap::<String, &str>::new();
            for look in signs {
                let kind = kinds.entry(look.unicode().into()).or_insert(look.kind());
                *kind = std::cmp::min_by_key(*kind, look.kind(), |it| it.len());
            }
            entries.extend(kinds.iter().map(|(glyph, kind)| format!("{glyph} {kind}")));
        }
        entries.extend(pen.mark.filter(|&it| self.shows(it)).map(|_| "► ◄ the cell".into()));
        entries.join("   ")
    }

    pub(super) fn gutter(&self) -> Gutter {
        let least = Gutter { number: self.axes().len(), source: "source".len() };
        self.rows().fold(least, |Gutter { number, source }, (strip, y)| Gutter {
            number: number.max(self.number(strip, y).len()),
            source: source.max(self.extent(&strip.columns, y).len()),
        })
    }

    fn rows(&self) -> impl Iterator<Item = (&Strip, u32)> {
        let shown = self.strips.iter().filter(|strip| !strip.is_folded);
        shown.flat_map(|strip| strip.rows.clone().map(move |y| (strip, y)))
    }

    fn cells(&self) -> impl Iterator<Item = Position> {
        self.rows().flat_map(|(strip, y)| strip.columns.clone().map(move |x| Position { x, y }))
    }

    /// Whether a blank line comes before a strip. Panels of one line each need none between them.
    fn starts_a_panel(&self, index: usize) -> bool {
        let continues = |index: usize| {
            let above = index.checked_sub(1).and_then(|above| self.strips.get(above));
            let pair = above.zip(self.strips.get(index));
            pair.is_some_and(|(a, b)| a.columns == b.columns && a.rows.end == b.rows.start)
        };
        index > 0 && !continues(index) && (continues(index - 1) || continues(index + 1))
    }

    fn axes(&self) -> &'static str {
        if self.is_wrapped { "x,y" } else { "y" }
    }

    fn number(&self, strip: &Strip, y: u32) -> String {
        if self.is_wrapped { format!("{},{y}", strip.columns.start) } else { y.to_string() }
    }

    /// The places of the first and the last of the source that some cells of a row hold.
    fn extent(&self, columns: &Range<u32>, y: u32) -> String {
        let cells = columns.clone().map(|x| Position { x, y }).filter(|&at| !self.map.is_idle(at));
        let origins = cells.filter_map(|at| self.map.drawing.origin(at));
        let hull = |a: Span, b: Span| Span { start: a.start.min(b.start), end: a.end.max(b.end) };
        origins.filter(|it| it.len() > 0).reduce(hull).map_or(String::new(), |span| {
            let place = |offset| self.map.source.locate(Span::before(offset)).start;
            match [span.start, span.end - 1].map(place) {
                [first, last] if first == last => first.to_string(),
                [first, last] => format!("{first}-{last}"),
            }
        })
    }

    /// The way that the path runs along a row or, if it only crosses the row, up or down.
    fn direction(&self, columns: &Range<u32>, y: u32) -> char {
        let passages = columns.clone().filter_map(|x| self.map.route?.passage(Position { x, y }));
        let exits: Sides = passages.map(|it| it.first_exit).collect();
        match Heading::ALL.map(|heading| exits.has(heading)) {
            [true, _, true, _] => '↔',
            [true, ..] => '→',
            [_, _, true, _] => '←',
            [_, true, _, true] => '↕',
            [_, true, ..] => '↓',
            [.., true] => '↑',
            _ => ' ',
        }
    }

    /// A cell of a source's own drawing may hold several letters, or a wide one.
    fn column_widths(&self) -> Vec<usize> {
        let count = self.strips.iter().map(|strip| strip.columns.len()).max().unwrap_or(0);
        let mut widths = vec![1; count];
        for (strip, y) in self.rows().filter(|_| self.map.route.is_none()) {
            for (width, x) in widths.iter_mut().zip(strip.columns.clone()) {
                let look = self.map.drawing.annotated(Position { x, y });
                *width = display_width(look.unicode()).max(*width);
            }
        }
        widths
    }

    /// A line with every tenth `x` in full, and a line with the last digit of each. In a wrapped view
    /// the numbers count from each row's first cell.
    fn ruler(&self, gutter: Gutter, widths: &[usize]) -> [String; 2] {
        let Gutter { number, source } = gutter;
        let first = self.bounds().map_or(0, |(corner, _)| corner.x);
        let mut tens = format!("{:>1$} ", "x", gutter.width() - 1);
        let mut units = format!("{:>number$}   {:source$}  ", self.axes(), "source");
        for (x, width) in (first..).zip(widths) {
            let label = if self.is_wrapped { format!("+{x}") } else { x.to_string() };
            let pitch = width + usize::from(!self.is_dense);
            if x % 10 == 0 || (x == first && (10 - x as usize % 10) * pitch > label.len()) {
                tens += &(" ".repeat(units.len().saturating_sub(tens.len())) + &label);
            }
            units += &format!("{:<pitch$}", x % 10);
        }
        [tens, units]
    }

    /// How deep each bracket that is shown lies, by its row and its column.
    fn depths(&self, pen: Pen) -> BTreeMap<(u32, u32), usize> {
        let (mut depth, mut depths) = (0, BTreeMap::new());
        let rows = || self.strips.iter().map(|strip| &strip.rows);
        let shown = rows().map(|it| it.start).min()..rows().map(|it| it.end).max();
        for (at, command) in self.map.commands().take_while(|_| pen.colour) {
            depth -= usize::from(command == Command::Close);
            if command.is_bracket() && shown.contains(&Some(at.y)) && self.shows(at) {
                depths.insert((at.y, at.x), depth);
            }
            depth += usize::from(command == Command::Open);
        }
        depths
    }

    /// Adds the cells of a row, each after the gap to its left. Returns the bytes of the marked cell.
    fn push_cells(
        &self,
        line: &mut String,
        strip: &Strip,
        y: u32,
        pen: Pen,
        widths: &[usize],
        depths: &BTreeMap<(u32, u32), usize>,
    ) -> Option<Range<usize>> {
        // The path is drawn across the edges of the view, so that it can be followed into the next.
        let first = Position { x: strip.columns.start, y };
        let is_entered = first.x > 0 && self.sides(first).has(Heading::West);
        let (mut marked, mut gap) = (None, if is_entered { "═" } else { " " });
        for (x, width) in strip.columns.clone().zip(widths) {
            let at = Position { x, y };
            let (is_marked, is_idle) = (pen.mark == Some(at), self.map.is_idle(at));
            match gap {
                _ if self.is_dense && x > strip.columns.start => {}
                _ if is_marked && !self.is_dense => line.push('►'),
                "═" => line.push_str(&pen.paint(Some(DIM), gap)),
                _ => line.push_str(gap),
            }
            let glyph = self.glyph(at);
            let style = match depths.get(&(y, x)) {
                _ if is_marked => Some(REVERSED),
                Some(depth) => Some(BY_DEPTH[depth % BY_DEPTH.len()]),
                None => (is_idle && glyph != " ").then_some(DIM),
            };
            let (start, padding) = (line.len(), width.saturating_sub(display_width(&glyph)));
            line.push_str(&pen.paint(style, glyph));
            line.extend((0..padding).map(|_| ' '));
            marked = marked.or(is_marked.then_some(start..line.len()));
            // Two commands are not joined, so that a row of them reads as BF.
            let is_joined = x + 1 < self.map.drawing.size().width()
                && self.sides(at).has(Heading::East)
                && (is_idle
                    || x + 1 == strip.columns.end
                    || self.map.is_idle(at.step(Heading::East)));
            gap = match is_marked && !self.is_dense {
                true => "◄",
                false if is_joined => "═",
                false => " ",
            };
        }
        line.push_str(gap);
        marked
    }

    fn sides(&self, at: Position) -> Sides {
        self.map.route.and_then(|route| route.passage(at)).map(|it| it.sides).unwrap_or_default()
    }

    /// The path is a double line, since a single one would pass for `-` and `+`.
    fn glyph(&self, at: Position) -> Cow<'static, str> {
        if !self.map.is_idle(at) {
            return self.map.drawing.annotated(at).unicode().to_owned().into();
        }
        let sides = self.sides(at);
        Cow::Borrowed(match Heading::ALL.map(|side| sides.has(side)) {
            [false, false, false, false] => " ",
            [true, false, true, false] => "═",
            [false, true, false, true] => "║",
            [true, true, false, false] => "╔",
            [false, true, true, false] => "╗",
            [false, false, true, true] => "╝",
            [true, false, false, true] => "╚",
            [true, true, true, false] => "╦",
            [false, true, true, true] => "╣",
            [true, false, true, true] => "╩",
            [true, true, false, true] => "╠",
            _ => "╬",
        })
    }
}
