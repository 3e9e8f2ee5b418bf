//! The options that only a maze has.

use std::str::FromStr;

use crate::ir::Position;

/// How to read a maze, and what it prints. Cells count from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MazeOptions {
    /// How large a picture's cells are, if not one pixel.
    pub cell_size: Option<CellSize>,
    /// A picture's pixels that are darker than this are walls. Black is 0 and white 255.
    pub threshold: Option<u8>,
    /// The start, in place of any that is marked.
    pub start: Option<Position>,
    /// The exit, in place of any that are marked.
    pub end: Option<Position>,
    /// The cells that a run marks, if not the cut points.
    pub show: Option<Show>,
}

/// How large the cells of a maze's picture are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CellSize {
    /// Whatever the picture shows.
    Auto,
    /// The side of a cell or, if walls and rooms differ in size, from one wall to the next. It need
    /// not be whole.
    Pixels(f64),
}

impl FromStr for CellSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(pixels) if pixels >= 1.0 && pixels.is_finite() => Ok(Self::Pixels(pixels)),
            _ if text.eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            _ => Err("it takes `auto`, or a number of pixels from 1 up, such as 16 or 7.5"),
        }
    }
}

/// The cells for which a maze prints 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// Those at which a wall would change the number of components.
    #[default]
    Cuts,
    /// A shortest route from the start to an exit, with both ends.
    Route,
    /// Those between the ends that every route must pass.
    Chokes,
}
