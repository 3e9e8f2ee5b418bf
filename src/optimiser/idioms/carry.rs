//! Counting up to a bound, as in `[->+<[->+<[->+<[…]]]]`, which is how BF carries a digit.

use super::{repeat, up_to_bracket};
use crate::ir::{CellRange, Effect};
use crate::optimiser::block::Block;
use crate::optimiser::inst::{Inst, Kind};
use crate::optimiser::value::{Operator, Values};

/// The number of levels, rounded up to a whole cycle, must fit in a cell of any width.
const MOST_LEVELS: usize = u8::MAX as usize - LONGEST_PERIOD;

/// The most levels after which the steps may repeat.
const LONGEST_PERIOD: usize = 4;

/// Nested loops that each take a step towards zero, and then hold only the next loop. The steps are
/// all the same, or repeat in a short cycle, as the two steps of halving do.
///
/// None of the loops repeats, as the next loop leaves the cell zero. So a step is taken for each
/// level or until the cell is zero, and then the innermost loop can run as if it stood alone.
pub(super) struct CarryChain {
    cycle: Vec<Effect>,
    pub(super) levels: u32,
    /// How many instructions come before the innermost loop.
    pub(super) length: usize,
}

impl CarryChain {
    pub(super) fn at(insts: &[Inst]) -> Option<Self> {
        let (mut cycle, mut after_cycle) = (Vec::<Effect>::new(), insts);
        while cycle.len() < LONGEST_PERIOD {
            let (step, inner) = level(after_cycle)?;
            after_cycle = inner;
            cycle.push(step);
            (cycle[0].amount(0) == cycle[cycle.len() - 1].amount(0)).then_some(())?;

            let (mut levels, mut rest) = (cycle.len(), after_cycle);
            while levels < MOST_LEVELS
                && let Some((step, inner)) = level(rest)
                && step == cycle[levels % cycle.len()]
            {
                (levels, rest) = (levels + 1, inner);
            }
            if levels >= 2 * cycle.len() {
                let (levels, length) = (levels as u32, insts.len() - rest.len());
                return Some(Self { cycle, levels, length });
            }
        }
        None
    }

    /// Every cell that the steps visit.
    pub(super) fn reach(&self) -> CellRange {
        self.cycle.iter().fold(CellRange::at(0), |reach, step| reach.hull(step.reach))
    }

    pub(super) fn effect(&self, values: &mut Values) -> Block {
        let counter = values.cell(0);
        let to_zero = values.scale(counter, -self.cycle[0].amount(0) as u32);
        let taken = values.combine(Operator::Min, to_zero, values.constant(self.levels));
        let (period, mut block) = (self.cycle.len() as u32, Block::default());
        // The first step is taken whenever no other is, which saves a division.
        let mut first = taken;
        for (step, phase) in self.cycle.iter().zip(0..).skip(1) {
            let rounded = values.offset(taken, period - 1 - phase);
            let times = values.combine(Operator::Quotient, rounded, values.constant(period));
            repeat(step, times, values, &mut block);
            first = values.subtract(first, times);
        }
        repeat(&self.cycle[0], first, values, &mut block);
        block
    }
}

/// The step of the loop that `insts` starts with, and the instructions from the next loop on.
fn level(insts: &[Inst]) -> Option<(Effect, &[Inst])> {
    let (outer, mut rest) = (&insts[0], insts);
    let step = up_to_bracket(&mut rest, 0, true)?;
    let is_stationary = matches!(outer.kind, Kind::Open(opened, _) if opened.is_stationary());
    let holds_only_it = rest[0].commands.end + 1 == outer.commands.end;
    let counts = step.end == 0 && step.amount(0).abs() == 1;
    (is_stationary && holds_only_it && counts).then_some((step, rest))
}
