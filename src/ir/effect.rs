//! What a stretch of BF with no loops in it does.

use std::collections::BTreeMap;

use super::Command;

#[derive(Debug, Default)]
pub(crate) struct Effect {
    /// What is added to each cell, by its offset from where the head started. None is zero.
    pub(crate) additions: BTreeMap<i64, i64>,
    pub(crate) shift: i64,
    pub(crate) reads: u64,
    pub(crate) writes: u64,
}

impl Effect {
    /// There is none if the commands hold a bracket.
    pub(crate) fn of(commands: &[Command]) -> Option<Self> {
        let mut effect = Self::default();
        for run in commands.chunk_by(PartialEq::eq) {
            let count = run.len() as i64;
            match run[0] {
                Command::Right => effect.shift += count,
                Command::Left => effect.shift -= count,
                Command::Increment => *effect.additions.entry(effect.shift).or_default() += count,
                Command::Decrement => *effect.additions.entry(effect.shift).or_default() -= count,
                Command::Input => effect.reads += count as u64,
                Command::Output => effect.writes += count as u64,
                Command::Open | Command::Close => return None,
            }
        }
        effect.additions.retain(|_, amount| *amount != 0);
        Some(effect)
    }

    /// What a loop with this body adds to its own cell in each round, if that is all that happens to it.
    pub(crate) fn step(&self) -> Option<i64> {
        (self.shift == 0 && self.reads == 0).then(|| self.additions.get(&0).copied().unwrap_or(0))
    }
}
