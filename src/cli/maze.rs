//! The arguments that only a maze has.

use clap::builder::{NonEmptyStringValueParser, TypedValueParser};

use super::choice::one_of;
use crate::driver::{CellSize, MazeOptions, Show};
use crate::ir::Position;

pub(super) const HEADING: &str = "Mazes";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct MazeArgs {
    /// The characters that are walls, or a matrix's tile numbers, such as 1,17; all others are
    /// then floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub(super) walls: Option<String>,

    /// How many pixels wide a picture's cells are, or how far apart its thin walls [default: 1]
    #[arg(long, value_name = "auto|N")]
    cell_size: Option<CellSize>,

    /// Make pixels darker than this walls; black is 0 and white 255 [default: 128]
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,

    /// The cell to start from; the top left is 0,0 [default: S, or an opening in the border]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    start: Option<Position>,

    /// The cell to reach [default: E, F or G, or an opening in the border]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    end: Option<Position>,

    /// The cells for which the maze prints 1 [default: cuts]
    #[arg(long, value_name = "CELLS", value_parser = show(), ignore_case = true)]
    show: Option<Show>,
}

impl MazeArgs {
    pub(super) fn options(&self) -> MazeOptions {
        let Self { cell_size, threshold, start, end, show, .. } = *self;
        MazeOptions { cell_size, threshold, start, end, show }
    }
}

fn cell(text: &str) -> Result<Position, &'static str> {
    let parse = |(x, y): (&str, &str)| {
        Some(Position { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
    };
    text.split_once(',').and_then(parse).ok_or("a cell is X,Y, counted from 0, such as 1,0")
}

fn show() -> impl TypedValueParser<Value = Show> {
    one_of([
        ("cuts", "The cut points", Show::Cuts),
        ("route", "A shortest route from the start to an exit", Show::Route),
        ("chokes", "The cells between the ends that every route must pass", Show::Chokes),
    ])
}
