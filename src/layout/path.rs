//! The path that the instruction pointer takes through a grid, and the program along it.

use crate::diagnostic::{Error, Span};
use crate::hint::cold_path;
use crate::ir::{
    Balanced, Command, Grid, Heading, Instruction, Position, Program, Size, Unbalanced,
};

/// One visit of the instruction pointer to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cell.
    pub at: Position,
    /// What the cell holds.
    pub instruction: Instruction,
    /// The way that the pointer goes on from the cell.
    pub leaving: Heading,
}

/// Every step from the top left, heading east, until the pointer leaves the grid.
///
/// A walk always ends. Each step can be undone in only one way, and the first step comes from
/// outside, so no cell is entered twice with the same heading.
pub(crate) struct Walk<'g, G: ?Sized> {
    grid: &'g G,
    size: Size,
    next: Position,
    heading: Heading,
}

impl<'g, G: Grid<Instruction> + ?Sized> Walk<'g, G> {
    pub(crate) fn new(grid: &'g G) -> Self {
        Self::entering(grid, Position::TOP_LEFT, Heading::East)
    }

    /// A walk from inside the grid may go round for ever.
    pub(crate) fn entering(grid: &'g G, next: Position, heading: Heading) -> Self {
        Self { grid, size: grid.size(), next, heading }
    }
}

impl<G: Grid<Instruction> + ?Sized> Iterator for Walk<'_, G> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let at = Some(self.next).filter(|&at| self.size.contains(at))?;
        let instruction = self.grid.cell(at);
        if let Some(turned) = instruction.turn(self.heading) {
            // As a predicted branch, this lets the next step start before this cell is loaded.
            cold_path();
            self.heading = turned;
        }
        self.next = at.step(self.heading);
        Some(Step { at, instruction, leaving: self.heading })
    }
}

/// The commands along a grid's path, whatever its shape. Tracing is the inverse of every layout.
pub fn trace(grid: &(impl Grid<Instruction> + ?Sized)) -> Result<Balanced, Error> {
    Ok(trace_with(grid, |at, _, _| at)?)
}

/// Traces a grid that can take many cells at a time. After each cell but a turn, `skip_ahead` may
/// add the commands that lie straight ahead, and returns the last cell that it dealt with.
pub(crate) fn trace_with(
    grid: &(impl Grid<Instruction> + ?Sized),
    skip_ahead: impl Fn(Position, Heading, &mut Program<Command>) -> Position,
) -> Result<Balanced, Unbalanced> {
    let (mut program, mut walk) = (Program::new(), Walk::new(grid));
    while let Some(Step { at, instruction, leaving }) = walk.next() {
        if let Some(command) = instruction.command() {
            program.push(command, grid.origin(at).unwrap_or(Span::at(0)));
        }
        if !instruction.is_turn() {
            walk.next = skip_ahead(at, leaving, &mut program).step(leaving);
        }
    }
    Balanced::matched(program)
}
