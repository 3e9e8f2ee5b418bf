//! What a compilation is told, and what it tells.

use std::num::NonZero;

use super::Canvas;
use crate::back::Change;
use crate::ir::Size;
use crate::pass::Layout;
use crate::picture::{Compression, ImageFormat};

/// How to compile. A [`Canvas`] alone converts into one.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Where the program is laid out.
    pub canvas: Canvas,
    /// How it is laid out. With none, an arrow map keeps its own grid, and so does an image on its
    /// natural canvas. All else takes the serpentine.
    pub layout: Option<&'static Layout>,
    /// Whether a canvas that is too small is enlarged, keeping its shape.
    pub grow: bool,
    /// Whether cancelling pairs, comment loops and dead code are left out. Under the default run
    /// options the program behaves the same.
    pub shrink: bool,
    /// The file format of an image.
    pub format: ImageFormat,
    /// How hard a PNG is compressed.
    pub compression: Compression,
    /// How many pixels wide a Brainloller cell is, if not one.
    pub scale: Option<NonZero<u32>>,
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
