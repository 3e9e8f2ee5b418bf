//! The options of a compilation.

use std::collections::BTreeMap;

use crate::ir::Size;
use crate::layout::Layout;
use crate::picture::{Compression, ImageFormat, Picture};

/// How to compile. A [`Canvas`] alone converts into these options.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Where the program is laid out.
    pub canvas: Canvas,
    /// The layout. With `None`, an arrow map keeps its own grid, and so does an image on its
    /// natural canvas. A note in the user's picture takes `wander`, and all else the serpentine.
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
    /// Values for [backends' own options](crate::BackendOption), by name and as typed on the
    /// command line. An option that the backend lacks gets a warning.
    pub backend_options: BTreeMap<&'static str, String>,
}

impl From<Canvas> for CompileOptions {
    fn from(canvas: Canvas) -> Self {
        Self { canvas, ..Self::default() }
    }
}

/// The rectangle that a program is folded into, and the picture that hides the program.
#[derive(Debug, Default)]
#[non_exhaustive]
pub enum Canvas {
    /// An image keeps its own grid, and source takes the smallest near-square that fits.
    /// The picture is generated.
    #[default]
    Natural,
    /// A generated picture of this size.
    Sized(Size),
    /// The user's picture.
    Carrier(Picture),
}
