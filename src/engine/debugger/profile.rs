//! How the steps of a run are shared among its loops.

use std::cmp::Reverse;

use crate::ir::{Balanced, Command};

pub(crate) struct Profile {
    pub(crate) steps: u64,
    /// The loops that were entered, in falling order of their own steps.
    pub(crate) loops: Vec<LoopProfile>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct LoopProfile {
    /// The index of the loop's `[`.
    pub(crate) open: usize,
    /// The index of the loop's `]`.
    pub(crate) close: usize,
    /// The steps of the loop's brackets, and of the commands in it that are in no inner loop.
    pub(crate) own_steps: u64,
    /// The loop's own steps, and the steps of its inner loops.
    pub(crate) total_steps: u64,
    /// How often the loop's body was begun.
    pub(crate) iterations: u64,
}

impl Profile {
    /// `executions` has a count for each command.
    pub(super) fn new(program: &Balanced, executions: impl Iterator<Item = u64>) -> Self {
        let (mut steps, mut loops) = (0, Vec::new());
        let mut open = Vec::<LoopProfile>::new();
        for (index, (&command, count)) in program.ops().iter().zip(executions).enumerate() {
            steps += count;
            if let Some(entered) = open.last_mut().filter(|it| it.open + 1 == index) {
                entered.iterations = count;
            }
            if command == Command::Open {
                open.push(LoopProfile { open: index, ..LoopProfile::default() });
            }
            if let Some(innermost) = open.last_mut() {
                innermost.own_steps += count;
                innermost.total_steps += count;
            }
            if let Some(closed) = open.pop_if(|_| command == Command::Close) {
                if let Some(outer) = open.last_mut() {
                    outer.total_steps += closed.total_steps;
                }
                if closed.iterations > 0 {
                    loops.push(LoopProfile { close: index, ..closed });
                }
            }
        }
        loops.sort_unstable_by_key(|it| (Reverse(it.own_steps), it.open));
        Self { steps, loops }
    }
}
