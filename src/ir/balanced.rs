//! BF whose brackets are known to nest.

use std::ops::Deref;

use super::{Command, Program, Unbalanced};

/// A program in which every bracket has a partner. Only [`Balanced::check`] makes one.
#[derive(Debug)]
pub(crate) struct Balanced(Program<Command>);

impl Deref for Balanced {
    type Target = Program<Command>;

    fn deref(&self) -> &Program<Command> {
        &self.0
    }
}

impl Program<Command> {
    /// The bracket that matches the one at `index`.
    pub(crate) fn partner(&self, index: usize) -> Option<usize> {
        match self.ops()[index] {
            Command::Open => Some(index + 1 + leaves(self.ops()[index + 1..].iter(), -1)?),
            Command::Close => self.enclosing(index),
            _ => None,
        }
    }

    /// The `[` of the innermost loop that is open just before `index`.
    pub(crate) fn enclosing(&self, index: usize) -> Option<usize> {
        leaves(self.ops()[..index].iter().rev(), 1).map(|distance| index - 1 - distance)
    }
}

/// How far along the commands their slopes first add up to `sum`.
fn leaves<'c>(mut commands: impl Iterator<Item = &'c Command>, sum: i32) -> Option<usize> {
    let mut depth = 0;
    commands.position(|command| {
        depth += command.slope();
        depth == sum
    })
}

impl Balanced {
    pub(crate) fn check(program: Program<Command>) -> Result<Self, Unbalanced> {
        if brackets_nest(program.ops()) { Ok(Self(program)) } else { Err(Unbalanced::new(program)) }
    }
}

/// Counting is enough to accept a program, and most of it can be done many commands at a time.
fn brackets_nest(commands: &[Command]) -> bool {
    let mut depth = 0;
    for stretch in commands.chunks(32) {
        let count =
            |bracket| i32::from(stretch.iter().map(|&it| u8::from(it == bracket)).sum::<u8>());
        let closes = count(Command::Close);
        if closes > depth && leaves(stretch.iter(), -depth - 1).is_some() {
            return false;
        }
        depth += count(Command::Open) - closes;
    }
    depth == 0
}
