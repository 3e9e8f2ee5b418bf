//! A maze as people see it: its drawings, and the lines of `inspect` that explain their glyphs.

use std::io::{self, Write};

use super::options::Show;
use super::{Margin, Maze, Terrain};
use crate::diagnostic::{Error, Source, Span};
use crate::ir::scene::Scene;
use crate::ir::{Drawing, Figure, Grid, Heading, Look, Position, Size, Style};
use crate::wording::{pluralised, with_thousands};

static WALL: Style = Style::new("wall", 0x2B3550, Figure::Nothing);
static FLOOR: Style = Style::new("floor", 0xF3F0E8, Figure::Nothing);
static CUT_POINT: Style = Style::new("cut point", 0xF2A93B, Figure::Diamond);

static START: Style = Style::new("start", 0x12783F, Figure::Glyph);
static EXIT: Style = Style::new("exit", 0x6B2FB3, Figure::Glyph);
static ROUTE: Style = Style::new("route", 0xA9D6FA, Figure::Nothing);
static CHOKE: Style = Style::new("choke", 0xD92D2D, Figure::Glyph);

macro_rules! components {
    ($($name:literal, $glyph:literal, $floor:literal, $cut:literal;)*) => {
        [$((
            $glyph,
            Style::new($name, $floor, Figure::Nothing),
            Style::new(concat!($name, ", cut point"), $cut, Figure::Diamond),
        )),*]
    };
}

/// For each component but the largest: the glyph of its floor, and the styles of its floor and its
/// cut points. The last entry serves all further components.
static COMPONENTS: [(&str, Style, Style); 6] = components![
    "component 2", "2", 0xC9EBC0, 0x8CCB7C;
    "component 3", "3", 0xF8CFE3, 0xEA94BE;
    "component 4", "4", 0xBDEDEA, 0x63C7C1;
    "component 5", "5", 0xDCD2F7, 0xB09CEB;
    "component 6", "6", 0xF5F0A0, 0xD9CF45;
    "smaller components", "+", 0xC4C7CE, 0x9DA1AB;
];

impl Maze {
    /// What the drawings for people show.
    fn shown(&self) -> Show {
        let usual = || if self.ends().has_both() { Show::Route } else { Show::Cuts };
        self.options.show.unwrap_or_else(usual)
    }

    fn cut_count(&self) -> usize {
        self.cuts().iter().filter(|&&cut| cut).count()
    }

    fn lack_of_route(&self) -> String {
        if self.margin == Margin::Inverted {
            "needs `--walls 1` or `--walls 0`, to say which is the wall".into()
        } else if self.ends().has_both() {
            "none: the start is not connected to an exit".into()
        } else {
            format!(
                "needs both ends, such as {}",
                self.ends().example(self.passable(), self.notation())
            )
        }
    }

    fn look(&self, at: Position, show: Show) -> Look {
        let step = || self.route().map(|route| route.cell(at));
        match show {
            _ if self.terrain.cell(at) == Terrain::Wall => Look::new(&WALL, "#", "█"),
            Show::Cuts if self.is_cut(at) => Look::new(&CUT_POINT, "*", "◆"),
            Show::Route | Show::Chokes if self.ends().is_start(at) => Look::new(&START, "S", "S"),
            Show::Route | Show::Chokes if self.ends().is_exit(at) => Look::new(&EXIT, "E", "E"),
            Show::Route if step().is_some_and(|it| it.is_on_route()) => Look::new(&ROUTE, "o", "○"),
            Show::Chokes if step().is_some_and(|it| it.is_choke()) => Look::new(&CHOKE, "@", "●"),
            _ => Look::new(&FLOOR, ".", "·"),
        }
    }
}

/// Walls, floor and the cells that `run` prints.
impl Grid<Look> for Maze {
    fn size(&self) -> Size {
        self.terrain.size()
    }

    fn cell(&self, at: Position) -> Look {
        self.look(at, self.printed())
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.terrain.origin(at)
    }
}

impl Drawing for Maze {
    /// A route is drawn as a line. Without one, the components show what is connected.
    fn annotated(&self, at: Position) -> Look {
        let show = self.shown();
        let look = self.look(at, show);
        let Some(route) = (show != Show::Cuts).then(|| self.route()).flatten() else {
            let is_plain = [FLOOR.kind, CUT_POINT.kind].contains(&look.kind());
            let number = is_plain.then(|| self.components().number(self.size().index(at)));
            return match number.flatten().and_then(component) {
                Some((_, _, cut)) if look.kind() == CUT_POINT.kind => Look::new(cut, "*", "◆"),
                Some((glyph, floor, _)) => Look::new(floor, glyph, glyph),
                None => look,
            };
        };
        let is_on_line = |at| show == Show::Route && route.cell(at).is_on_route();
        // A shortest route never runs beside itself, so these are the cells before and after.
        let leads = |&side: &Heading| is_on_line(at) && is_on_line(at.step(side));
        look.crossed(Heading::ALL.into_iter().filter(leads).collect())
    }

    fn scene(&self, _: &Source, grid: &dyn Fn() -> Scene) -> Result<Scene, Error> {
        let original = self.original.as_ref().filter(|_| self.shown() == Show::Route);
        let solved = original.and_then(|it| Some(it.with_route(self.route()?.path())));
        solved.unwrap_or_else(|| Ok(grid()))
    }

    fn caption(&self) -> Option<&'static str> {
        Some(match self.shown() {
            Show::Cuts => {
                "A maze and its cut points: the cells that, if they were blocked, would split it."
            }
            Show::Route => "A maze, and a shortest way from its start to an exit if there is one.",
            Show::Chokes => "A maze and its chokes: the cells that every way through it must pass.",
        })
    }

    fn outcome(&self) -> Option<String> {
        let cuts = || pluralised(self.cut_count() as u64, "cut point");
        if self.options.show == Some(Show::Cuts) {
            return Some(cuts());
        }
        Some(match self.route() {
            Some(route) => {
                format!("a route of {}", pluralised(route.length as u64 - 1, "step"))
            }
            None if self.ends().has_both() => "no route".into(),
            None => format!("{}; a route {}", cuts(), self.lack_of_route()),
        })
    }

    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("cut point", "A floor cell that, if it were blocked, would split the maze"),
            ("route", "A shortest way from the start to an exit"),
            ("choke", "A cell that every way from the start to an exit must pass"),
        ]
    }
}

fn component(number: u32) -> Option<&'static (&'static str, Style, Style)> {
    COMPONENTS.get((number as usize).checked_sub(2)?).or(COMPONENTS.last())
}

pub(super) fn describe(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let count = |number: usize, noun| pluralised(number as u64, noun);
    let sizes = &maze.components().sizes;
    let floor = with_thousands(sizes.iter().map(|&size| u64::from(size)).sum());
    let (cells, components) = (count(maze.size().area(), "cell"), count(sizes.len(), "component"));
    writeln!(out, "size      {}", maze.size())?;
    if maze.corridors().is_some() {
        writeln!(
            out,
            "grid      none, so each pixel is a cell; `compile -o FILE.png` draws the route"
        )?;
    }
    writeln!(out, "floor     {floor} of {cells}, in {components}")?;
    if sizes.len() > 1 {
        let (named, rest) = sizes.split_at(sizes.len().min(COMPONENTS.len()));
        let glyph = |number| component(number).map_or("·", |(glyph, ..)| glyph);
        let part = |(number, &size): (u32, &u32)| {
            format!("{} ({})", with_thousands(size.into()), glyph(number))
        };
        let mut parts: Vec<_> = (1..).zip(named).map(part).collect();
        parts.extend((!rest.is_empty()).then(|| format!("{} (+)", count(rest.len(), "other"))));
        writeln!(out, "sizes     {}", parts.join(", "))?;
    }
    let cuts = count(maze.cut_count(), "cut point");
    // How the map shows some cells, or else the option with which it would.
    let key = |show, glyph, word| {
        if maze.shown() == show { format!("({glyph})") } else { format!("(`--show {word}`)") }
    };
    writeln!(out, "cuts      {cuts} {}", key(Show::Cuts, '◆', "cuts"))?;

    let ends = [("start", &maze.ends().starts, 'S'), ("exit", &maze.ends().exits, 'E')];
    for (index, (name, cells, glyph)) in ends.into_iter().enumerate() {
        let used = maze.route().map(|route| &route.ends[index]);
        let Some(at) = used.or(cells.first()) else { continue };
        let others = match cells.len() - 1 {
            0 => String::new(),
            more => format!(", and {}", count(more, "more cell")),
        };
        let glyph = if maze.shown() == Show::Cuts { String::new() } else { format!(" ({glyph})") };
        writeln!(out, "{name:<9} {at}{others}{glyph}")?;
    }
    match maze.route() {
        Some(route) => {
            let (steps, chokes) = (count(route.length - 1, "step"), count(route.chokes, "cell"));
            writeln!(out, "route     {steps} {}", key(Show::Route, '○', "route"))?;
            writeln!(
                out,
                "chokes    {chokes} that every route passes {}",
                key(Show::Chokes, '●', "chokes")
            )
        }
        None => writeln!(out, "route     {}", maze.lack_of_route()),
    }
}
