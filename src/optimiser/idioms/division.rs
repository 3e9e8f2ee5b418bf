//! Division with remainder, as in `[->-[>+>>]>[+[-<+>]>+>>]<<<<<]`.

use super::{repeat, up_to_bracket};
use crate::ir::{CellRange, Effect};
use crate::optimiser::block::Block;
use crate::optimiser::inst::Inst;
use crate::optimiser::value::{Operator, Value, Values};

/// A loop of the form `[ prefix [ nonzero_arm ] across [ top_up [ refill ] zero_arm ] back ]`.
///
/// Each iteration counts the dividend and the divisor down, and the remainder up. When the divisor
/// runs out, the remainder refills the divisor. The inner loops are the arms of an `if`: each arm
/// leaves by moving to a cell that is zero, and the two ways meet again.
pub(super) struct Division {
    prefix: Effect,
    nonzero_arm: Effect,
    zero_arm: Effect,
    divisor: i32,
    remainder: i32,
    /// The zero cell on which each arm ends.
    exits: [i32; 2],
    /// Every cell that the loop visits.
    pub(super) reach: CellRange,
}

impl Division {
    pub(super) fn at(mut rest: &[Inst]) -> Option<Self> {
        let mut reach = CellRange::at(0);
        let mut read = |start: i32, opens: bool| {
            let effect = up_to_bracket(&mut rest, start, opens)?;
            reach = reach.hull(effect.reach);
            Some(effect)
        };
        let prefix = read(0, true)?;
        let divisor = prefix.end;
        let nonzero_arm = read(divisor, false)?;
        let across = read(divisor, true)?;
        let remainder = across.end;
        let top_up = read(remainder, true)?;
        let refill = read(remainder, false)?;
        let zero_arm = read(remainder, false)?;
        let back = read(zero_arm.end, false)?;
        // If the first arm ran, the moves after it start from its exit and not from the divisor.
        let reach = reach.hull(across.reach.shifted(nonzero_arm.end - divisor));

        let exits = [nonzero_arm.end, zero_arm.end];
        let cells = [0, divisor, remainder, exits[0], exits[1]];
        let amounts = |effect: &Effect| cells.map(|cell| effect.amount(cell));
        let (early, initial) = (prefix.amount(remainder), zero_arm.amount(remainder));
        let paths_meet = nonzero_arm.end + remainder - divisor == zero_arm.end
            && [top_up.end, refill.end, back.end] == [remainder, remainder, 0]
            && (1..cells.len()).all(|index| !cells[..index].contains(&cells[index]));
        let divides = matches!((early, initial), (0 | 1, 0) | (0, 1))
            && amounts(&prefix) == [-1, -1, early, 0, 0]
            && amounts(&nonzero_arm) == [0, 0, 1 - early, 0, 0]
            && top_up.amount(remainder) == 1 - early - initial
            && amounts(&refill) == [0, 1, -1, 0, 0]
            && amounts(&zero_arm) == [0, 0, initial, 0, 0];
        let does_no_more = across.additions.is_empty()
            && back.additions.is_empty()
            && top_up.additions.iter().all(|&(cell, _)| cell == remainder)
            && refill.additions.len() == 2;
        let division = Self { prefix, nonzero_arm, zero_arm, divisor, remainder, exits, reach };
        (paths_meet && divides && does_no_more).then_some(division)
    }

    /// Does all the iterations if the cells are as the idiom expects, and otherwise none.
    pub(super) fn effect(&self, values: &mut Values) -> Block {
        let divisor = values.cell(self.divisor);
        let iterations = self.iterations(values, divisor);
        let quotient = values.combine(Operator::Quotient, iterations, divisor);
        let nonzero_iterations = values.subtract(iterations, quotient);
        let mut block = Block::default();
        repeat(&self.prefix, iterations, values, &mut block);
        repeat(&self.nonzero_arm, nonzero_iterations, values, &mut block);
        repeat(&self.zero_arm, quotient, values, &mut block);

        let whole = values.combine(Operator::Product, quotient, divisor);
        let left_over = values.subtract(iterations, whole);
        for (cell, sign) in [(self.divisor, u32::MAX), (self.remainder, 1)] {
            block.remove(cell);
            block.add_scaled(values, cell, left_over, sign);
        }
        block
    }

    /// The dividend, if the exits are zero, the remainder has its initial value and the divisor is
    /// over 1.
    fn iterations(&self, values: &mut Values, divisor: Value) -> Value {
        let dividend = values.cell(0);
        let half = values.combine(Operator::Quotient, divisor, values.constant(2));
        let mut iterations = values.select(dividend, half);
        let initial = self.zero_arm.amount(self.remainder);
        for (cell, expected) in [(self.exits[0], 0), (self.exits[1], 0), (self.remainder, initial)]
        {
            let cell = values.cell(cell);
            let excess = values.offset(cell, -expected as u32);
            iterations = values.select_zero(iterations, excess);
        }
        iterations
    }
}
