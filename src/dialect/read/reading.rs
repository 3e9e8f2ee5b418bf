//! An image as the cells of one dialect, and the program along their path.

use std::sync::Arc;

use super::placement::Placement;
use crate::diagnostic::Source;
use crate::dialect::path::InDialect;
use crate::dialect::{CellPair, Dialect, Score, can_print};
use crate::ir::{
    Balanced, Command, Grid, Heading, Instruction, Matched, Position, Program, Raster, Unbalanced,
};
use crate::layout::{Walk, trace_with};
use crate::seal::{self, Seal};

pub(crate) struct Reading {
    pub(crate) cells: Cells,
    pub(crate) placement: Placement,
    pub(super) score: Score,
    pub(crate) program: Result<Balanced, Unbalanced>,
    pub(crate) seal: Seal,
}

pub(super) type Cells = InDialect<Arc<Raster<CellPair>>>;

impl Reading {
    pub(super) fn trace(cells: Cells, placement: Placement, score: Score) -> Self {
        let program =
            trace_with(&cells, |at, heading, so_far| cells.skip_ahead(at, heading, so_far));
        let seal = Seal::of(Matched::of(&program).program.ops());
        Self { cells, placement, score, program, seal }
    }

    /// Whether an image as it is stored counts as this program. A program that nothing vouches for
    /// must print text, and in Brainloller leave no command out. With a low score it must be tidy
    /// too.
    pub(super) fn is_convincing(&self) -> bool {
        let is_all = || self.cells.dialect == Dialect::Braincopter || self.is_complete();
        let is_meant = || self.score.is_clear() || self.program.as_ref().is_ok_and(seal::is_tidy);
        self.score.is_sure(self.commands())
            || self.score.is_likely() && is_meant() && self.may_print_text() && is_all()
    }

    /// A program whose brackets do not match is given the benefit of the doubt, and fails anyway.
    pub(super) fn may_print_text(&self) -> bool {
        self.program.as_ref().map_or(true, seal::may_print_text)
    }

    /// Whether the program may have been meant to say something, even if it is damaged now.
    pub(crate) fn is_telling(&self) -> bool {
        let is_likely =
            || self.commands().len() >= 10 && self.program.is_ok() && self.is_convincing();
        self.seal != Seal::Absent || self.prints() && (self.score.is_strong() || is_likely())
    }

    pub(super) fn path(&self) -> impl Iterator<Item = Position> {
        Walk::new(&self.cells).map(|step| step.at)
    }

    /// Whether the program is long enough to hold every command in the grid, as a serpentine's is,
    /// and most Brainloller's.
    pub(super) fn is_complete(&self) -> bool {
        let is_command = |pair: &&CellPair| pair.cell(self.cells.dialect).command().is_some();
        self.cells.pairs.cells().iter().filter(is_command).nth(self.commands().len()).is_none()
    }

    /// Whether the path is all one cell, as it is along a border.
    pub(super) fn is_plain_line(&self) -> bool {
        let first = self.cells.cell(Position::TOP_LEFT);
        Walk::new(&self.cells).all(|step| step.instruction == first)
    }

    /// Whether this reading is only what a change has left of `whole`. A program that was written
    /// over another is no part of it.
    pub(super) fn is_part_of(&self, whole: &Self) -> bool {
        whole.is_complete() && (self.is_plain_line() || self.lies_along(whole))
    }

    /// Whether `whole`'s path has each command and turn of this path, and a further command.
    fn lies_along(&self, whole: &Self) -> bool {
        // Any pixel may be a command in Braincopter, so only shape shows that `whole` is one
        // program.
        let is_one = whole.cells.dialect == Dialect::Brainloller || whole.score.is_serpentine;
        if self.cells.dialect != whole.cells.dialect || !is_one {
            return false;
        }
        let (lattice, size) = (whole.placement.lattice, whole.placement.lattice.size());
        let mut cells = vec![Instruction::Nop; size.area()];
        for step in Walk::new(&whole.cells) {
            cells[size.index(whole.placement.stored(step.at))] = step.instruction;
        }
        let mut missed = cells.clone();
        let agrees = Walk::new(&self.cells).all(|step| {
            let under = lattice.cell_under(self.placement.lattice, self.placement.stored(step.at));
            let index = under.map(|at| size.index(at));
            index.into_iter().for_each(|index| missed[index] = Instruction::Nop);
            step.instruction == Instruction::Nop
                || index.is_some_and(|it| cells[it] == step.instruction)
        });
        agrees && missed.iter().any(|cell| cell.command().is_some())
    }

    /// Whether a varied row and a varied column of the program each come twice running. An
    /// enlargement by less than two does that, and may leave a sound program.
    pub(super) fn has_doubled_lines(&self) -> bool {
        let rows = self.path().take(1 << 16).last().map_or(0, |at| at.y + 1);
        let columns = self.cells.size().width();
        let has_one = |lines, length, position: fn(u32, u32) -> Position| {
            let line = |line| (0..length).map(move |along| self.cells.cell(position(line, along)));
            let kinds = |it| {
                line(it).filter_map(Instruction::command).fold(0, |set, it| set | 1 << it as u8)
            };
            (1..lines).any(|it| line(it).eq(line(it - 1)) && u8::count_ones(kinds(it)) >= 3)
        };
        (self.score.is_serpentine || self.is_complete())
            && has_one(rows, columns, |y, x| Position { x, y })
            && has_one(columns, rows, |x, y| Position { x, y })
    }

    pub(crate) fn commands(&self) -> &[Command] {
        Matched::of(&self.program).program.ops()
    }

    /// Whether the program may print something other than zeros.
    pub(super) fn prints(&self) -> bool {
        can_print(self.commands())
    }

    /// What diagnostics show of the image: the map of this reading.
    pub(crate) fn source(&self, name: &str) -> Arc<Source> {
        let (Cells { pairs, dialect }, placement) = (self.cells.clone(), self.placement);
        let size = (pairs.size().width(), pairs.size().height());
        let glyph = move |at: u32| {
            pairs.cells()[at as usize].cell(dialect).symbol().chars().next().unwrap_or_default()
        };
        Source::image(name, size, move |cell| placement.pixel(cell), glyph)
    }
}

impl Cells {
    /// Goes on along the row from `at` by whole blocks of NOPs or of commands, which is most of a
    /// serpentine. Adds the commands to `program`, and returns the position reached.
    fn skip_ahead(
        &self,
        at: Position,
        heading: Heading,
        program: &mut Program<Command>,
    ) -> Position {
        const BLOCK: usize = 32;
        let (mut x, width) = (at.x as usize, self.size().width() as usize);
        let (start, (step, _)) = (at.y as usize * width, heading.offset());
        let row = &self.pairs.cells()[start..][..width];
        while let Some(block) = match heading {
            Heading::East => row[x + 1..].first_chunk::<BLOCK>(),
            Heading::West => row[..x].last_chunk(),
            Heading::South | Heading::North => None,
        } {
            let mut numbers = block.map(|pixel| pixel.number(self.dialect));
            let all =
                |test: fn(u8) -> bool| numbers.iter().fold(true, |all, &number| all & test(number));
            if all(|number| number <= Command::Close as u8) {
                if heading == Heading::West {
                    numbers.reverse();
                }
                let commands = numbers.map(|number| Command::ALL[usize::from(number % 8)]);
                program.extend_evenly(
                    &commands,
                    ((start + x) as u32).wrapping_add_signed(step),
                    step,
                );
            } else if !all(|number| number >= Instruction::Nop as u8) {
                break;
            }
            x = x.wrapping_add_signed(step as isize * BLOCK as isize);
        }
        Position { x: x as u32, ..at }
    }
}
