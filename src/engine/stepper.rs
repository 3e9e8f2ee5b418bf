//! Runs the source one command at a time, where optimised code might pass a limit.

use std::cell::OnceCell;

use super::Stop;
use super::cell::Cell;
use super::console::Console;
use super::piece::Piece;
use super::runtime::State;
use crate::ir::Command;

pub(super) struct Stepper<'a> {
    piece: Piece<'a>,
    /// The index of each bracket and of its partner, in order. Most runs never need them.
    partners: OnceCell<Vec<(u32, u32)>>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(piece: Piece<'a>) -> Self {
        Self { piece, partners: OnceCell::new() }
    }

    /// Runs from command `start` through the next bracket, and says which command follows that.
    /// Returns nothing if the piece ends first.
    pub(super) fn run_through_bracket<C: Cell>(
        &self,
        start: usize,
        State { tape, steps }: &mut State<C>,
        console: &mut Console<'_>,
    ) -> Result<Option<usize>, Stop> {
        for (index, &command) in (start..).zip(&self.piece.commands[start..]) {
            let place = self.piece.start + index;
            if let Some(steps) = steps {
                *steps = steps.checked_sub(1).ok_or(Stop::OutOfSteps(place))?;
            }
            match command {
                Command::Right => tape.step(1).map_err(|edge| Stop::Fell(edge, place))?,
                Command::Left => tape.step(-1).map_err(|edge| Stop::Fell(edge, place))?,
                Command::Increment => tape.cell(0).add(1),
                Command::Decrement => tape.cell(0).add(u32::MAX),
                Command::Output => console.write(*tape.cell(0))?,
                Command::Input => console.read(tape.cell(0))?,
                Command::Open | Command::Close => {
                    let jumps = tape.cell(0).is_zero() == (command == Command::Open);
                    return Ok(Some(if jumps { self.partner(index) } else { index } + 1));
                }
            }
        }
        Ok(None)
    }

    fn partner(&self, bracket: usize) -> usize {
        let partners = self.partners.get_or_init(|| partners(self.piece.commands));
        partners[partners.partition_point(|&(index, _)| (index as usize) < bracket)].1 as usize
    }
}

fn partners(commands: &[Command]) -> Vec<(u32, u32)> {
    let (mut partners, mut open) = (Vec::new(), Vec::new());
    for (index, &command) in (0..).zip(commands) {
        if command == Command::Open {
            open.push(partners.len());
            partners.push((index, index));
        } else if command == Command::Close {
            let opening = &mut partners[open.pop().expect("brackets balance")];
            opening.1 = index;
            let partner = opening.0;
            partners.push((index, partner));
        }
    }
    partners
}
