//! Front ends: each reads one language into the IR.

mod arrows;
pub(crate) mod bf;
pub(crate) mod flex;
pub(crate) mod image;
mod language;
pub(crate) mod maze;
pub(crate) mod message;
mod rows;

use std::sync::Arc;

pub use language::Language;

use crate::diagnostic::{Code, Findings, Report, Source};
use crate::input::Input;
use crate::ir::{Balanced, Cells, Flexing, Instruction, Program, Raster, Terrain, Unbalanced};

static LANGUAGES: [&Language; 7] = [
    &bf::LANGUAGE,
    &image::BRAINCOPTER,
    &image::BRAINLOLLER,
    &arrows::LANGUAGE,
    &flex::LANGUAGE,
    &maze::LANGUAGE,
    &message::LANGUAGE,
];

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The language, if not the one that the input's content or name suggests.
    pub language: Option<&'static Language>,
    /// The characters that are walls in a maze. All others are then floor.
    pub walls: Option<String>,
    /// Warnings and hints to leave out of reports.
    pub allow: Vec<Code>,
}

/// What a front end makes of a file: as much as it could read, and what was wrong with the rest.
pub(crate) struct Parsed {
    pub(crate) source: Arc<Source>,
    pub(crate) form: Form,
    pub(crate) findings: Findings,
}

/// The point at which a language enters the pipeline.
pub(crate) enum Form {
    /// Commands, which need a layout to become a grid.
    Commands(Result<Balanced, Unbalanced>),
    /// Pixels, whose dialect has yet to be settled.
    Image(image::Scan),
    /// An image in one dialect, and the program along its path.
    Traced {
        grid: Arc<Cells>,
        program: Balanced,
        scale: u32,
    },
    /// A drawn grid, which needs tracing to become a program.
    Map(Arc<Raster<Instruction>>),
    Flexings(Arc<[Flexing]>),
    Terrain(Arc<Raster<Terrain>>),
    /// Bytes to print.
    Bytes(Program<u8>),
    /// The findings say why.
    Nothing,
}

impl Parsed {
    fn from_text(
        input: Input,
        parse: impl FnOnce(&str, &mut Findings) -> Form,
    ) -> Result<Self, Report> {
        let (name, mut findings) = (input.name().to_owned(), Findings::default());
        let text = input.into_text()?;
        let form = parse(&text, &mut findings);
        Ok(Self { source: Source::text(&name, text), form, findings })
    }
}
