//! Runs blocks.

use super::block::{Block, Exit, Op};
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
    let mut next = Some(0);
    while let Some(start) = next {
        let Some(blocked) = run_while_there_is_room(&blocks, start, tape, console)? else { break };
        let block = &blocks[blocked];
        next = if tape.make_room(block.reach).is_ok() {
            Some(blocked)
        } else {
            stepper::run(commands, block.commands.clone(), tape, console)?;
            successor(block, *tape.current())
        };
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
    let blocked = loop {
        let block = &blocks[current];
        if !block.reach.fits(head, cells.len()) {
            break Some(current);
        }
        for &op in &block.ops {
            apply(op, cells, head, console)?;
        }
        head = head.wrapping_add_signed(block.shift as isize);
        if block.ops.is_empty()
            && matches!(block.exit, Exit::Branch { body, .. } if body as usize == current)
        {
            head = scan(block, cells, head);
        }
        match successor(block, cells[head]) {
            Some(next) => current = next,
            None => break None,
        }
    };
    tape.head = head;
    Ok(blocked)
}

#[inline(always)]
fn apply<C: Cell>(
    op: Op,
    cells: &mut [C],
    head: usize,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    let at = |offset: i32| head.wrapping_add_signed(offset as isize);
    match op {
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

/// Repeats a loop that only moves, such as `[>>]`, until it ends or nears an edge.
#[inline(always)]
fn scan<C: Cell>(block: &Block, cells: &[C], mut head: usize) -> usize {
    while !cells[head].is_zero() && block.reach.fits(head, cells.len()) {
        head = head.wrapping_add_signed(block.shift as isize);
    }
    head
}

#[inline(always)]
fn successor(block: &Block, cell: impl Cell) -> Option<usize> {
    match block.exit {
        Exit::Halt => None,
        Exit::Branch { body, after } => Some(if cell.is_zero() { after } else { body } as usize),
    }
}
