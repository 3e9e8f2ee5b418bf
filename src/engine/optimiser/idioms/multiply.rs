//! Clearing, moving and multiplying, as in `[-]` and `[->+++<]`.
//!
//! The algebra would find the same closed form. But most loops are of this kind, and this is quicker.

use super::up_to_bracket;
use crate::engine::optimiser::algebra::inverse;
use crate::engine::optimiser::fold::Token;
use crate::engine::optimiser::ir::Statement;
use crate::ir::Effect;

/// A loop that only adds, comes back to its counter, and changes that by an odd step.
pub(in crate::engine::optimiser) struct Multiply {
    round: Effect,
    /// The number of rounds is the counter times this.
    pub(in crate::engine::optimiser) rounds_for_one: u32,
}

impl Multiply {
    pub(in crate::engine::optimiser) fn at(tokens: &[Token], open: usize) -> Option<Self> {
        let (round, Token::Close(_)) = up_to_bracket(tokens, &mut (open + 1), 0)? else {
            return None;
        };
        let rounds_for_one = inverse(round.amount(0) as u32)?.wrapping_neg();
        (round.end == 0).then_some(Self { round, rounds_for_one })
    }

    pub(in crate::engine::optimiser) fn effect(
        &self,
        head: i32,
    ) -> impl Iterator<Item = Statement> {
        let targets = self.round.additions.iter().filter(|&&(cell, _)| cell != 0);
        let products = targets.map(move |&(cell, amount)| Statement::AddScaled {
            cell: head + cell,
            from: head,
            factor: (amount as u32).wrapping_mul(self.rounds_for_one),
        });
        products.chain([Statement::Clear { cell: head }])
    }
}
