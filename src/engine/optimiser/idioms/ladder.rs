//! Counting up to a bound, as in `[->+<[->+<[->+<[…]]]]`, which is how BF carries a digit.

use super::{repeat, up_to_bracket};
use crate::engine::code::Operator;
use crate::engine::optimiser::block::Block;
use crate::engine::optimiser::fold::{Folded, Token};
use crate::engine::optimiser::value::Values;
use crate::ir::Effect;

/// The number of rungs must fit in a cell of any width.
const MOST_RUNGS: u32 = u8::MAX as u32;

/// Nested loops that each take the same step towards zero, and then hold only the next loop.
///
/// None of them repeats, as the next leaves the cell zero. So the step is taken once for each rung
/// or until the cell is zero, and then the innermost loop can run as if it stood alone.
pub(in crate::engine::optimiser) struct Ladder {
    step: Effect,
    pub(in crate::engine::optimiser) rungs: u32,
    /// The index of the innermost loop's `[`.
    pub(in crate::engine::optimiser) next_token: usize,
}

impl Ladder {
    pub(in crate::engine::optimiser) fn at(folded: &Folded, open: usize) -> Option<Self> {
        let (step, next_token) = rung(folded, open)?;
        let mut ladder = Self { step, rungs: 1, next_token };
        while ladder.rungs < MOST_RUNGS
            && let Some((step, next_token)) = rung(folded, ladder.next_token)
            && step == ladder.step
        {
            ladder.rungs += 1;
            ladder.next_token = next_token;
        }
        (ladder.rungs > 1).then_some(ladder)
    }

    pub(in crate::engine::optimiser) fn effect(&self, values: &mut Values, head: i32) -> Block {
        let counter = values.cell(head);
        let to_zero = values.scale(counter, -self.step.amount(0) as u32);
        let climbed = values.combine(Operator::Min, to_zero, values.constant(self.rungs));
        let mut block = Block::default();
        repeat(&self.step, climbed, head, values, &mut block);
        block
    }
}

/// The step of the loop that starts at token `open`, and the index of the next loop's `[`.
fn rung(folded: &Folded, open: usize) -> Option<(Effect, usize)> {
    let Token::Open(outer) = folded.tokens[open] else { return None };
    let outer = &folded.shapes[outer as usize];
    if !folded.ends_with_loop(outer) {
        return None;
    }
    let mut index = open + 1;
    let (step, Token::Open(inner)) = up_to_bracket(&folded.tokens, &mut index, 0)? else {
        return None;
    };
    let holds_only_it = folded.shapes[inner as usize].last_token + 1 == outer.last_token;
    (holds_only_it && step.end == 0 && step.amount(0).abs() == 1).then_some((step, index - 1))
}
