//! Runs blocks.

use super::block::{Block, Exit, Op, Reach};
use super::cell::Cell;
use super::console::Console;
use super::tape::Tape;
use super::{Stop, fold, stepper};
use crate::ir::Command;

pub(super) fn run<C: Cell>(
    commands: &[Command],
    tape: &mut Tape<C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let blocks = fold::fold(commands);
    let mut current = 0;
    while let Some(blocked) = run_while_there_is_room(&blocks, current, tape, console)? {
        current = blocked;
        let block = &blocks[current];
        if tape.make_room(block.reach).is_err() {
            stepper::run(commands, block.commands.clone(), tape, console)?;
            current = match (block.exit, tape.current().is_zero()) {
                (Exit::Halt, _) => break,
                (Exit::Branch { body, .. }, false) => body as usize,
                (Exit::Branch { after, .. }, true) => after as usize,
                (Exit::Repeat, zero) => current + usize::from(zero),
            };
        }
    }
    Ok(())
}

/// The hot loop. Returns the first block that reaches past the cells that exist, or none at the end.
#[inline(never)]
fn run_while_there_is_room<C: Cell>(
    blocks: &[Block],
    mut current: usize,
    tape: &mut Tape<C>,
    console: &mut Console<'_>,
) -> Result<Option<usize>, Stop> {
    let mut head = tape.head;
    let cells = tape.cells();
    let blocked = 'blocks: loop {
        let Block { reach, ref ops, shift, exit, .. } = blocks[current];
        current = loop {
            if !reach.fits(head, cells.len()) {
                break 'blocks Some(current);
            }
            for op in ops {
                apply(op, cells, head, console)?;
            }
            head = head.wrapping_add_signed(shift as isize);
            match exit {
                Exit::Repeat if cells[head].is_zero() => break current + 1,
                Exit::Repeat if ops.is_empty() => head = scan(cells, head, shift, reach),
                Exit::Repeat => {}
                Exit::Branch { after, .. } if cells[head].is_zero() => {
                    // Not rare, but this keeps it a jump that the processor can predict. As a
                    // conditional move, every block would wait for the cell before it.
                    std::hint::cold_path();
                    break after as usize;
                }
                Exit::Branch { body, .. } => break body as usize,
                Exit::Halt => break 'blocks None,
            }
        };
    };
    tape.head = head;
    Ok(blocked)
}

#[inline(always)]
fn apply<C: Cell>(
    op: &Op,
    cells: &mut [C],
    head: usize,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let at = |offset: i32| head.wrapping_add_signed(offset as isize);
    match *op {
        Op::Add { cell, amount } => cells[at(cell)].add(amount),
        Op::Set { cell, value } => cells[at(cell)] = C::wrap(value),
        Op::AddMultiple { cell, from, factor } => {
            let counter = cells[at(from)];
            cells[at(cell)].add(factor.wrapping_mul(counter.into()));
        }
        Op::MoveMultiple { cell, from, factor } => {
            let counter = std::mem::take(&mut cells[at(from)]);
            cells[at(cell)].add(factor.wrapping_mul(counter.into()));
        }
        Op::Output { cell } => console.write(cells[at(cell)])?,
        Op::Input { cell } => console.read(&mut cells[at(cell)])?,
    }
    Ok(())
}

/// Hurries a loop that only moves, such as `[>>]`, to the start of its last round or to an edge.
#[inline(never)]
fn scan<C: Cell>(cells: &[C], mut head: usize, shift: i32, reach: Reach) -> usize {
    while reach.fits(head, cells.len()) {
        let next = head.wrapping_add_signed(shift as isize);
        if cells[next].is_zero() {
            break;
        }
        head = next;
    }
    head
}
