//! What a compilation is told, and what it tells.

use super::Canvas;
use crate::back::Change;
use crate::ir::Size;
use crate::pass::Layout;

/// How to compile. A [`Canvas`] alone converts into one.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Where the program is laid out.
    pub canvas: Canvas,
    /// How it is laid out. With none, an image on its natural canvas keeps its own grid, and all
    /// else takes the serpentine.
    pub layout: Option<&'static Layout>,
}

impl From<Canvas> for CompileOptions {
    fn from(canvas: Canvas) -> Self {
        Self { canvas, ..Self::default() }
    }
}

/// What a compilation made. A figure is absent if the backend did not need its stage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How many commands the program has.
    pub commands: Option<usize>,
    /// The size of its layout.
    pub size: Option<Size>,
    /// How many commands a serpentine of this size holds, if the size has one.
    pub capacity: Option<usize>,
    /// How far the output is from its carrier.
    pub change: Option<Change>,
}
