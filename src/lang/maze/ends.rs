//! Where a maze starts and where it ends: as options say, or its marks, or its border.

use super::Terrain;
use super::warnings::{self, INVERTED};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Grid, Heading, Position, Raster};
use crate::lang::maze::options::End;

/// A route may join any start to any exit. Each list is in reading order, and may be empty.
#[derive(Default)]
pub(super) struct Ends {
    pub(super) starts: Vec<Position>,
    pub(super) exits: Vec<Position>,
}

/// What a maze was read from, which decides how its ends are named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Text,
    Grid,
    /// A picture with no grid.
    Pixels,
}

fn reading_order(at: &Position) -> (u32, u32) {
    (at.y, at.x)
}

impl Ends {
    /// `openings` gives the places that may stand in for a missing end, beside the one that is known.
    pub(super) fn find(
        maze: &Raster<Terrain>,
        given: [Option<End>; 2],
        openings: impl FnOnce(Option<Position>) -> Vec<Vec<Position>>,
    ) -> Self {
        let [starts, exits] = [0, 1].map(|index| match given[index] {
            Some(End::Cell(at)) => Vec::from_iter(is_floor(maze, at).then_some(at)),
            _ => marked(maze, Terrain::ENDS[index]),
        });
        let mut ends = Self { starts, exits };
        if !ends.has_both() {
            ends.complete(openings(ends.starts.first().or(ends.exits.first()).copied()));
        }
        ends
    }

    /// Takes the missing ends from the openings. An opening at a known end is only that end's door.
    fn complete(&mut self, mut openings: Vec<Vec<Position>>) {
        match (self.starts.first().or(self.exits.first()), openings.as_slice()) {
            (None, [first, second]) => (self.starts, self.exits) = (first.clone(), second.clone()),
            (None, _) => {}
            (Some(&known), _) => {
                let distance =
                    |cells: &Vec<Position>| cells.iter().map(|at| at.steps_to(known)).min();
                let is_taken = |&at: &Position| self.is_start(at) || self.is_exit(at);
                openings.retain(|cells| distance(cells) > Some(1) && !cells.iter().any(is_taken));
                let furthest = openings.into_iter().max_by_key(distance).unwrap_or_default();
                *(if self.starts.is_empty() { &mut self.starts } else { &mut self.exits }) =
                    furthest;
            }
        }
        self.starts.sort_by_key(reading_order);
        self.exits.sort_by_key(reading_order);
    }

    pub(super) fn is_start(&self, at: Position) -> bool {
        self.starts.binary_search_by_key(&reading_order(&at), reading_order).is_ok()
    }

    pub(super) fn is_exit(&self, at: Position) -> bool {
        self.exits.binary_search_by_key(&reading_order(&at), reading_order).is_ok()
    }

    pub(super) fn has_both(&self) -> bool {
        !self.starts.is_empty() && !self.exits.is_empty()
    }

    /// Options that would put the missing ends on the first and the last floor. Among pixels, those are no better than any.
    pub(super) fn example(&self, maze: &Raster<Terrain>, notation: Notation) -> String {
        let (width, is_floor) =
            (maze.size().width() as usize, |&cell: &Terrain| cell != Terrain::Wall);
        let option = |flag, cell: Option<usize>| {
            cell.filter(|_| notation != Notation::Pixels)
                .map_or(format!("{flag} X,Y"), |at| format!("{flag} {},{}", at % width, at / width))
        };
        let start = self
            .starts
            .is_empty()
            .then(|| option("--start", maze.cells().iter().position(is_floor)));
        let end =
            self.exits.is_empty().then(|| option("--end", maze.cells().iter().rposition(is_floor)));
        Vec::from_iter(start.into_iter().chain(end)).join(" ")
    }

    /// What is wrong with asking for a route between the ends, if anything is.
    pub(super) fn check(&self, maze: &Raster<Terrain>, notation: Notation) -> Option<Diagnostic> {
        let lacks = match (self.starts.is_empty(), self.exits.is_empty()) {
            (true, true) => "no start and no exit",
            (true, false) => "no start",
            (false, true) => "no exit",
            (false, false) => {
                let is_end = |at| self.is_start(at) || self.is_exit(at);
                return is_mostly_open(maze, is_end).then(warnings::open_border);
            }
        };
        let message = format!("a route needs two ends, but this maze has {lacks}");
        // The corners of an inverted maze are joined by its outer wall, so they are no example.
        let help = if notation == Notation::Pixels {
            format!(
                "name pixels near them with `{}`, or paint a green and a red spot; doors are used only if there are two",
                self.example(maze, notation)
            )
        } else if is_mostly_open(maze, |_| true) {
            format!(
                "most of its border is floor; {INVERTED}; to give the ends, use `--start` and `--end`"
            )
        } else {
            format!(
                "name the cells, as in `{}`, or mark them `S` and `E` in a text, or green and red in a picture; the border's openings are used only if there are two",
                self.example(maze, notation)
            )
        };
        Some(Diagnostic::new(Code::NOT_APPLICABLE, message, help))
    }

    /// The error for ends that are not connected, if there are both.
    pub(super) fn no_route(&self, maze: &Raster<Terrain>) -> Option<Diagnostic> {
        let (&start, &exit) = self.starts.first().zip(self.exits.first())?;
        let which = if self.exits.len() == 1 { "the" } else { "any" };
        let message = format!("no route leads from the start to {which} exit");
        let help = "open a wall between them; `boustro inspect` shows the walls as they were read, and the components that they make; an end that is not marked or given is an opening in the border";
        let diagnostic = Diagnostic::new(Code("no-route"), message, help)
            .with_label(maze.origin(start)?, format!("the start, at {start}"))
            .with_label(maze.origin(exit)?, format!("an exit, at {exit}"));
        Some(diagnostic)
    }
}

fn is_floor(maze: &Raster<Terrain>, at: Position) -> bool {
    maze.size().contains(at) && maze.cell(at) != Terrain::Wall
}

/// Whether most of the border is unmarked floor that `counts`.
fn is_mostly_open(maze: &Raster<Terrain>, counts: impl Fn(Position) -> bool) -> bool {
    let border = || maze.size().border();
    let open = border().filter(|&at| maze.cell(at) == Terrain::Floor && counts(at));
    3 * open.count() > 2 * border().count().max(6)
}

/// Whether the border is what an outer wall would be if floor and walls changed places: floor, but
/// for a few doors. A mark that no wall touches would then be shut in, and so speaks against that.
pub(super) fn is_walled_in_by_floor(maze: &Raster<Terrain>) -> bool {
    let (size, is_wall) =
        (maze.size(), |at| maze.size().contains(at) && maze.cell(at) == Terrain::Wall);
    let doors =
        size.border().zip(size.border().skip(1)).filter(|&(a, b)| !is_wall(a) && is_wall(b));
    let marks = || [Terrain::Start, Terrain::Exit].into_iter().flat_map(|it| marked(maze, it));
    let walls = || maze.cells().iter().filter(|&&cell| cell == Terrain::Wall).count();
    size.width().min(size.height()) >= 3
        && is_mostly_open(maze, |_| true)
        && doors.count() <= 4
        && walls() >= 3
        && marks().all(|at| Heading::ALL.into_iter().any(|side| is_wall(at.step(side))))
}

fn marked(maze: &Raster<Terrain>, mark: Terrain) -> Vec<Position> {
    // With no early exit, this vectorises.
    let has_mark = |row: &[Terrain]| row.iter().fold(false, |any, &cell| any | (cell == mark));
    let rows = (0..).zip(maze.rows()).filter(|(_, row)| has_mark(row));
    rows.flat_map(|(y, row)| {
        (0..).zip(row).filter(|(_, cell)| **cell == mark).map(move |(x, _)| Position { x, y })
    })
    .collect()
}

/// The runs of floor along the border, in the reading order of their first cells, unless there are
/// more than two.
pub(super) fn openings(maze: &Raster<Terrain>) -> Option<Vec<Vec<Position>>> {
    let (mut runs, mut is_inside) = (Vec::<Vec<Position>>::new(), false);
    for at in maze.size().border() {
        let was_inside = std::mem::replace(&mut is_inside, maze.cell(at) != Terrain::Wall);
        match runs.last_mut() {
            _ if !is_inside => {}
            Some(run) if was_inside => run.push(at),
            _ => runs.push(vec![at]),
        }
        // The third run may yet join the first.
        (runs.len() <= 3).then_some(())?;
    }
    let is_ring = maze.size().width().min(maze.size().height()) > 1;
    if is_ring && is_inside && runs.len() > 1 && is_floor(maze, Position::TOP_LEFT) {
        let last = runs.pop()?;
        runs[0].extend(last);
    }
    runs.sort_by_key(|run| run.iter().map(reading_order).min());
    Some(runs).filter(|runs| runs.len() <= 2)
}

/// The errors for `--start` and `--end` that do not name floor.
pub(super) fn check_given(
    maze: &Raster<Terrain>,
    given: [Option<End>; 2],
    notation: Notation,
) -> impl Iterator<Item = Diagnostic> {
    let size = maze.size();
    (0..2).filter_map(move |index| {
        let (flag, end) = (["--start", "--end"][index], given[index]?);
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let help = match notation {
            Notation::Pixels => {
                format!("name a pixel in the maze or by a door, from 0,0 to {right},{bottom}")
            }
            _ => format!(
                "name a floor cell, from 0,0 to {right},{bottom}; `boustro inspect` shows the map"
            ),
        };
        let error = |what, help| {
            Diagnostic::new(Code::NOT_APPLICABLE, format!("`{flag} {end}` {what}"), help)
        };
        Some(match (end, notation != Notation::Text) {
            (End::Cell(at), _) if is_floor(maze, at) => return None,
            (End::Cell(at), _) => match size.contains(at).then(|| maze.origin(at)).flatten() {
                _ if notation == Notation::Pixels => {
                    error("is not near any of the maze's floor", help)
                }
                Some(origin) if notation == Notation::Grid => {
                    error("is a wall", help).with_label(origin, "this cell")
                }
                None if notation == Notation::Grid => {
                    error("is outside the maze, which counts cells and not pixels", help)
                }
                Some(origin) => error("is a wall", format!("{help}; {INVERTED}"))
                    .with_label(origin, "this cell"),
                None => error("is outside the maze", help),
            },
            (End::Symbol(_), true) => error("is a character, but this maze is a picture", help),
            (End::Colour(_), false) => error("is a colour, but this maze is a text", help),
            _ if maze.cells().contains(&Terrain::ENDS[index]) => return None,
            (End::Symbol(_), false) => error("marks no floor in this maze", help),
            (End::Colour(_), true) => error("finds no spot of that colour in or by the maze", help),
        })
    })
}
