//! Counting up to a bound, as in `[->+<[->+<[->+<[…]]]]`, which is how BF carries a digit.

use super::{repeat, up_to_bracket};
use crate::ir::Effect;
use crate::optimiser::block::Block;
use crate::optimiser::inst::{Inst, Kind};
use crate::optimiser::value::{Operator, Values};

/// The number of levels must fit in a cell of any width.
const MOST_LEVELS: u32 = u8::MAX as u32;

/// Nested loops that each take the same step towards zero, and then hold only the next loop.
///
/// None of them repeats, as the next leaves the cell zero. So the step is taken once for each level
/// or until the cell is zero, and then the innermost loop can run as if it stood alone.
pub(super) struct CarryChain {
    pub(super) step: Effect,
    pub(super) levels: u32,
    /// How many instructions come before the innermost loop.
    pub(super) length: usize,
}

impl CarryChain {
    /// The chain that `insts` starts with, if there is one.
    pub(super) fn at(insts: &[Inst]) -> Option<Self> {
        let (step, mut rest) = level(insts)?;
        let mut levels = 1;
        while levels < MOST_LEVELS
            && let Some((_, inner)) = level(rest).filter(|(same, _)| *same == step)
        {
            (levels, rest) = (levels + 1, inner);
        }
        (levels > 1).then_some(Self { step, levels, length: insts.len() - rest.len() })
    }

    pub(super) fn effect(&self, values: &mut Values) -> Block {
        let counter = values.cell(0);
        let to_zero = values.scale(counter, -self.step.amount(0) as u32);
        let taken = values.combine(Operator::Min, to_zero, values.constant(self.levels));
        let mut block = Block::default();
        repeat(&self.step, taken, values, &mut block);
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
