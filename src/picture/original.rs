//! The image that a grid was read from, to be shown under the grid.

use std::sync::Arc;

use super::{Exif, Picture};
use crate::diagnostic::Error;
use crate::input::SharedInput;
use crate::ir::{Position, Size};

/// The image is decoded again only on request.
pub(crate) struct Original {
    pub(crate) file: SharedInput,
    pub(crate) exif: Exif,
    /// The grid's size and the middle pixel of each cell, unless the cells are the pixels.
    pub(crate) cells: Option<(Size, Middles)>,
}

pub(crate) type Middles = Arc<dyn Fn(Position) -> Position + Send + Sync>;

impl Original {
    /// The image with one pixel for each cell.
    pub(crate) fn picture(&self) -> Result<Picture, Error> {
        let mut picture = Picture::open_as(self.file.open(), self.exif)?;
        match &self.cells {
            Some((size, middle)) => picture.sampled(*size, &**middle),
            None => Ok(picture),
        }
    }
}
