//! Mazes, their cut points and their routes. Their grammar is `grammar/maze.ebnf`.
//!
//! The [parser] finds the rows of a text, whose content decides whether they are a [matrix], a
//! [drawing] or [drawn with walls](wall_drawn). A maze may also be a [picture].

mod alphabet;
mod assist;
mod blob;
mod components;
mod cuts;
mod distance;
mod drawing;
mod ends;
mod hue;
mod lexer;
mod markers;
mod matrix;
mod options;
mod outside;
mod parser;
mod picture;
mod regions;
mod route;
mod shape;
#[cfg(test)]
mod tests;
mod view;
mod wall_drawn;
mod warnings;

use std::io::{self, Read, Write};
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Code, Diagnostic, Error, Findings, Severity, Span};
use crate::driver::{Assistant, Evaluator, Form, Language, Parsed, ReadOptions, Unit, WrittenAs};
use crate::evidence::Candidate;
use crate::input::{self, Input, SharedInput};
use crate::ir::{Balanced, Grid, Position, Program, Raster};
use crate::picture::Found;
use crate::printer::printer;
use components::Components;
use ends::{Ends, Notation};
use options::{End, MazeOptions, Show};
use picture::{Corridors, Original, Reading};
use route::Solution;
use shape::Shape;

pub(super) static LANGUAGE: Language =
    Language::new("maze", "A grid of walls and floor, as text or as a picture", parse)
        .with_extensions(&["maze"])
        .with_shared_extensions(&["map", "csv", "tsv"])
        .written_as(WrittenAs::TextOrImage)
        .with_recogniser(parser::evidence)
        .with_picture_reader(offer)
        .with_lexer(lexer::tokens)
        .with_options(options::DECLARED);

fn parse(mut input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    if crate::picture::has_signature(&input.head()?) {
        return Ok(read_picture(&input.share(), options, false)?
            .ok_or_else(picture::no_grid)?
            .reading);
    }
    let is_shared = |extension: String| LANGUAGE.shared_extensions.contains(&extension.as_str());
    let may_be_other =
        options.language.is_none() && input::extension(&input.name).is_some_and(is_shared);
    let (walls, options) = options::read(options)?;
    Parsed::from_text(&LANGUAGE, input, |text, findings| {
        let (terrain, margin) = parser::parse(text, walls.as_deref(), options.ends, findings);
        if may_be_other && walls.is_none() {
            findings.supersede(parser::other_data(text, findings.error_count()));
        }
        Maze::new(terrain.into(), None, margin, options, findings)
    })
}

fn offer(
    file: &SharedInput,
    found: &Found<'_>,
    options: &ReadOptions,
) -> Result<Option<Candidate<Parsed>>, Error> {
    /// A maze's picture may be a carrier, and the program in it is then what is meant.
    const MOST: f64 = 16.0;
    let maze = if picture::is_drawn(found.thumbnail()?) {
        read_picture(file, options, true)?
    } else {
        None
    };
    Ok(maze
        .filter(|it| it.evidence > 0.0)
        .map(|it| Candidate { evidence: it.evidence.min(MOST), ..it }))
}

/// Only a picture that `is_unnamed` has to show that it is a maze.
fn read_picture(
    file: &SharedInput,
    options: &ReadOptions,
    is_unnamed: bool,
) -> Result<Option<Candidate<Parsed>>, Error> {
    let (walls, options) = options::read(options)?;
    let are_walls_light = match walls.map(|it| it.to_lowercase()).as_deref() {
        None => None,
        Some(shade @ ("dark" | "light")) => Some(shade == "light"),
        Some(_) => {
            let message = "`--walls` names characters, but this maze is a picture";
            let help = "pass `--walls dark` or `--walls light`, or leave it out";
            return Err(Diagnostic::new(Code::NOT_APPLICABLE, message, help).into());
        }
    };
    let found = picture::read(file, options, are_walls_light)?;
    let is_fit = |it: &Candidate<Reading>| !is_unnamed || it.reading.is_typical();
    Ok(found.filter(is_fit).map(|it| it.map(Reading::into_parsed)))
}

/// What the floor along a maze's border may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Margin {
    Floor,
    /// Blank paper, which may lie [outside](Shape) the maze.
    Blank,
    /// The outer wall of a matrix whose author likely meant 1 as the wall. The maze then has no ends.
    Inverted,
}

/// All but a wall is floor, which joins the floor on its four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Terrain {
    Wall,
    Floor,
    Start,
    Exit,
}

impl Terrain {
    const ENDS: [Self; 2] = [Self::Start, Self::Exit];
}

/// Each analysis is made when it is first needed.
struct Maze {
    terrain: Arc<Raster<Terrain>>,
    original: Option<Original>,
    options: MazeOptions,
    /// Whether parsing found errors. Cells that could not be read count as walls.
    has_errors: bool,
    margin: Margin,
    shape: OnceLock<Option<Shape>>,
    cuts: OnceLock<Vec<bool>>,
    components: OnceLock<Components>,
    ends: OnceLock<Ends>,
    route: OnceLock<Option<Solution>>,
}

impl Maze {
    fn new(
        terrain: Arc<Raster<Terrain>>,
        original: Option<Original>,
        margin: Margin,
        options: MazeOptions,
        findings: &mut Findings,
    ) -> Self {
        let (shape, cuts, components, ends, route, has_errors) = Default::default();
        let mut maze = Self {
            terrain,
            original,
            options,
            has_errors,
            margin,
            shape,
            cuts,
            components,
            ends,
            route,
        };
        maze.options.ends = options.ends.map(|end| Some(maze.entrance(end?)));
        if !findings.has_errors() {
            findings.extend(ends::check_given(maze.floor(), maze.options.ends, maze.notation()));
        }
        maze.has_errors = findings.has_errors();
        if margin == Margin::Inverted && !maze.has_errors {
            findings.add(warnings::inverted(maze.prints_a_route()));
        } else if maze.prints_a_route() {
            findings.extend(maze.ends().check(maze.passable(), maze.notation()));
        }
        maze
    }

    /// What `run` prints, and the backends whose output never changes.
    fn printed(&self) -> Show {
        self.options.show.unwrap_or_default()
    }

    fn prints_a_route(&self) -> bool {
        !self.has_errors && self.printed() != Show::Cuts
    }

    fn corridors(&self) -> Option<&Corridors> {
        self.original.as_ref()?.corridors.as_ref()
    }

    fn notation(&self) -> Notation {
        match &self.original {
            None => Notation::Text,
            Some(original) if original.corridors.is_none() => Notation::Grid,
            Some(_) => Notation::Pixels,
        }
    }

    fn shape(&self) -> Option<&Shape> {
        let find = || (self.margin == Margin::Blank).then(|| Shape::of(&self.terrain)).flatten();
        self.shape.get_or_init(find).as_ref()
    }

    /// The cells that may be ends.
    fn floor(&self) -> &Raster<Terrain> {
        self.corridors().map_or(&self.terrain, |it| &it.terrain)
    }

    /// The cells that a route may take.
    fn passable(&self) -> &Raster<Terrain> {
        self.shape().filter(|it| it.holds(self.ends())).map_or(self.floor(), |it| &it.terrain)
    }

    /// Nobody can name the right pixel of a picture with no grid, so one nearby stands for it.
    fn entrance(&self, end: End) -> End {
        match (end, self.corridors()) {
            (End::Cell(at), Some(corridors)) if self.size().contains(at) => {
                End::Cell(corridors.entrance(at).unwrap_or(at))
            }
            _ => end,
        }
    }

    fn cuts(&self) -> &[bool] {
        self.cuts.get_or_init(|| cuts::cut_points(&self.terrain))
    }

    fn is_cut(&self, at: Position) -> bool {
        self.cuts()[self.size().index(at)]
    }

    fn components(&self) -> &Components {
        self.components.get_or_init(|| Components::of(&self.terrain))
    }

    fn ends(&self) -> &Ends {
        let in_border = || ends::openings(&self.terrain).unwrap_or_default();
        let openings = |known| match (self.corridors(), self.shape()) {
            (Some(corridors), _) => corridors.openings(known),
            (_, Some(shape)) => shape.openings(in_border()),
            _ => in_border(),
        };
        let find = || Ends::find(self.floor(), self.options.ends, openings);
        self.ends
            .get_or_init(|| if self.margin == Margin::Inverted { Ends::default() } else { find() })
    }

    fn route(&self) -> Option<&Solution> {
        self.route.get_or_init(|| Solution::find(self.passable(), self.ends())).as_ref()
    }

    fn no_route(&self) -> Option<Diagnostic> {
        self.route().map_or_else(|| self.ends().no_route(&self.terrain), |_| None)
    }

    /// The line that `run` prints for a row. A missing route marks no cell.
    fn line(&self, y: u32) -> Vec<u8> {
        fn digits(marks: impl Iterator<Item = bool>) -> Vec<u8> {
            marks.map(|marked| b'0' + u8::from(marked)).chain(*b"\n").collect()
        }
        let (show, width) = (self.printed(), self.size().width() as usize);
        if show == Show::Cuts {
            return digits(self.cuts()[y as usize * width..][..width].iter().copied());
        }
        match self.route() {
            Some(route) if show == Show::Route => digits(route.row(y).map(|it| it.is_on_route())),
            Some(route) => digits(route.row(y).map(|it| it.is_choke())),
            None => digits((0..width).map(|_| false)),
        }
    }
}

impl Unit for Maze {
    fn program(&self) -> Result<Balanced, Error> {
        let mut bytes = Program::new();
        for y in 0..self.size().height() {
            let [first, last] =
                [0, self.size().width() - 1].map(|x| self.origin(Position { x, y }));
            let origin = first.zip(last).map_or(Span::before(0), |(first, last)| first.to(last));
            bytes.extend_from(self.line(y), origin);
        }
        printer(&bytes)
    }

    fn lint(&self, _: &str, mildest: Severity, findings: &mut Findings) {
        if !self.has_errors && !self.prints_a_route() && Severity::Warning >= mildest {
            // Nobody wants the cut points of a scan unless they say so.
            let wants_a_route = self.options.show.is_none() && self.notation() == Notation::Pixels;
            let no_ends = || {
                self.ends()
                    .check(self.passable(), Notation::Pixels)
                    .filter(|_| wants_a_route && !self.ends().has_both())
            };
            findings.extend(
                self.no_route().or_else(no_ends).map(|it| it.with_severity(Severity::Warning)),
            );
        }
    }

    fn form(&self) -> Form<'_> {
        Form::Drawing(self)
    }

    fn evaluator(&self) -> Option<&dyn Evaluator> {
        Some(self)
    }

    fn assistant(&self) -> Option<&dyn Assistant> {
        Some(self)
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        view::describe(self, out)
    }
}

impl Evaluator for Maze {
    fn run(&self, _: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        Ok((0..self.size().height()).try_for_each(|y| output.write_all(&self.line(y)))?)
    }

    fn ignored_options(&self) -> &'static [(&'static str, &'static str)] {
        const CUTS: &str = "cut points need no ends; `--show route` prints the route";
        let all = &[("input", "a maze reads no input"), ("start", CUTS), ("end", CUTS)];
        if self.prints_a_route() { &all[..1] } else { all }
    }

    fn errors(&self, findings: &mut Findings) {
        if self.prints_a_route() {
            findings.extend(self.no_route());
        }
    }
}
