//! The start of a picture's path, which is all that a judgement of it may rest on.

use std::iter;

use super::{CellPair, Dialect};
use crate::ir::{Grid, Heading, Position};

/// No judgement depends on more rows than this. That is two of `wander`'s tallest bands.
pub(super) const MOST_ROWS: u32 = 257;

/// A cell, and the heading with which the pointer enters it.
type Step = (Position, Heading);

/// The path as far as it keeps to those rows.
pub(super) fn top_path(
    cells: &impl Grid<CellPair>,
    dialect: Dialect,
) -> impl Iterator<Item = Step> {
    let (size, start) = (cells.size(), (Position::TOP_LEFT, Heading::East));
    let next =
        move |&step: &_| Some(onwards(cells, dialect, step)).filter(|it| size.contains(it.0));
    iter::successors(Some(start), next).take_while(|(at, _)| at.y + 1 < MOST_ROWS)
}

pub(super) fn onwards(cells: &impl Grid<CellPair>, dialect: Dialect, (at, heading): Step) -> Step {
    let heading = cells.cell(at).cell(dialect).turn(heading).unwrap_or(heading);
    (at.step(heading), heading)
}
