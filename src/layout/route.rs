//! The result of a layout: a grid, the path through it, and the program that the path spells.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::path::{Step, Walk};
use crate::diagnostic::{Code, Diagnostic, Error, Span};
use crate::ir::{
    Balanced, Drawing, Figure, Grid, Heading, Instruction, Look, Position, Sides, Size, Style,
};
use crate::wording::pluralised;

/// A grid of instructions whose path is known to spell a program. A route is cheap to clone.
#[derive(Clone)]
pub struct Route {
    program: Balanced,
    map: Arc<ArrowMap>,
}

impl Route {
    /// A route for `program`, from all the cells in reading order. Cells off the path do not
    /// matter.
    ///
    /// Fails unless there is a cell for every position, and the path spells the program.
    pub fn from_cells(
        program: &Balanced,
        size: Size,
        cells: Vec<Instruction>,
    ) -> Result<Self, Error> {
        if cells.len() != size.area() {
            return Err(faulty_layout(format!("the layout gave {} cells for {size}", cells.len())));
        }
        let grid = Stored { program: program.clone(), size, cells, commands: OnceLock::new() };
        if let Some(departure) = grid.departure() {
            return Err(faulty_layout(format!("the layout's path {departure}")));
        }
        Ok(Self::walked(program, Arc::new(grid)))
    }

    /// `program` must be what tracing the grid gives.
    pub(crate) fn walked(program: &Balanced, grid: Arc<dyn Grid<Instruction> + Send>) -> Self {
        Self::new(program, Walked { grid, passages: OnceLock::new(), runs: OnceLock::new() })
    }

    pub(super) fn new(program: &Balanced, coverage: impl Coverage + 'static) -> Self {
        Self { program: program.clone(), map: Arc::new(ArrowMap(Box::new(coverage))) }
    }

    pub(crate) fn program(&self) -> &Balanced {
        &self.program
    }

    /// The size of the grid.
    pub(crate) fn size(&self) -> Size {
        self.grid().size()
    }

    /// The grid of instructions.
    pub fn grid(&self) -> &dyn Grid<Instruction> {
        self.map.0.grid()
    }

    /// Every step of the instruction pointer, from the top left until it leaves the grid.
    pub fn path(&self) -> impl Iterator<Item = Step> {
        Walk::new(self.grid())
    }

    /// The columns of row `y` that the path visits, as runs from left to right.
    pub fn visited(&self, y: u32) -> Vec<Range<u32>> {
        self.map.0.visited(y)
    }

    /// The route's arrow map.
    pub fn drawing(&self) -> &dyn Drawing {
        &*self.map
    }

    /// How the path passes through a cell, if it ever gets there.
    pub(crate) fn passage(&self, at: Position) -> Option<Passage> {
        self.map.0.passage(at)
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("size", &self.size()).finish_non_exhaustive()
    }
}

pub(super) fn faulty_layout(message: String) -> Error {
    let help =
        "this is a fault in the layout, and not in the program; choose another with `--layout`";
    Diagnostic::new(Code::DOES_NOT_FIT, message, help).into()
}

/// A grid that can say which cells its path visits. The serpentine computes its coverage, so a
/// corner of a huge grid is drawn without walking the rest.
pub(super) trait Coverage: Send + Sync {
    fn grid(&self) -> &dyn Grid<Instruction>;

    /// How the pointer passes through a cell, if it ever gets there.
    fn passage(&self, at: Position) -> Option<Passage>;

    /// As [`Route::visited`].
    fn visited(&self, y: u32) -> Vec<Range<u32>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    /// The heading with which the pointer first leaves.
    pub(crate) first_exit: Heading,
    /// The sides that the pointer crosses on all its visits.
    pub(crate) sides: Sides,
}

/// The coverage of any grid, found lazily by following the grid's path.
struct Walked {
    grid: Arc<dyn Grid<Instruction> + Send>,
    passages: OnceLock<Vec<Option<Passage>>>,
    /// What is visited of each row. Writing an image needs no more, and a path is often sparse.
    runs: OnceLock<Vec<Vec<Range<u32>>>>,
}

impl Walked {
    fn passages(&self) -> &[Option<Passage>] {
        self.passages.get_or_init(|| {
            let size = self.grid.size();
            let (mut passages, mut arriving) = (vec![None; size.area()], Heading::East);
            for step in Walk::new(&*self.grid) {
                let first = Passage { first_exit: step.leaving, sides: Sides::default() };
                let passage = passages[size.index(step.at)].get_or_insert(first);
                passage.sides = passage.sides.passed(arriving, step.leaving);
                arriving = step.leaving;
            }
            passages
        })
    }

    fn find_runs(&self) -> Vec<Vec<Range<u32>>> {
        let mut rows = Vec::<Vec<Range<u32>>>::new();
        for Step { at: Position { x, y }, .. } in Walk::new(&*self.grid) {
            rows.resize(rows.len().max(y as usize + 1), Vec::new());
            match rows[y as usize].last_mut() {
                Some(run) if run.end == x => run.end += 1,
                Some(run) if run.start == x + 1 => run.start = x,
                _ => rows[y as usize].push(x..x + 1),
            }
        }
        for runs in &mut rows {
            runs.sort_unstable_by_key(|run| run.start);
            runs.dedup_by(|next, run| {
                let touches = next.start <= run.end;
                run.end = if touches { run.end.max(next.end) } else { run.end };
                touches
            });
        }
        rows
    }
}

impl Coverage for Walked {
    fn grid(&self) -> &dyn Grid<Instruction> {
        &*self.grid
    }

    fn passage(&self, at: Position) -> Option<Passage> {
        self.passages()[self.grid.size().index(at)]
    }

    fn visited(&self, y: u32) -> Vec<Range<u32>> {
        self.runs.get_or_init(|| self.find_runs()).get(y as usize).cloned().unwrap_or_default()
    }
}

/// Cells that a layout has written out. A command's origin follows from its place on the path.
struct Stored {
    program: Balanced,
    size: Size,
    cells: Vec<Instruction>,
    /// Each command's cell and its index in the program, by cell. Few backends ask for origins.
    commands: OnceLock<Vec<(u32, u32)>>,
}

impl Stored {
    /// Where the path first fails to spell the program, in words.
    fn departure(&self) -> Option<String> {
        let mut expected = self.program.ops().iter().copied();
        let mut commands = Walk::new(self).filter(|step| step.instruction.command().is_some());
        match commands.find(|step| step.instruction.command() != expected.next()) {
            Some(Step { at, .. }) => Some(format!("has a wrong command at x={}, y={}", at.x, at.y)),
            None if expected.len() == 0 => None,
            None => Some(format!("ends {} short", pluralised(expected.len() as u64, "command"))),
        }
    }

    fn find_commands(&self) -> Vec<(u32, u32)> {
        let steps = Walk::new(self).filter(|step| step.instruction.command().is_some());
        let mut commands: Vec<_> =
            steps.map(|step| self.size.index(step.at) as u32).zip(0..).collect();
        commands.sort_unstable();
        commands
    }
}

impl Grid<Instruction> for Stored {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn cell(&self, at: Position) -> Instruction {
        self.cells[self.size.index(at)]
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.cell(at).command()?;
        let (commands, cell) =
            (self.commands.get_or_init(|| self.find_commands()), self.size.index(at));
        let found = commands.binary_search_by_key(&(cell as u32), |&(cell, _)| cell).ok()?;
        Some(self.program.origin(commands[found].1 as usize))
    }

    fn read_row(&self, y: u32, row: &mut [Instruction]) {
        row.copy_from_slice(&self.cells[self.size.index(Position { x: 0, y })..][..row.len()]);
    }
}

static COMMAND: Style = Style::new("command", 0x27427F, Figure::Glyph);
static TURN: Style = Style::new("turn", 0xF5B942, Figure::Glyph);
static NOP: Style = Style::new("nop", 0xDDE6F5, Figure::Nothing);
static UNVISITED: Style = Style::new("unvisited", 0xF6F5F1, Figure::Nothing);

/// How each cell looks, which depends on whether and how the path passes through it.
struct ArrowMap(Box<dyn Coverage>);

impl Grid<Look> for ArrowMap {
    fn size(&self) -> Size {
        self.0.grid().size()
    }

    fn cell(&self, at: Position) -> Look {
        let Some(Passage { first_exit, sides }) = self.0.passage(at) else {
            return Look::new(&UNVISITED, "_", "_");
        };
        let instruction = self.0.grid().cell(at);
        let (style, ascii) = match instruction {
            Instruction::Clockwise | Instruction::Counterclockwise => (&TURN, first_exit.arrow()),
            Instruction::Nop => (&NOP, instruction.symbol()),
            _ => (&COMMAND, instruction.symbol()),
        };
        Look::new(style, ascii, instruction.symbol()).crossed(sides)
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.0.grid().origin(at)
    }
}

impl Drawing for ArrowMap {
    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("command", "One of the eight instructions of Brainfuck: + − < > [ ] . ,"),
            ("turn", "Turns the path a quarter to the right or to the left"),
            ("nop", "Short for “no operation”: the path goes straight on, and nothing happens"),
            ("unvisited", "The path never comes here"),
        ]
    }
}
