//! Counting up to a bound, as in `[->+<[->+<[->+<[…]]]]`, which is how BF carries a digit.

use super::{repeat, up_to_bracket};
use crate::engine::bytecode::Operator;
use crate::engine::optimiser::block::Block;
use crate::engine::optimiser::run_length::{Encoded, Run};
use crate::engine::optimiser::value::Values;
use crate::ir::Effect;

/// The number of levels must fit in a cell of any width.
const MOST_LEVELS: u32 = u8::MAX as u32;

/// Nested loops that each take the same step towards zero, and then hold only the next loop.
///
/// None of them repeats, as the next leaves the cell zero. So the step is taken once for each level
/// or until the cell is zero, and then the innermost loop can run as if it stood alone.
pub(in crate::engine::optimiser) struct CarryChain {
    step: Effect,
    pub(in crate::engine::optimiser) levels: u32,
    /// The index of the innermost loop's `[`.
    pub(in crate::engine::optimiser) next_run: usize,
}

impl CarryChain {
    pub(in crate::engine::optimiser) fn at(encoded: &Encoded, open: usize) -> Option<Self> {
        let (step, next_run) = level(encoded, open)?;
        let mut chain = Self { step, levels: 1, next_run };
        while chain.levels < MOST_LEVELS
            && let Some((step, next_run)) = level(encoded, chain.next_run)
            && step == chain.step
        {
            chain.levels += 1;
            chain.next_run = next_run;
        }
        (chain.levels > 1).then_some(chain)
    }

    pub(in crate::engine::optimiser) fn effect(&self, values: &mut Values, head: i32) -> Block {
        let counter = values.cell(head);
        let to_zero = values.scale(counter, -self.step.amount(0) as u32);
        let taken = values.combine(Operator::Min, to_zero, values.constant(self.levels));
        let mut block = Block::default();
        repeat(&self.step, taken, head, values, &mut block);
        block
    }
}

/// The step of the loop that starts at run `open`, and the index of the next loop's `[`.
fn level(encoded: &Encoded, open: usize) -> Option<(Effect, usize)> {
    let Run::Open(outer) = encoded.runs[open] else { return None };
    let outer = &encoded.loops[outer as usize];
    if !encoded.ends_with_loop(outer) {
        return None;
    }
    let mut index = open + 1;
    let (step, Run::Open(inner)) = up_to_bracket(&encoded.runs, &mut index, 0)? else {
        return None;
    };
    let holds_only_it = encoded.loops[inner as usize].last_run + 1 == outer.last_run;
    (holds_only_it && step.end == 0 && step.amount(0).abs() == 1).then_some((step, index - 1))
}
