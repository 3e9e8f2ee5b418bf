//! Clearing, moving and multiplying, as in `[-]` and `[->+++<]`.
//!
//! The algebra would find the same closed form. But most loops are of this kind, and this is
//! quicker.

use super::up_to_bracket;
use crate::engine::optimiser::algebra::inverse;
use crate::engine::optimiser::ir::Statement;
use crate::engine::optimiser::run_length::Run;
use crate::ir::Effect;

/// A loop that only adds, comes back to its counter, and changes that by an odd step.
pub(in crate::engine::optimiser) struct Multiply {
    iteration: Effect,
    /// The number of iterations is the counter times this.
    pub(in crate::engine::optimiser) trip_factor: u32,
}

impl Multiply {
    pub(in crate::engine::optimiser) fn at(runs: &[Run], open: usize) -> Option<Self> {
        let (iteration, Run::Close(_)) = up_to_bracket(runs, &mut (open + 1), 0)? else {
            return None;
        };
        let trip_factor = inverse(iteration.amount(0) as u32)?.wrapping_neg();
        (iteration.end == 0).then_some(Self { iteration, trip_factor })
    }

    pub(in crate::engine::optimiser) fn effect(
        &self,
        head: i32,
    ) -> impl Iterator<Item = Statement> {
        let targets = self.iteration.additions.iter().filter(|&&(cell, _)| cell != 0);
        let products = targets.map(move |&(cell, amount)| Statement::AddScaled {
            cell: head + cell,
            from: head,
            factor: (amount as u32).wrapping_mul(self.trip_factor),
        });
        products.chain([Statement::Clear { cell: head }])
    }
}
