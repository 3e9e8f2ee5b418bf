//! The two shapes that code takes between a front end and a backend.
//!
//! A [`Program`] is a sequence and a [`Grid`] is a rectangle. Both are generic over what they
//! hold, and both can say where in the source each element came from.

mod balanced;
mod command;
mod geometry;
mod grid;
mod instruction;
mod look;
mod origins;
mod program;
mod size;

pub(crate) use balanced::{Balanced, Unbalanced};
pub use command::Command;
pub(crate) use geometry::Heading;
pub use geometry::Position;
pub use grid::Grid;
pub(crate) use grid::{Cropped, Raster};
pub use instruction::Instruction;
pub use look::Look;
pub use program::Program;
pub use size::{Size, SizeError};
