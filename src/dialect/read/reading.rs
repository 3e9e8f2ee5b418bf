//! An image as the cells of one dialect, and the program along their path.

use std::sync::{Arc, OnceLock};

use super::placement::{Orientation, Placement};
use super::scraps::has_scrap;
use crate::diagnostic::Source;
use crate::dialect::path::Cells;
use crate::dialect::{CellPair, Dialect, Score, can_print};
use crate::ir::{
    Balanced, Command, Grid, Heading, Instruction, Matched, Position, Program, Unbalanced,
};
use crate::layout::{Walk, trace_with};
use crate::picture::{Rgb, lattice};
use crate::seal::{self, Seal};
use crate::trial;

#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) cells: Cells,
    pub(crate) placement: Placement,
    pub(super) score: Score,
    pub(crate) program: Result<Balanced, Unbalanced>,
    pub(crate) seal: Seal,
    pub(super) colours: Colours,
    opening: OnceLock<Vec<u8>>,
}

/// How the colours along a path compare with the dialect's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colours {
    Exact,
    /// Red and blue have changed places.
    Exchanged,
    /// Each colour was replaced by one other.
    Shifted,
    /// Cells of one kind differ, as after smoothing or lossy compression.
    Varied,
}

impl Colours {
    /// Takes each cell of Brainloller with the colour that it has.
    pub(super) fn of(cells: impl Iterator<Item = (Instruction, Rgb)>) -> Self {
        let (mut seen, mut found) = ([None; Instruction::COUNT], Self::Exact);
        for (cell, colour) in cells.filter(|(cell, _)| *cell != Instruction::Nop) {
            if *seen[cell as usize].get_or_insert(colour) != colour {
                return Self::Varied;
            } else if cell.brainloller() != Some(colour) {
                found = Self::Shifted;
            }
        }
        found
    }
}

impl Reading {
    pub(super) fn trace(cells: Cells, placement: Placement, score: Score) -> Self {
        let program =
            trace_with(&cells, |at, heading, so_far| cells.skip_ahead(at, heading, so_far));
        let seal = Seal::of(Matched::of(&program).program.ops());
        Self {
            cells,
            placement,
            score,
            program,
            seal,
            colours: Colours::Exact,
            opening: OnceLock::new(),
        }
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

    /// Whether it convinces only by what it prints, or is short and has only its score to show.
    pub(super) fn is_slight(&self) -> bool {
        let shows_intent =
            self.score.is_signed() || self.score.is_uncut || self.commands().len() > 512;
        !(self.score.is_sure(self.commands()) && (shows_intent || self.may_print_text()))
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

    /// The picture as a damaged note, if a scrap of one lies on any path at all. A crop cuts a note
    /// off from the corner, but leaves the rest for whoever finds its path.
    pub(crate) fn into_torn_note(self) -> Option<Self> {
        let (mut pairs, mut placement) = (self.cells.pairs, self.placement);
        if let Some(squares) = lattice::cut_squares(&pairs)
            && let Some(coarser) = placement.grouped(squares)
        {
            pairs = Arc::new(squares.map(|at| pairs.cell(squares.pixel(at, 0.0))));
            placement = coarser;
        }
        let each = Dialect::ALL.map(|dialect| Cells { pairs: pairs.clone(), dialect });
        let cells = each.into_iter().find(has_scrap)?;
        Some(Self { cells, placement, seal: Seal::Broken, ..self })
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

    /// Whether the path goes further down than a piece of another program's does.
    pub(super) fn spans_rows(&self) -> bool {
        self.score.rows > 4
    }

    /// Whether a column repeats the one before it, with commands too varied for chance.
    pub(super) fn has_twin_columns(&self) -> bool {
        let Cells { pairs, dialect } = &self.cells;
        (1..pairs.size().width() as usize).any(|x| {
            let commands = || pairs.rows().filter_map(|row| row[x].cell(*dialect).command());
            pairs.rows().all(|row| row[x] == row[x - 1])
                && commands().zip(commands().skip(1)).filter(|(a, b)| a != b).count() > 3
        })
    }

    /// Whether the user would get the same from both: one program, or one refusal.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let is_damaged = |it: &Self| it.seal == Seal::Broken || it.program.is_err();
        self.commands() == other.commands() || is_damaged(self) && is_damaged(other)
    }

    /// What the program first prints.
    pub(super) fn opening(&self) -> &[u8] {
        let run = |program| trial::opening(program, 1 << 16).bytes().into();
        self.opening.get_or_init(|| self.program.as_ref().map_or(Vec::new(), run))
    }

    /// How much its opening is like text, in bits.
    pub(super) fn text(&self) -> f64 {
        trial::text_evidence(self.opening())
    }

    pub(super) fn is_turned(&self) -> bool {
        self.placement.orientation != Orientation::default()
    }

    /// How many pixels wide a cell is.
    pub(super) fn pitch(&self) -> f64 {
        self.placement.lattice.0[0].pitch()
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
