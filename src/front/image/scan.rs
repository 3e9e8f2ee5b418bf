//! An image read as both dialects at once, in one byte a cell.

use std::sync::{Arc, LazyLock};

use crate::diagnostic::{Report, Source, Span};
use crate::ir::{Command, Grid, Heading, Instruction, Position, Program, Raster, Size};
use crate::picture::{Fidelity, Picture};

/// An image, with one cell for each block of pixels.
pub(super) struct Scan {
    name: String,
    pixels: Arc<Raster<CellPair>>,
    /// The side of a block.
    pub(super) scale: u32,
    pub(super) fidelity: Fidelity,
}

/// An image dialect. Its discriminant is the bit offset of its cell number in a [`CellPair`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Braincopter = 0,
    Brainloller = 4,
}

/// An image as the cells of one dialect.
pub(super) struct Reading {
    pixels: Arc<Raster<CellPair>>,
    pub(super) dialect: Dialect,
}

impl Scan {
    pub(super) fn new(picture: Picture) -> Result<Self, Report> {
        let (name, size, fidelity) =
            (picture.name().to_owned(), picture.size(), picture.header.fidelity);
        let table = &*TABLE;
        let pixels = Raster::new(size, picture.classify(|[colour @ .., _]| table.look_up(colour))?);

        // A picture of one colour is made of blocks of any size, so it counts as enlarged only if
        // that colour is a command in both dialects.
        let is_plain = || pixels.cells().iter().all(|&pixel| pixel == pixels.cells()[0]);
        let is_command = |dialect| pixels.cells()[0].cell(dialect) != Instruction::Nop;
        let is_brainloller = is_command(Dialect::Brainloller) && is_command(Dialect::Braincopter);
        let scale = Some(pixels.block_side())
            .filter(|&side| side == 1 || is_brainloller || !is_plain())
            .unwrap_or(1);
        Ok(Self { name, pixels: Arc::new(pixels.shrunk(scale)), scale, fidelity })
    }

    pub(super) fn reading(&self, dialect: Dialect) -> Reading {
        Reading { pixels: Arc::clone(&self.pixels), dialect }
    }

    /// What diagnostics show of the image: the map of one reading.
    pub(super) fn source(&self, dialect: Dialect) -> Arc<Source> {
        let (pixels, size) = (Arc::clone(&self.pixels), self.pixels.size());
        let glyph = move |at: u32| {
            pixels.cells()[at as usize].cell(dialect).symbol().chars().next().unwrap_or_default()
        };
        Source::image(&self.name, (size.width(), size.height()), self.scale, glyph)
    }

    /// Whether a pixel in the first `rows` is nearly one of Brainloller's colours.
    pub(super) fn has_near_miss(&self, rows: usize) -> bool {
        self.pixels.rows().take(rows).flatten().any(|pixel| pixel.is_near_miss())
    }
}

impl Reading {
    /// Goes on along the row from `at` by whole blocks of NOPs or of commands, which is most of a
    /// serpentine. It adds the commands to `program`, and returns where it stopped.
    pub(super) fn skip_ahead(
        &self,
        at: Position,
        heading: Heading,
        program: &mut Program<Command>,
    ) -> Position {
        const BLOCK: usize = 32;
        let (mut x, width) = (at.x as usize, self.size().width() as usize);
        let (start, (step, _)) = (at.y as usize * width, heading.offset());
        let row = &self.pixels.cells()[start..][..width];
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

impl Grid<Instruction> for Reading {
    fn size(&self) -> Size {
        self.pixels.size()
    }

    #[inline]
    fn cell(&self, at: Position) -> Instruction {
        self.pixels.cell(at).cell(self.dialect)
    }

    #[inline]
    fn origin(&self, at: Position) -> Option<Span> {
        self.pixels.origin(at)
    }
}

/// The number of a pixel's cell in each dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CellPair(u8);

/// Stands for a Brainloller NOP whose colour is within 4 of one of the ten, in each channel.
const NEAR_MISS: u8 = 11;

impl CellPair {
    #[inline]
    fn cell(self, dialect: Dialect) -> Instruction {
        Instruction::ALL[usize::from(self.number(dialect)).min(Instruction::Nop as usize)]
    }

    #[inline]
    fn number(self, dialect: Dialect) -> u8 {
        self.0 >> dialect as u8 & 0xF
    }

    fn is_near_miss(self) -> bool {
        self.number(Dialect::Brainloller) == NEAR_MISS
    }
}

/// Finds Brainloller's cell with no search: from each channel's class, and then from all three.
struct Table {
    classes: [u8; 256],
    cells: [u8; 512],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    /// Each class is a level, or the values near it. The last class is all others.
    const LEVELS: [u8; 3] = [0, 128, 255];
    let class = |value: u8| {
        let level = LEVELS.iter().position(|level| level.abs_diff(value) <= 4);
        level.map_or(7, |level| 2 * level as u8 + u8::from(LEVELS[level] != value))
    };
    let cell = |index: usize| {
        let levels = [6, 3, 0].map(|shift| LEVELS.get((index >> shift & 7) / 2).copied());
        let is_its_colour =
            |cell: &Instruction| cell.brainloller().is_some_and(|own| own.map(Some) == levels);
        let found = Instruction::ALL.into_iter().find(is_its_colour);
        found.map_or(Instruction::Nop as u8, |cell| {
            if index & 0o111 == 0 { cell as u8 } else { NEAR_MISS }
        })
    };
    Table {
        classes: std::array::from_fn(|value| class(value as u8)),
        cells: std::array::from_fn(cell),
    }
});

impl Table {
    #[inline]
    fn look_up(&self, colour: [u8; 3]) -> CellPair {
        let [red, green, blue] = colour.map(|value| usize::from(self.classes[usize::from(value)]));
        let brainloller = self.cells[(red << 6 | green << 3 | blue) % 512];
        CellPair(Instruction::number_of(colour) | brainloller << Dialect::Brainloller as u8)
    }
}
