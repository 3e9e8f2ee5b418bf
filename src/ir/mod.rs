//! The two shapes that code takes between a front end and a backend.
//!
//! A [`Program`] is a sequence and a [`Grid`] is a rectangle. Both are generic over what they
//! hold, and both can say where in the source each element came from.

mod balanced;
mod command;
mod effect;
mod flex;
mod geometry;
mod grid;
mod instruction;
mod look;
mod loops;
mod origins;
mod program;
mod raster;
mod size;
mod terrain;

pub use balanced::{Balanced, Unbalanced};
pub(crate) use balanced::{BracketError, Matched, Notation};
pub use command::Command;
pub(crate) use effect::{Effect, Footprint, FootprintBuilder, Reach};
pub(crate) use flex::{Face, Flexing, Letter, Lettering, Move, Side, Strip};
pub(crate) use geometry::Heading;
pub use geometry::Position;
pub use grid::Grid;
pub(crate) use grid::{Cells, Cropped};
pub use instruction::Instruction;
pub use look::Look;
pub(crate) use look::{Colour, Figure, Shape, Sides, Style};
pub use loops::Loop;
pub(crate) use loops::Loops;
pub use program::Program;
pub(crate) use raster::Raster;
pub use size::{Size, SizeError};
pub(crate) use terrain::Terrain;
