//! From bytes to a BF program that prints them.
//!
//! One loop fills a few cells with values near the common bytes. Each byte is then printed by
//! walking to a cell and adjusting it, and a search picks the cells. The program never wraps a
//! cell or goes left of its first, so it runs the same on every interpreter.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::iter::repeat_n;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::{Balanced, Command, Program};
use crate::limits;
use crate::wording::with_thousands;

/// The values of the cells in use. The first cell is the loop's counter.
type CellValues = [u8; 16];

/// A BF program that prints these bytes under any run options. Each command has the origin of its
/// byte.
pub fn printer(bytes: &Program<u8>) -> Result<Balanced, Error> {
    let mut program = Program::new();
    let palette = Palette::best_for(bytes.ops());
    if !bytes.ops().is_empty() {
        program.extend_from(palette.setup(), bytes.origin(0));
    }
    let (mut cells, mut head) = (palette.cells(), 0);
    let choices = choices(bytes.ops(), cells, palette.len());
    for ((index, &byte), cell) in bytes.ops().iter().enumerate().zip(choices) {
        let value = std::mem::replace(&mut cells[usize::from(cell)], byte);
        let walk = steps(head, cell, Command::Right, Command::Left);
        let adjust = steps(value, byte, Command::Increment, Command::Decrement);
        program.extend_from(walk.chain(adjust).chain([Command::Output]), bytes.origin(index));
        head = cell;
        if program.ops().len() as u64 > limits::SOURCE_BYTES {
            let limit = with_thousands(limits::SOURCE_BYTES);
            let message =
                format!("printing this takes more than {limit} commands, which is the limit");
            return Err(Diagnostic::new(Code::TOO_LARGE, message, "hide a shorter text").into());
        }
    }
    Ok(Balanced::new(program).expect("the only loop is closed"))
}

/// How many commands [`printer`] takes. A long text is judged by a sample, in constant time.
pub(crate) fn printer_length(bytes: &[u8]) -> u64 {
    let (palette, sample) = (Palette::best_for(bytes), sample(bytes));
    let (mut machine, mut cost) = (Machine { cells: palette.cells(), head: 0 }, 0);
    for (&byte, cell) in sample.iter().zip(choices(&sample, palette.cells(), palette.len())) {
        cost += 1 + u64::from(machine.cost(cell, byte));
        machine = machine.printing(cell, byte);
    }
    palette.setup().count() as u64 + cost * bytes.len() as u64 / sample.len().max(1) as u64
}

fn steps(from: u8, to: u8, up: Command, down: Command) -> impl Iterator<Item = Command> {
    repeat_n(if to > from { up } else { down }, from.abs_diff(to).into())
}

/// A palette is judged on this many bytes at most, so that choosing a palette takes constant time.
const SAMPLE: usize = 2048;

fn sample(bytes: &[u8]) -> Vec<u8> {
    let stretches = bytes.chunks(64).step_by(bytes.len().div_ceil(SAMPLE).max(1));
    stretches.flatten().copied().collect()
}

/// The values that the cells start with, and the loop that sets them.
#[derive(Default)]
struct Palette {
    iterations: u8,
    /// What each iteration adds to each cell after the counter.
    factors: Vec<u8>,
}

impl Palette {
    /// The best of a few dozen candidates, counting what each costs to set up.
    fn best_for(bytes: &[u8]) -> Self {
        let sample = sample(bytes);
        let sizes = 1..size_of::<CellValues>();
        let candidates = sizes.flat_map(|size| {
            let values = typical_values(&sample, size);
            [6, 8, 10, 12, 16].map(|iterations| Self::near(&values, iterations))
        });
        let cost = |palette: &Self| {
            let printing = greedy_cost(&sample, palette.cells(), palette.len());
            palette.setup().count() as u64
                + printing * bytes.len() as u64 / sample.len().max(1) as u64
        };
        candidates.chain([Self::default()]).min_by_key(cost).unwrap_or_default()
    }

    fn near(values: &[u8], iterations: u8) -> Self {
        let factor = |value: &u8| value.saturating_add(iterations / 2) / iterations;
        Self { iterations, factors: values.iter().map(factor).collect() }
    }

    /// How many cells the palette has, with the counter.
    fn len(&self) -> u8 {
        self.factors.len() as u8 + 1
    }

    fn cells(&self) -> CellValues {
        let factor = |cell: usize| self.factors.get(cell.checked_sub(1)?);
        std::array::from_fn(|cell| factor(cell).map_or(0, |factor| factor * self.iterations))
    }

    /// `++++[>++>+++<<-]`, which ends on the counter.
    fn setup(&self) -> impl Iterator<Item = Command> {
        use Command::{Close, Decrement, Increment, Left, Open, Right};
        let add = |&factor: &u8| [Right].into_iter().chain(repeat_n(Increment, factor.into()));
        let body = self.factors.iter().flat_map(add).chain(repeat_n(Left, self.factors.len()));
        let commands = repeat_n(Increment, self.iterations.into()).chain([Open]).chain(body);
        commands.chain([Decrement, Close]).filter(|_| !self.factors.is_empty())
    }
}

/// The medians of up to `count` clusters of the bytes. The biggest cluster goes in the middle, so
/// that the head moves least.
fn typical_values(sample: &[u8], count: usize) -> Vec<u8> {
    let mut sorted = sample.to_vec();
    sorted.sort_unstable();
    let mut clusters: Vec<&[u8]> = sorted.chunk_by(PartialEq::eq).collect();
    let median = |cluster: &[u8]| cluster[cluster.len() / 2];
    while clusters.len() > count {
        // Joining two clusters costs about what the smaller must travel to reach the larger.
        let loss = |&at: &usize| {
            let (low, high) = (clusters[at], clusters[at + 1]);
            low.len().min(high.len()) * usize::from(median(high) - median(low))
        };
        let at = (0..clusters.len() - 1).min_by_key(loss).unwrap_or(0);
        let start: usize = clusters[..at].iter().map(|cluster| cluster.len()).sum();
        let length = clusters[at].len() + clusters.remove(at + 1).len();
        clusters[at] = &sorted[start..start + length];
    }
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
    let mut values = VecDeque::new();
    for (rank, cluster) in clusters.into_iter().enumerate() {
        values.insert(if rank % 2 == 0 { 0 } else { rank }, median(cluster));
    }
    values.into()
}

/// The beam search keeps this many candidates: ways of having printed the bytes so far.
const BEAM: usize = 6;
/// A candidate that costs this much more than the best is dropped.
const SLACK: u32 = 5;
/// The search commits to its best candidate after so many bytes, which bounds its memory.
const WINDOW: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Machine {
    cells: CellValues,
    head: u8,
}

impl Machine {
    /// How many commands make `cell` current and equal to `byte`.
    #[inline]
    fn cost(&self, cell: u8, byte: u8) -> u32 {
        let adjustment = self.cells[usize::from(cell)].abs_diff(byte);
        u32::from(self.head.abs_diff(cell)) + u32::from(adjustment)
    }

    #[inline]
    fn printing(mut self, cell: u8, byte: u8) -> Self {
        (self.cells[usize::from(cell)], self.head) = (byte, cell);
        self
    }
}

/// One way of printing one more byte. Steps sort by cost, and then by the other fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    cost: u32,
    /// The place in the beam of the candidate that the step continues.
    parent: u8,
    cell: u8,
}

/// What printing costs when each byte takes the cell that is cheapest at the time.
fn greedy_cost(bytes: &[u8], cells: CellValues, count: u8) -> u64 {
    let mut machine = Machine { cells, head: 0 };
    let print = |&byte: &u8| {
        let costs = (0..count).map(|cell| (machine.cost(cell, byte), cell));
        let (cost, cell) = costs.min().unwrap_or_default();
        machine = machine.printing(cell, byte);
        u64::from(cost)
    };
    bytes.iter().map(print).sum()
}

/// Chooses which of the first `count` cells prints each byte.
fn choices(bytes: &[u8], cells: CellValues, count: u8) -> impl Iterator<Item = u8> {
    let mut machine = Machine { cells, head: 0 };
    bytes.chunks(WINDOW).flat_map(move |window| beam_search(window, &mut machine, count))
}

fn beam_search(bytes: &[u8], machine: &mut Machine, count: u8) -> Vec<u8> {
    let (mut beam, mut next) = (vec![(*machine, 0)], Vec::new());
    let mut history = vec![[Step::default(); BEAM]; bytes.len()];
    let mut steps = Vec::new();
    for (&byte, taken) in bytes.iter().zip(&mut history) {
        let mut best = u32::MAX - SLACK;
        for (parent, (machine, so_far)) in (0..).zip(&beam) {
            for cell in 0..count {
                let cost = so_far + machine.cost(cell, byte);
                best = best.min(cost);
                steps.extend((cost <= best + SLACK).then_some(Step { cost, parent, cell }));
            }
        }
        steps.retain(|step| step.cost <= best + SLACK);
        steps.sort_unstable();
        for step in steps.drain(..) {
            let after = beam[usize::from(step.parent)].0.printing(step.cell, byte);
            if next.len() < BEAM && !next.iter().any(|(other, _)| *other == after) {
                taken[next.len()] = step;
                next.push((after, step.cost));
            }
        }
        beam.clear();
        beam.append(&mut next);
    }
    *machine = beam[0].0;
    let back = history.iter().rev().scan(0, |place, taken| {
        let step = taken[usize::from(*place)];
        *place = step.parent;
        Some(step.cell)
    });
    let mut cells: Vec<_> = back.collect();
    cells.reverse();
    cells
}
