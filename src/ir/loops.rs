//! The table of a program's loops. Brackets are matched here and nowhere else.

use std::iter;
use std::ops::Range;
use std::sync::OnceLock;

use super::Command;

/// A `[` and its `]`, as indices into the commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    open: u32,
    close: u32,
}

impl Loop {
    pub(crate) fn open(self) -> usize {
        self.open as usize
    }

    pub(crate) fn close(self) -> usize {
        self.close as usize
    }

    /// The indices of the commands between the loop's brackets.
    pub fn body(self) -> Range<usize> {
        self.open() + 1..self.close()
    }

    /// The body and both brackets.
    pub(crate) fn range(self) -> Range<usize> {
        self.open()..self.close() + 1
    }
}

#[derive(Debug)]
pub(crate) struct Loops {
    /// In the order of their `[`, so each loop is followed by its inner loops.
    pub(crate) all: Vec<Loop>,
    /// The brackets with no partner. Every such `]` comes before every such `[`.
    pub(super) unmatched: Vec<u32>,
    /// The loops sorted by their `]`. Seldom needed, so built on first use.
    by_close: OnceLock<Vec<Loop>>,
}

impl Loops {
    pub(super) fn of(commands: &[Command]) -> Self {
        let (mut matcher, mut all) = (Matcher::new(commands), Vec::new());
        while matcher.next_outermost(&mut all) {}
        let Matcher { mut unmatched, stack, .. } = matcher;
        if !stack.is_empty() {
            unmatched.extend(stack.into_iter().map(|unclosed| all[unclosed as usize].open));
            all.retain(|found| found.close > found.open);
        }
        Self { all, unmatched, by_close: OnceLock::new() }
    }

    /// The loops whose `[` is among these commands.
    pub(crate) fn starting_in(&self, commands: Range<usize>) -> &[Loop] {
        let first_from = |index| self.all.partition_point(|found| found.open() < index);
        &self.all[first_from(commands.start)..first_from(commands.end)]
    }

    /// The index of the bracket that matches the command at `index`.
    pub(crate) fn partner(&self, index: usize) -> Option<usize> {
        if let Ok(found) = self.all.binary_search_by_key(&index, |found| found.open()) {
            return Some(self.all[found].close());
        }
        let by_close = self.by_close.get_or_init(|| {
            let mut loops = self.all.clone();
            loops.sort_unstable_by_key(|found| found.close());
            loops
        });
        let found = by_close.binary_search_by_key(&index, |found| found.close()).ok()?;
        Some(by_close[found].open())
    }

    /// The innermost loop that the command at `index` is a part of, as a bracket or in its body.
    pub(crate) fn around(&self, index: usize) -> Option<Loop> {
        self.starting_in(0..index + 1).iter().copied().rfind(|found| found.close() >= index)
    }

    /// The loops that have been entered and not left when the command at `index` is next, from the
    /// innermost.
    pub(crate) fn open_at(&self, index: usize) -> impl Iterator<Item = Loop> {
        self.starting_in(0..index).iter().rev().copied().filter(move |found| found.close() >= index)
    }
}

/// Matches brackets from left to right, to fill the table. A pass that needs only one outermost
/// loop at a time can use the matcher directly, to save the table's eight bytes a loop.
pub(crate) struct Matcher<'c> {
    commands: &'c [Command],
    /// The end of the commands that have been searched for brackets.
    searched: usize,
    /// A bitmask of the brackets not yet visited in the last 64 commands that were searched.
    pending: u64,
    /// The loops whose `]` is still to come, as indices into the caller's list.
    stack: Vec<u32>,
    unmatched: Vec<u32>,
}

impl<'c> Matcher<'c> {
    pub(crate) fn new(commands: &'c [Command]) -> Self {
        Self { commands, searched: 0, pending: 0, stack: Vec::new(), unmatched: Vec::new() }
    }

    /// Appends the next outermost loop and then its inner loops. Returns whether a loop was found.
    pub(crate) fn next_outermost(&mut self, loops: &mut Vec<Loop>) -> bool {
        while let Some(index) = self.next_bracket() {
            if self.commands[index as usize] == Command::Open {
                self.stack.push(loops.len() as u32);
                loops.push(Loop { open: index, close: index });
            } else if let Some(innermost) = self.stack.pop() {
                loops[innermost as usize].close = index;
                if self.stack.is_empty() {
                    return true;
                }
            } else {
                self.unmatched.push(index);
            }
        }
        false
    }

    /// Other commands are passed over 64 at a time, with no branch.
    #[inline]
    fn next_bracket(&mut self) -> Option<u32> {
        while self.pending == 0 {
            let (block, mut flags) = (self.commands.get(self.searched..)?, [0u8; 64]);
            iter::zip(&mut flags, block).for_each(|(flag, it)| *flag = it.is_bracket().into());
            // The product gathers the low bits of eight bytes in its top byte.
            let gather =
                |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            self.pending = flags.as_chunks().0.iter().rfold(0, |bits, &it| bits << 8 | gather(it));
            self.searched += 64;
        }
        let index = self.searched as u32 - 64 + self.pending.trailing_zeros();
        self.pending &= self.pending - 1;
        Some(index)
    }
}

/// Whether every bracket has a partner. Counting brackets is much faster than matching them.
pub(super) fn brackets_balance(commands: &[Command]) -> bool {
    let depth_after = |depth: u32, command: &Command| {
        (depth + u32::from(*command == Command::Open))
            .checked_sub(u32::from(*command == Command::Close))
    };
    let depth = commands.chunks(32).try_fold(0, |depth, block| {
        let count =
            |bracket| u32::from(block.iter().map(|&it| u8::from(it == bracket)).sum::<u8>());
        // The order matters only if the block could close more loops than are open.
        match depth >= count(Command::Close) {
            true => Some(depth + count(Command::Open) - count(Command::Close)),
            false => block.iter().try_fold(depth, depth_after),
        }
    });
    depth == Some(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn the_table_equals_striking_out_adjacent_pairs(text in r"[+\[\]]{0,150}") {
            let mut brackets: Vec<_> = text.match_indices(['[', ']']).collect();
            let mut pairs = Vec::new();
            while let Some(at) = brackets.windows(2).position(|two| (two[0].1, two[1].1) == ("[", "]")) {
                pairs.push((brackets.remove(at).0, brackets.remove(at).0));
            }
            let commands: Vec<_> = text.bytes().map(Command::from_byte).collect();
            let loops = Loops::of(&commands);
            prop_assert_eq!(brackets_balance(&commands), brackets.is_empty());
            prop_assert!(loops.all.iter().all(|it| brackets_balance(&commands[it.range()])));
            prop_assert!(loops.unmatched.iter().map(|&it| it as usize).eq(brackets.iter().map(|it| it.0)));
            for index in 0..text.len() {
                // Inner pairs are struck out first.
                let around = pairs.iter().copied().find(|&(open, close)| (open..=close).contains(&index));
                prop_assert_eq!(loops.around(index).map(|it| (it.open(), it.close())), around);
                let own = around.filter(|&(open, close)| index == open || index == close);
                prop_assert_eq!(loops.partner(index), own.map(|(open, close)| open + close - index));
            }
        }
    }
}
