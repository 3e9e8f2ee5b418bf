//! A drawn map at the top left of a larger grid. NOPs carry its path on to the edge.

use std::ops::Range;
use std::sync::Arc;

use super::path::{self, Step};
use super::{Passage, Route, Walked};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::{Cells, Grid, Heading, Instruction, Position, Sides, Size};

pub(crate) struct Placed {
    map: Walked,
    size: Size,
    /// The map's last cell, and the heading with which the path leaves it.
    exit: (Position, Heading),
}

impl Placed {
    pub(crate) fn new(map: Arc<Cells>, size: Size) -> Result<Self, Diagnostic> {
        if !size.covers(map.size()) {
            let message = format!("the map is {}, which does not fit in {size}", map.size());
            let help = "use a larger size or carrier, add `--grow`, or fold the program anew with `--layout serpentine`";
            return Err(Diagnostic::new(Code::DoesNotFit, message, help));
        }
        let mut exit = (Position::TOP_LEFT, Heading::East);
        path::walk(&*map, |Step { at, leaving, .. }| exit = (at, leaving));
        Ok(Self { map: Walked::new(map), size, exit })
    }

    fn in_map(&self, at: Position) -> bool {
        self.map.grid().size().contains(at)
    }
}

impl Route for Placed {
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

    fn stretches(&self, y: u32) -> Vec<Range<u32>> {
        let is_map_row = self.in_map(Position { x: 0, y });
        let mut stretches = if is_map_row { self.map.stretches(y) } else { Vec::new() };
        stretches.extend(match self.exit {
            (last, Heading::East) if last.y == y => Some(last.x + 1..self.size.width()),
            (last, Heading::South) if !is_map_row => Some(last.x..last.x + 1),
            _ => None,
        });
        stretches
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
            self.map.grid().read_row(y, &mut row[..self.map.grid().size().width() as usize]);
        }
    }
}
