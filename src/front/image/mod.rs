//! The front end of Braincopter and Brainloller: each pixel becomes the cell that its colour holds.
//!
//! An image does not say which of the two it is in. So it is read as both in one pass, and the
//! driver picks a reading once it has followed their paths.

mod pixel;

use std::sync::Arc;

use super::language::WrittenAs;
use super::{Form, Language, Parsed, ReadOptions};
use crate::diagnostic::{Findings, Report, Source, Span};
use crate::input::Input;
use crate::ir::{Command, Grid, Heading, Instruction, Position, Program, Raster, Size};
use crate::picture::{Fidelity, Picture, Turn};
use pixel::{Pixel, TABLE};

pub(crate) static BRAINCOPTER: Language = Language {
    name: "braincopter",
    description: "A program hidden in the colours of an image",
    extensions: &[],
    // Formats that cannot be read are here too, so that they get an error and are not run as BF.
    shared_extensions: &[
        "png", "jpg", "jpeg", "apng", "avif", "bmp", "gif", "heic", "pam", "pbm", "pgm", "pnm",
        "ppm", "qoi", "tif", "tiff", "webp",
    ],
    written_as: WrittenAs::Image,
    read,
};

pub(crate) static BRAINLOLLER: Language = Language {
    name: "brainloller",
    description: "A program in ten fixed colours",
    shared_extensions: &[],
    ..BRAINCOPTER
};

/// An image, with one cell for each block of pixels.
pub(crate) struct Scan {
    name: String,
    pixels: Arc<Raster<Pixel>>,
    /// The side of a block.
    pub(crate) scale: u32,
    pub(crate) fidelity: Fidelity,
    /// The dialect that the user named.
    pub(crate) dialect: Option<Dialect>,
}

/// Each is the position of its half of a [`Pixel`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Braincopter = 0,
    Brainloller = 4,
}

/// An image as the cells of one dialect.
#[derive(Clone)]
pub(crate) struct Reading {
    pixels: Arc<Raster<Pixel>>,
    pub(crate) dialect: Dialect,
}

fn read(input: Input, options: &ReadOptions) -> Result<Parsed, Report> {
    // Interpreters start at the first stored pixel, whichever way up a viewer shows the image.
    let picture = Picture::open(input, Turn::AsStored)?;
    let (name, size, fidelity) =
        (picture.name().to_owned(), picture.header.size, picture.header.fidelity);
    let mut findings = Findings::default();
    findings.extend(picture.warning());
    let table = &*TABLE;
    let pixels = Raster::new(
        size,
        picture.classify(|[red, green, blue, _]| table.pixel([red, green, blue]))?,
    );

    // A plain picture is made of blocks of any size, and that is seldom meant.
    let is_plain = || pixels.cells().iter().all(|&pixel| pixel == pixels.cells()[0]);
    let is_command = |dialect| pixels.cells()[0].cell(dialect) != Instruction::Nop;
    let is_brainloller = is_command(Dialect::Brainloller) && is_command(Dialect::Braincopter);
    let scale = Some(pixels.block_side())
        .filter(|&side| side == 1 || is_brainloller || !is_plain())
        .unwrap_or(1);
    let named =
        |dialect: &Dialect| options.language.is_some_and(|it| it.name == dialect.language().name);
    let dialect = [Dialect::Braincopter, Dialect::Brainloller].into_iter().find(named);
    let (source, pixels) = (Source::empty(&name), Arc::new(pixels.shrunk(scale)));
    Ok(Parsed {
        source,
        form: Form::Image(Scan { name, pixels, scale, fidelity, dialect }),
        findings,
    })
}

impl Dialect {
    pub(crate) fn language(self) -> &'static Language {
        match self {
            Self::Braincopter => &BRAINCOPTER,
            Self::Brainloller => &BRAINLOLLER,
        }
    }
}

impl Scan {
    pub(crate) fn reading(&self, dialect: Dialect) -> Reading {
        Reading { pixels: Arc::clone(&self.pixels), dialect }
    }

    /// What diagnostics show of the image: the map of one reading.
    pub(crate) fn source(&self, dialect: Dialect) -> Arc<Source> {
        let (pixels, size) = (Arc::clone(&self.pixels), self.pixels.size());
        let glyph = move |at: u32| {
            pixels.cells()[at as usize].cell(dialect).symbol().chars().next().unwrap_or_default()
        };
        Source::image(&self.name, (size.width(), size.height()), self.scale, glyph)
    }

    /// Whether a pixel in the first `rows` is nearly one of Brainloller's colours.
    pub(crate) fn has_near_miss(&self, rows: usize) -> bool {
        self.pixels.rows().take(rows).flatten().any(|pixel| pixel.is_near_miss())
    }
}

impl Reading {
    /// Goes on along the row from `at` by whole blocks of NOPs or of commands, which is most of a
    /// serpentine. It adds the commands to `program`, and returns where it stopped.
    pub(crate) fn take_blocks(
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
