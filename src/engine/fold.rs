//! Folds commands into blocks, in linear time.

use std::collections::BTreeMap;
use std::mem;

use super::block::{Block, Exit, Op, Reach};
use crate::ir::Command;

/// `commands` must be balanced. Running starts at the first block.
pub(super) fn fold(commands: &[Command]) -> Vec<Block> {
    let mut folder = Folder::default();
    let mut index = 0;
    while let Some(&command) = commands.get(index) {
        let cell = folder.block.shift;
        match command {
            Command::Right => folder.shift(1),
            Command::Left => folder.shift(-1),
            Command::Increment => folder.add(1),
            Command::Decrement => folder.add(u32::MAX),
            Command::Output => folder.block.ops.push(Op::Output { cell }),
            Command::Input => folder.block.ops.push(Op::Input { cell }),
            Command::Open => match Counted::recognise(&commands[index + 1..]) {
                Some(counted) => {
                    folder.multiply(&counted);
                    index += counted.length + 1;
                }
                None => folder.open(index),
            },
            Command::Close => folder.close(index),
        }
        index += 1;
    }
    folder.end_block(index);
    folder.blocks
}

#[derive(Default)]
struct Folder {
    blocks: Vec<Block>,
    block: Block,
    /// The blocks that end in a `[` whose `]` is still to come.
    open: Vec<u32>,
}

impl Folder {
    fn shift(&mut self, distance: i32) {
        self.block.shift += distance;
        self.block.reach.include(self.block.shift);
    }

    fn add(&mut self, amount: u32) {
        let here = self.block.shift;
        match self.block.ops.last_mut() {
            Some(Op::Add { cell, amount: sum } | Op::Set { cell, value: sum }) if *cell == here => {
                *sum = sum.wrapping_add(amount);
            }
            _ => self.block.ops.push(Op::Add { cell: here, amount }),
        }
    }

    fn multiply(&mut self, counted: &Counted) {
        let Block { reach, ops, shift: from, .. } = &mut self.block;
        let from = *from;
        reach.include(from - counted.reach.left as i32);
        reach.include(from + counted.reach.right as i32);
        let mut targets = counted.factors.iter().map(|(offset, &factor)| (from + offset, factor));
        let last = targets.next_back();
        ops.extend(targets.map(|(cell, factor)| Op::AddMultiple { cell, from, factor }));
        ops.push(last.map_or(Op::Set { cell: from, value: 0 }, |(cell, factor)| {
            Op::MoveMultiple { cell, from, factor }
        }));
    }

    fn open(&mut self, index: usize) {
        let before = self.end_block(index);
        self.open.push(before);
    }

    fn close(&mut self, index: usize) {
        let last = self.end_block(index);
        let before = self.open.pop().expect("the program is balanced");
        let branch = Exit::Branch { body: before + 1, after: last + 1 };
        self.blocks[before as usize].exit = branch;
        self.blocks[last as usize].exit = if last == before + 1 { Exit::Repeat } else { branch };
    }

    /// Ends the block just before command `index`, and returns its number.
    fn end_block(&mut self, index: usize) -> u32 {
        let index = index as u32;
        self.block.commands.end = index;
        let next = Block { commands: index + 1..index + 1, ..Block::default() };
        self.blocks.push(mem::replace(&mut self.block, next));
        self.blocks.len() as u32 - 1
    }
}

/// A loop such as `[->++<]`, which counts its own cell to zero and only adds to others.
struct Counted {
    /// The number of commands between the brackets.
    length: usize,
    reach: Reach,
    /// What each other cell gains, as a multiple of the counter.
    factors: BTreeMap<i32, u32>,
}

impl Counted {
    /// Reads the commands after a `[`, no further than the next bracket.
    fn recognise(rest: &[Command]) -> Option<Self> {
        let (mut offset, mut reach, mut factors) =
            (0, Reach::default(), BTreeMap::<i32, u32>::new());
        let mut length = 0;
        for run in rest.chunk_by(|a, b| a == b && !matches!(a, Command::Open | Command::Close)) {
            let count = run.len() as i32;
            match run[0] {
                Command::Right => offset += count,
                Command::Left => offset -= count,
                sign @ (Command::Increment | Command::Decrement) => {
                    let factor = factors.entry(offset).or_default();
                    *factor = factor.wrapping_add_signed(if sign == Command::Increment {
                        count
                    } else {
                        -count
                    });
                }
                Command::Close => break,
                Command::Open | Command::Output | Command::Input => return None,
            }
            reach.include(offset);
            length += run.len();
        }
        // An even step may never reach zero. An odd one does, after counter × (−step)⁻¹ rounds.
        let step = factors.remove(&0).filter(|step| offset == 0 && step % 2 == 1)?;
        let rounds = inverse(step.wrapping_neg());
        factors.values_mut().for_each(|factor| *factor = factor.wrapping_mul(rounds));
        Some(Self { length, reach, factors })
    }
}

/// The inverse of an odd number modulo 2³², which is also its inverse in every narrower cell.
fn inverse(odd: u32) -> u32 {
    // Newton's method: `odd` is its own inverse to 3 bits, and each round doubles that.
    (0..4).fold(odd, |guess, _| guess.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(guess))))
}
