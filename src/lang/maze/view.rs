//! A maze as people see it: its two drawings, and the lines of `inspect` that explain their glyphs.

use std::io::{self, Write};

use super::{Maze, Terrain};
use crate::diagnostic::Span;
use crate::ir::{Drawing, Figure, Grid, Heading, Look, Position, Size, Style};
use crate::wording::{pluralised, with_thousands};

static WALL: Style = Style::new("wall", 0x2B3550, Figure::Nothing);
static FLOOR: Style = Style::new("floor", 0xF3F0E8, Figure::Nothing);
static CUT_POINT: Style = Style::new("cut point", 0xF2A93B, Figure::Diamond);

static START: Style = Style::new("start", 0x12783F, Figure::Glyph);
static EXIT: Style = Style::new("exit", 0x6B2FB3, Figure::Glyph);
static ROUTE: Style = Style::new("route", 0xA9D6FA, Figure::Nothing);
static ROUTE_CUT_POINT: Style = Style::new("route, cut point", 0x8CC4F2, Figure::Diamond);
static CHOKE: Style = Style::new("route, choke", 0xD92D2D, Figure::Glyph);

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

/// Walls, floor and cut points.
impl Grid<Look> for Maze {
    fn size(&self) -> Size {
        self.terrain.size()
    }

    fn cell(&self, at: Position) -> Look {
        match self.terrain.cell(at) {
            Terrain::Wall => Look::new(&WALL, "#", "█"),
            _ if self.is_cut(at) => Look::new(&CUT_POINT, "*", "◆"),
            _ => Look::new(&FLOOR, ".", "·"),
        }
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.terrain.origin(at)
    }
}

impl Drawing for Maze {
    /// Adds the ends, the route, its chokes and the components.
    fn annotated(&self, at: Position) -> Look {
        if self.terrain.cell(at) == Terrain::Wall {
            return self.cell(at);
        }
        let route = self.route().filter(|route| route.cell(at).is_on_route());
        let look = match route {
            _ if self.ends().is_start(at) => Look::new(&START, "S", "S"),
            _ if self.ends().is_exit(at) => Look::new(&EXIT, "E", "E"),
            Some(route) if route.cell(at).is_choke() => Look::new(&CHOKE, "@", "●"),
            Some(_) if self.is_cut(at) => Look::new(&ROUTE_CUT_POINT, "O", "◇"),
            Some(_) => Look::new(&ROUTE, "o", "○"),
            None => match self.components().number(self.size().index(at)).and_then(component) {
                Some((_, _, cut)) if self.is_cut(at) => Look::new(cut, "*", "◆"),
                Some((glyph, floor, _)) => Look::new(floor, glyph, glyph),
                None => self.cell(at),
            },
        };
        // A shortest route never runs beside itself, so these are the cells before and after.
        let leads = |&side: &Heading| route.is_some_and(|it| it.cell(at.step(side)).is_on_route());
        look.crossed(Heading::ALL.into_iter().filter(leads).collect())
    }

    fn caption(&self) -> Option<&'static str> {
        Some("A maze and its cut points: the cells that, if they were blocked, would split it.")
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
    let cuts = count(maze.cuts().iter().filter(|&&cut| cut).count(), "cut point");
    let on_route = if maze.route().is_some() { "; on the route, ◇ or ●" } else { "" };
    writeln!(out, "cuts      {cuts} (◆{on_route})")?;

    let ends = [("start", &maze.ends().starts, 'S'), ("exit", &maze.ends().exits, 'E')];
    for (index, (name, cells, glyph)) in ends.into_iter().enumerate() {
        let used = maze.route().map(|route| &route.ends[index]);
        let Some(at) = used.or(cells.first()) else { continue };
        let others = match cells.len() - 1 {
            0 => String::new(),
            more => format!(", and {}", count(more, "more cell")),
        };
        writeln!(out, "{name:<9} {at}{others} ({glyph})")?;
    }
    match maze.route() {
        Some(route) => {
            writeln!(out, "route     {} (○ ◇ ●)", count(route.length - 1, "step"))?;
            writeln!(out, "chokes    {} that every route passes (●)", count(route.chokes, "cell"))
        }
        None if maze.may_be_inverted => {
            writeln!(out, "route     needs `--walls 1` or `--walls 0`, to say which is the wall")
        }
        None if !maze.ends().has_both() => {
            writeln!(
                out,
                "route     needs both ends, such as {}",
                maze.ends().example(&maze.terrain)
            )
        }
        None => writeln!(out, "route     none: the start is not connected to an exit"),
    }
}
