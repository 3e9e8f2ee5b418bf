//! A route at the top left of a larger grid. NOPs carry its path on to the edge.

use std::ops::Range;

use super::path::Step;
use super::route::{Coverage, Passage, Route};
use crate::diagnostic::{Code, Diagnostic, Error, Span};
use crate::ir::{Grid, Heading, Instruction, Position, Sides, Size};

struct Placed {
    map: Route,
    size: Size,
    /// The map's last cell, and the heading with which the path leaves it.
    exit: (Position, Heading),
}

impl Route {
    /// The route's path at the top left of a grid of this size.
    pub(crate) fn placed_in(&self, size: Size) -> Result<Self, Error> {
        if !size.covers(self.size()) {
            let message = format!("the map is {}, which does not fit in {size}", self.size());
            let help = "use a larger size or carrier; `--grow` enlarges this one, and `--layout serpentine` folds the program anew";
            return Err(Diagnostic::new(Code::DOES_NOT_FIT, message, help).into());
        }
        Ok(self.clone().extended_to(size))
    }

    /// The same, for a size that covers the route's.
    pub(crate) fn extended_to(self, size: Size) -> Self {
        if size == self.size() {
            return self;
        }
        let Step { at, leaving, .. } = self.path().last().expect("a grid has a first cell");
        Self::new(self.program(), Placed { map: self.clone(), size, exit: (at, leaving) })
    }
}

impl Placed {
    fn in_map(&self, at: Position) -> bool {
        self.map.size().contains(at)
    }
}

impl Coverage for Placed {
    fn grid(&self) -> &dyn Grid<Instruction> {
        self
    }

    fn passage(&self, at: Position) -> Option<Passage> {
        let (last, heading) = self.exit;
        let is_beyond = match heading {
            _ if self.in_map(at) => return self.map.passage(at),
            Heading::East => at.y == last.y,
            Heading::South => at.x == last.x,
            Heading::West | Heading::North => false,
        };
        is_beyond.then(|| Passage {
            first_exit: heading,
            sides: Sides::default().passed(heading, heading),
        })
    }

    fn visited(&self, y: u32) -> Vec<Range<u32>> {
        let is_map_row = self.in_map(Position { x: 0, y });
        let mut runs = if is_map_row { self.map.visited(y) } else { Vec::new() };
        runs.extend(match self.exit {
            (last, Heading::East) if last.y == y => Some(last.x + 1..self.size.width()),
            (last, Heading::South) if !is_map_row => Some(last.x..last.x + 1),
            _ => None,
        });
        runs.retain(|run| !run.is_empty());
        runs
    }
}

impl Grid<Instruction> for Placed {
    fn size(&self) -> Size {
        self.size
    }

    fn cell(&self, at: Position) -> Instruction {
        if self.in_map(at) { self.map.grid().cell(at) } else { Instruction::Nop }
    }

    fn origin(&self, at: Position) -> Option<Span> {
        self.in_map(at).then(|| self.map.grid().origin(at))?
    }

    fn read_row(&self, y: u32, row: &mut [Instruction]) {
        row.fill(Instruction::Nop);
        if self.in_map(Position { x: 0, y }) {
            self.map.grid().read_row(y, &mut row[..self.map.size().width() as usize]);
        }
    }
}
