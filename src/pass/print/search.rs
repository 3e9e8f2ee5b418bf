//! Chooses the cell that prints each byte.

use super::Cells;

/// How many ways of having printed the bytes so far are kept.
const BEAM: usize = 6;
/// A way that costs this much more than the best is dropped.
const SLACK: u32 = 5;
/// The search commits to its best way this often, which bounds its memory.
const WINDOW: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Machine {
    cells: Cells,
    head: u8,
}

impl Machine {
    /// The commands that it takes to make `cell` current and equal to `byte`.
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

/// One way of printing one more byte. The order of the fields is the order of merit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    cost: u32,
    /// The place in the beam of the way that it continues.
    parent: u8,
    cell: u8,
}

/// What printing costs when each byte takes the cell that is cheapest at the time.
pub(super) fn greedy_cost(bytes: &[u8], cells: Cells, count: u8) -> usize {
    let mut machine = Machine { cells, head: 0 };
    let print = |&byte: &u8| {
        let costs = (0..count).map(|cell| (machine.cost(cell, byte), cell));
        let (cost, cell) = costs.min().unwrap_or_default();
        machine = machine.printing(cell, byte);
        cost as usize
    };
    bytes.iter().map(print).sum()
}

/// For each byte, one of the first `count` cells.
pub(super) fn choices(bytes: &[u8], cells: Cells, count: u8) -> impl Iterator<Item = u8> {
    let mut machine = Machine { cells, head: 0 };
    bytes.chunks(WINDOW).flat_map(move |window| best_way(window, &mut machine, count))
}

fn best_way(bytes: &[u8], machine: &mut Machine, count: u8) -> Vec<u8> {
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
