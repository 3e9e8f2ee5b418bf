//! Text that draws the walls between rooms, with posts as in `+--+` or with box-drawing characters.
//!
//! One pass finds the columns and the lines on which posts stand. A second makes a cell of each
//! post, of each wall or gap between two posts, and of each room, however many characters it takes.

mod fault;
mod piece;
#[cfg(test)]
mod tests;

use super::alphabet::Alphabet;
use super::markers::Markers;
use super::{Terrain, ends, warnings};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Program, Raster};
use crate::lang::rows;
use fault::Fault;
use piece::{DOWN, LEFT, Piece, RIGHT, Style, UP};

/// The style is decided by this many lines at the top.
const SAMPLE: usize = 16;

/// Whether the lines are meant as drawn walls. A title, or a number in each room, is allowed.
pub(super) fn resembles<'s>(
    lines: impl Iterator<Item = &'s str> + Clone,
    markers: Markers,
) -> bool {
    let sample = lines.take(SAMPLE);
    let style = Style::of(sample.clone());
    let is_drawn = |line: &&str| {
        let pieces = || line.trim().chars().map(|symbol| style.piece(symbol, markers));
        // Between underscores every line has rooms, so every line may have marks.
        (style == Style::Underscores || pieces().all(|it| it.is_some()))
            && pieces().any(|it| matches!(it, Some(Piece::Post | Piece::Line(_))))
    };
    3 * sample.clone().filter(is_drawn).count() > sample.count()
}

/// An unknown character is an error, unless `--walls` makes it floor.
pub(super) fn read<'s>(
    lines: impl Iterator<Item = &'s str> + Clone,
    alphabet: Alphabet<'_>,
    text: &str,
    findings: &mut Findings,
) -> Raster<Terrain> {
    let style = Style::of(lines.clone().take(SAMPLE));
    let line_count = lines.clone().count();
    let lines = lines.map(|line| Pieces::new(line, style, alphabet, text));
    let Some([columns, rows]) = posts(lines.clone(), style, text, findings) else {
        return Raster::single(Terrain::Wall);
    };
    let [width, height] = [&columns, &rows].map(|posts| 2 * posts.len() - 1);
    // Every line costs a row of work, even if its room is many lines high.
    let size = rows::checked_size(width, height.max(line_count), findings)
        .and_then(|_| rows::checked_size(width, height, findings));
    let Some(size) = size else { return Raster::single(Terrain::Wall) };

    let is_compact = height > line_count && columns[1] == columns[0] + 1;
    let mut reader = Reader { style, columns, cells: Program::new(), findings };
    let first = lines.clone().next().map_or(Span::before(0), |line| line.span(0, usize::MAX));
    let out_of_line = reader.read(lines.clone(), &rows);
    let maze = Raster::written(size, reader.cells);
    // The posts are then in doubt, and so is all else that was found.
    let cause = out_of_line.map(|first| Fault::OutOfLine(slipped(lines).unwrap_or(first)));
    findings.supersede(cause.map(Fault::diagnostic));
    if is_compact && ends::openings(&maze).is_none() {
        findings.add(warnings::passages(first));
    }
    maze
}

/// The characters of a line. An unknown character counts as a space.
#[derive(Default)]
struct Pieces {
    pieces: Vec<Piece>,
    /// Where each character starts in the text, and where the last ends.
    offsets: Vec<u32>,
    first_unknown: Option<usize>,
}

impl Pieces {
    fn new(line: &str, style: Style, alphabet: Alphabet<'_>, text: &str) -> Self {
        let (mut new, line) = (Self::default(), line.trim_end());
        let whole = Span::of(line, text);
        for (x, (offset, symbol)) in line.char_indices().enumerate() {
            let piece =
                style.piece(symbol, alphabet.markers).or(alphabet.walls.map(|_| Piece::SPACE));
            new.first_unknown = new.first_unknown.or(piece.is_none().then_some(x));
            new.pieces.push(piece.unwrap_or(Piece::SPACE));
            new.offsets.push(whole.start + offset as u32);
        }
        new.offsets.push(whole.end);
        new
    }

    /// Editors drop the spaces at the end of a line, so they are put back.
    fn piece(&self, x: usize) -> Piece {
        self.pieces.get(x).copied().unwrap_or(Piece::SPACE)
    }

    fn span(&self, start: usize, end: usize) -> Span {
        let [start, end] = [start, end].map(|x| self.offsets[x.min(self.pieces.len())]);
        Span { start, end }
    }
}

/// The columns and the lines of the posts, if there is a room between them.
fn posts(
    lines: impl Iterator<Item = Pieces>,
    style: Style,
    text: &str,
    findings: &mut Findings,
) -> Option<[Vec<usize>; 2]> {
    let (mut has_post, mut rows) = (Vec::new(), Vec::new());
    for (y, line) in lines.enumerate() {
        if let Some(x) = line.first_unknown {
            findings.add_with(Code::UNKNOWN_CELL, || fault::unknown(line.span(x, x + 1), text));
        } else if line.pieces.iter().any(|piece| piece.fixes_a_row()) {
            has_post.resize(has_post.len().max(line.pieces.len()), false);
            has_post.iter_mut().zip(&line.pieces).for_each(|(has, it)| *has |= it.fixes_a_column());
            rows.push(y);
        }
    }
    let columns: Vec<_> = (0..has_post.len()).filter(|&x| has_post[x]).collect();
    // Without the faulty lines, the others would seem to be out of place.
    (!findings.has_errors()).then_some(())?;
    if columns.len().min(rows.len()) < 2 {
        let help = "a room lies between two rows of posts and two columns of them; to read each character as a cell, name the walls with `--walls`";
        findings.add(Diagnostic::new(Code::EMPTY_GRID, "these walls enclose no room", help));
        return None;
    }
    Some(match style {
        Style::Posts(_) => [columns, rows],
        Style::Boxes => [evenly(columns, None), evenly(rows, None)],
        Style::Underscores => [evenly(columns, Some(2)), evenly(rows, Some(1))],
    })
}

/// A line that has slipped sideways adds columns of posts, which all the other lines then miss. So this
/// finds the line with the most posts that stand alone in their columns, and the first of those.
fn slipped(lines: impl Iterator<Item = Pieces> + Clone) -> Option<Span> {
    let mut counts = Vec::new();
    for Pieces { pieces, .. } in lines.clone() {
        counts.resize(counts.len().max(pieces.len()), 0);
        counts
            .iter_mut()
            .zip(pieces)
            .for_each(|(count, it)| *count += u32::from(it.fixes_a_column()));
    }
    let alone = |line: Pieces| {
        let mut alone =
            (0..line.pieces.len()).filter(|&x| line.piece(x).fixes_a_column() && counts[x] == 1);
        alone.next().map(|x| (alone.count(), line.span(x, x + 1)))
    };
    lines.filter_map(alone).max_by_key(|&(others, _)| others).map(|(_, span)| span)
}

/// Posts that are not drawn show only where walls end or meet, so a whole row of them may be hidden.
fn evenly(found: Vec<usize>, usual: Option<usize>) -> Vec<usize> {
    let gaps = || found.array_windows().map(|[a, b]| b - a);
    match usual
        .into_iter()
        .chain(gaps().min())
        .find(|&pitch| gaps().all(|gap| gap.is_multiple_of(pitch)))
    {
        Some(pitch) => (found[0]..=found[found.len() - 1]).step_by(pitch).collect(),
        None => found,
    }
}

type Row = Vec<(Terrain, Span)>;

struct Reader<'f> {
    style: Style,
    columns: Vec<usize>,
    cells: Program<Terrain>,
    findings: &'f mut Findings,
}

impl Reader<'_> {
    /// Returns the first place that is out of line, if any is.
    fn read(&mut self, lines: impl Iterator<Item = Pieces>, rows: &[usize]) -> Option<Span> {
        let (mut above, mut rooms, mut out_of_line) = (Pieces::default(), None::<Row>, None);
        for (y, line) in lines.enumerate() {
            let is_inside = (rows[0]..=rows[rows.len() - 1]).contains(&y);
            let mut fault = self.stray(&line, is_inside);
            if rows.binary_search(&y).is_ok() {
                match rooms.take() {
                    Some(rooms) => {
                        fault = fault.or(self.unattached(&above, &line));
                        self.push(rooms);
                    }
                    None if y > rows[0] => self.push(self.between(&above, &line, &mut fault)),
                    None => {}
                }
                self.push(self.posts(&line, Some(&y) == rows.last(), &mut fault));
            } else if is_inside {
                let new = self.rooms(&line, &mut fault);
                match &mut rooms {
                    Some(rooms) => merge(rooms, new, &mut fault),
                    None => (rooms, fault) = (Some(new), fault.or(self.unattached(&line, &above))),
                }
            }
            match fault {
                Some(Fault::OutOfLine(span)) => _ = out_of_line.get_or_insert(span),
                Some(fault) => self.findings.add_with(fault.code(), || fault.diagnostic()),
                None => {}
            }
            above = line;
        }
        out_of_line
    }

    fn push(&mut self, row: Row) {
        let width = row.len();
        row.into_iter().for_each(|(terrain, span)| self.cells.push(terrain, span));
        self.cells.end_row(width);
    }

    /// A cell at each column of posts, and one for the characters between each two.
    fn row(
        &self,
        line: &Pieces,
        mut at_column: impl FnMut(usize) -> Terrain,
        mut between: impl FnMut(usize, usize) -> Terrain,
    ) -> Row {
        let mut row = Vec::with_capacity(2 * self.columns.len());
        for (index, &x) in self.columns.iter().enumerate() {
            row.push((at_column(x), line.span(x, x + 1)));
            if let Some(&next) = self.columns.get(index + 1) {
                row.push((between(x, next), line.span(x + 1, next)));
            }
        }
        row
    }

    /// A post is a wall even where it is not drawn, unless that makes a gap in a straight wall.
    fn posts(&self, line: &Pieces, is_last: bool, fault: &mut Option<Fault>) -> Row {
        let is_underscores = self.style == Style::Underscores;
        let is_gap = |x: usize| {
            !is_underscores
                && [x.wrapping_sub(1), x + 1].map(|x| line.piece(x)) == [Piece::HORIZONTAL; 2]
        };
        let post = |x| match line.piece(x) {
            Piece::SPACE if is_gap(x) => Terrain::Floor,
            Piece::Floor(marker @ (Terrain::Start | Terrain::Exit)) => marker,
            _ => Terrain::Wall,
        };
        let wall = |left: usize, right: usize| {
            if left + 1 == right {
                let joint = joint((line.piece(left), RIGHT), (line.piece(right), LEFT));
                return joint.unwrap_or_else(|| {
                    fault.get_or_insert(Fault::OutOfLine(line.span(left, right + 1)));
                    Terrain::Wall
                });
            }
            // Some write `+ - +`.
            let is_padded = right - left > 3
                && [left + 1, right - 1].map(|x| line.piece(x)) == [Piece::SPACE; 2];
            let padding = usize::from(is_padded);
            match terrain(line, left + 1 + padding, right - padding, fault) {
                // The marker is in the room above, and hides a part of the wall. A gap in the outer
                // wall joins no rooms.
                Terrain::Start | Terrain::Exit if is_underscores => {
                    let mut under = (left + 1..right).map(|x| line.piece(x).terrain());
                    under.find(|it| matches!(it, Terrain::Wall | Terrain::Floor)).unwrap_or_else(
                        || {
                            let covered = Fault::Covered(line.span(left + 1, right));
                            *fault = fault.or(Some(covered).filter(|_| !is_last));
                            Terrain::Floor
                        },
                    )
                }
                terrain => terrain,
            }
        };
        self.row(line, post, wall)
    }

    fn rooms(&self, line: &Pieces, fault: &mut Option<Fault>) -> Row {
        let room = |left: usize, right| open(Terrain::Floor, terrain(line, left + 1, right, fault));
        self.row(line, |x| line.piece(x).terrain(), room)
    }

    /// The rooms between two rows of posts that have no line between them.
    fn between(&self, above: &Pieces, below: &Pieces, fault: &mut Option<Fault>) -> Row {
        let nowhere = Pieces { offsets: vec![below.offsets[0]], ..Pieces::default() };
        if self.style == Style::Underscores {
            let wall = |x| {
                if below.piece(x) == Piece::Line(UP) { Terrain::Wall } else { Terrain::Floor }
            };
            let room =
                |left: usize, right| open(Terrain::Floor, terrain(below, left + 1, right, fault));
            return self.row(&nowhere, wall, room);
        }
        let wall = |x| {
            joint((above.piece(x), DOWN), (below.piece(x), UP)).unwrap_or_else(|| {
                fault.get_or_insert(Fault::OutOfLine(below.span(x, x + 1)));
                Terrain::Wall
            })
        };
        self.row(&nowhere, wall, |_, _| Terrain::Floor)
    }

    /// A line that has slipped sideways has walls that miss their posts.
    fn unattached(&self, rooms: &Pieces, posts: &Pieces) -> Option<Fault> {
        let misses =
            |&&x: &&usize| rooms.piece(x).fixes_a_column() && !posts.piece(x).fixes_a_column();
        self.columns.iter().find(misses).map(|&x| Fault::OutOfLine(rooms.span(x, x + 1)))
    }

    fn stray(&self, line: &Pieces, is_inside: bool) -> Option<Fault> {
        let inside = self.columns[0]..=self.columns[self.columns.len() - 1];
        let fault = |(x, &piece): (usize, &Piece)| match piece {
            Piece::SPACE => None,
            _ if !(is_inside && inside.contains(&x)) => Some(Fault::Outside(line.span(x, x + 1))),
            _ => (piece.fixes_a_column() && self.columns.binary_search(&x).is_err())
                .then(|| Fault::OutOfLine(line.span(x, x + 1))),
        };
        line.pieces.iter().enumerate().find_map(fault)
    }
}

/// What some characters side by side make. One space past the line's end stands for all.
fn terrain(line: &Pieces, start: usize, end: usize, fault: &mut Option<Fault>) -> Terrain {
    let each = (start..end.min(line.pieces.len().max(start) + 1)).map(|x| line.piece(x).terrain());
    if [Terrain::Start, Terrain::Exit].iter().all(|&end| each.clone().any(|it| it == end)) {
        fault.get_or_insert(Fault::BothEnds(line.span(start, end)));
    }
    each.fold(Terrain::Wall, open)
}

/// Adds a further line of the same rooms.
fn merge(rooms: &mut Row, line: Row, fault: &mut Option<Fault>) {
    for ((old, _), (new, span)) in rooms.iter_mut().zip(line) {
        match (*old, new) {
            (Terrain::Start, Terrain::Exit) | (Terrain::Exit, Terrain::Start) => {
                *fault = Some(Fault::BothEnds(span))
            }
            _ if (*old == Terrain::Wall) != (new == Terrain::Wall) => {
                *fault = fault.or(Some(Fault::PartWall(span)))
            }
            _ => {}
        }
        *old = open(*old, new);
    }
}

/// What two parts of one cell make. A gap anywhere opens a wall, and a marker anywhere marks it.
fn open(first: Terrain, second: Terrain) -> Terrain {
    if matches!(first, Terrain::Wall | Terrain::Floor) && second != Terrain::Wall {
        second
    } else {
        first
    }
}

/// What lies between two neighbouring characters, given each one's side towards the other. `None`
/// if the two disagree.
fn joint(first: (Piece, u8), second: (Piece, u8)) -> Option<Terrain> {
    let reach = |(piece, side)| match piece {
        Piece::Line(arms) if arms & side != 0 => Some(Terrain::Wall),
        Piece::Post => None,
        _ => Some(Terrain::Floor),
    };
    reach(first).filter(|&it| Some(it) == reach(second))
}
