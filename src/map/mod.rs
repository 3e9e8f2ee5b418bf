//! The map that people read: a drawing as text, with rulers, tied to its source.
//!
//! A [`View`] chooses the cells that fit a screen, and [`text`] draws them. `inspect` and the
//! language server share both.

mod text;
mod view;

pub(crate) use text::Pen;
pub(crate) use view::{Screen, View};

use crate::diagnostic::{Source, Span};
use crate::ir::{Command, Drawing, Position};
use crate::layout::Route;

#[derive(Clone, Copy)]
pub(crate) struct Map<'a> {
    pub(crate) drawing: &'a dyn Drawing,
    /// The route that is drawn, unless the source has a drawing of its own.
    pub(crate) route: Option<&'a Route>,
    pub(crate) source: &'a Source,
}

impl<'a> Map<'a> {
    pub(crate) fn of_route(route: &'a Route, source: &'a Source) -> Self {
        Self { drawing: route.drawing(), route: Some(route), source }
    }

    /// The cell that holds the source at `offset`, or else the next part of the source that has a
    /// cell. With the cell comes its origin.
    pub(crate) fn cell_from(self, offset: u32) -> Option<(Position, Span)> {
        let with_origin = |at| Some((at, self.drawing.origin(at)?));
        // Most programs are in the order of their text, which spares the search of every cell.
        if let Some(index) = self.route.and_then(|route| route.program().index_at(offset)) {
            return with_origin(self.commands().nth(index)?.0);
        }
        let cells = self.drawing.size().positions().filter_map(with_origin);
        cells.filter(|(_, origin)| origin.end > offset).min_by_key(|(_, it)| it.start.max(offset))
    }

    /// Each command with its cell, in the order of the program.
    pub(crate) fn commands(self) -> impl Iterator<Item = (Position, Command)> {
        self.route.into_iter().flat_map(|route| {
            let all = route.path().filter_map(|step| Some((step.at, step.instruction.command()?)));
            all.take(route.program().ops().len())
        })
    }

    fn is_turn(self, at: Position) -> bool {
        self.route.is_some_and(|it| it.grid().cell(at).is_turn() && it.passage(at).is_some())
    }

    /// Whether the cell is one that no source asked for: a NOP, a turn, or off the path.
    fn is_idle(self, at: Position) -> bool {
        self.route
            .is_some_and(|it| it.grid().cell(at).command().is_none() || it.passage(at).is_none())
    }
}
