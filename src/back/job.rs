//! What a backend is given.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Error, Report, Source};
use crate::ir::{Command, Flexing, Grid, Instruction, Look, Position, Program, Size};
use crate::picture::{Encoding, Picture};

/// A source at each stage of its way to the output.
///
/// A stage is made when it is first asked for, so a backend pays only for what it uses, and a
/// program has to fit its grid only if the backend wants the grid.
#[derive(Clone, Copy)]
pub struct Job<'a>(pub(crate) &'a dyn Stages);

/// The driver's side of a [`Job`].
pub(crate) trait Stages {
    fn source(&self) -> &Arc<Source>;
    fn language(&self) -> &'static str;
    fn program(&self) -> Result<&Program<Command>, Report>;
    fn layout(&self) -> Result<&dyn Grid<Instruction>, Report>;
    fn path(&self) -> Result<&dyn Path, Report>;
    fn drawing(&self) -> Result<&dyn Grid<Look>, Report>;
    /// Known without a search for the layout, so that too large a drawing is refused at once.
    fn drawing_size(&self) -> Result<Size, Report>;
    fn depiction(&self) -> Result<Depiction, Report>;
    /// As large as the layout. It can be taken once.
    fn carrier(&self) -> Result<Picture, Report>;
    /// Whether that is a picture of the user's.
    fn has_carrier(&self) -> bool;
    fn encoding(&self) -> Encoding;
    /// How many pixels wide a Brainloller cell is.
    fn scale(&self) -> u32;
    fn flexings(&self) -> &[Flexing];
}

/// The pointer's way through the layout.
pub(crate) trait Path: Sync {
    /// The runs of cells in row `y` that it visits, from left to right.
    fn stretches(&self, y: u32) -> Vec<Range<u32>>;

    /// Visits each cell as often as the pointer does, and in its order.
    fn follow(&self, visit: &mut dyn FnMut(Position));
}

/// What a drawing is a drawing of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depiction {
    /// The source itself, which has no path.
    Subject,
    /// The grid that the program came as, which has a path but no carrier.
    OwnGrid,
    /// A layout that was made for a carrier.
    NewLayout,
}

impl<'a> Job<'a> {
    /// BF that does what running the source does. Its brackets balance.
    pub fn program(self) -> Result<&'a Program<Command>, Error> {
        Ok(self.0.program()?)
    }

    /// A grid whose path spells that program.
    pub fn layout(self) -> Result<&'a dyn Grid<Instruction>, Error> {
        Ok(self.0.layout()?)
    }

    /// The source as people should see it: a program's layout, a maze, or flexagons' strips.
    pub fn drawing(self) -> Result<&'a dyn Grid<Look>, Error> {
        Ok(self.0.drawing()?)
    }

    /// The error for a source that this backend has no way to write.
    pub(super) fn refusal(self, message: &str, help: &str) -> Error {
        Report::new(self.0.source(), [Diagnostic::new(Code::NotApplicable, message, help)]).into()
    }
}
