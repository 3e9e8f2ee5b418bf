//! Closed forms: the total effect of a loop whose body is one block.

use super::algebra::inverse;
use super::block::{Block, Store};
use super::cost::{Cost, Factors};
use super::value::{Operator, Value, Values};

/// How many iterations may be peeled off the start, for the temporary cells to reach their final
/// values.
const MOST_PEELED: u32 = 3;

/// The effect of repeating `iteration` until `counter` is zero, given that it is not zero at first.
/// Returns `None` for a loop that might not end.
pub(super) fn solve(values: &mut Values, iteration: &Block, counter: i32) -> Option<Block> {
    solve_by_peeling(values, iteration, counter, MOST_PEELED)
}

fn solve_by_peeling(
    values: &mut Values,
    iteration: &Block,
    counter: i32,
    peels: u32,
) -> Option<Block> {
    if iteration.get(counter)? == Value::ZERO {
        return Some(iteration.clone());
    }
    let count = values.cell(counter);
    let recurrence = Recurrence::of(values, iteration);
    let iterations =
        recurrence.slope(values, count).and_then(|step| until_zero(values, count, step));
    if let Some(effect) = iterations.and_then(|iterations| recurrence.repeat(values, iterations)) {
        return Some(effect);
    }
    let later = after_first(values, iteration).filter(|later| peels > 0 && later != iteration)?;
    let rest = solve_by_peeling(values, &later, counter, peels - 1)?.unless_zero(values, count)?;
    iteration.then(values, &rest)
}

/// The iteration as it behaves from the second time on. By then, each cell that the iteration
/// always sets to the same value holds that value.
pub(super) fn after_first(values: &mut Values, iteration: &Block) -> Option<Block> {
    let mut settled = iteration.clone();
    settled.retain(|store| !values.reads_any(store.value, |cell| iteration.writes(cell)));
    let mut rest = iteration.clone();
    rest.retain(|&store| {
        !settled.writes(store.cell) && !changes_only_once(values, iteration, store)
    });
    rest.rewrite(values, |values, value| values.substitute(value, |cell| settled.get(cell)))
}

/// Whether doing the store again changes nothing, as when it clears a cell on a fixed condition.
fn changes_only_once(values: &mut Values, iteration: &Block, Store { cell, value }: Store) -> bool {
    !values.reads_any(value, |read| read != cell && iteration.writes(read))
        && values.substitute(value, |read| (read == cell).then_some(value)) == value
}

/// How often `step` must be added to `start` to make it zero. An even step may never get there.
pub(super) fn until_zero(values: &mut Values, start: Value, step: Value) -> Option<Value> {
    Some(values.scale(start, inverse(step.as_constant()?)?.wrapping_neg()))
}

/// A loop body split into induction variables, which change by a fixed step, and the other cells.
pub(super) struct Recurrence<'a> {
    iteration: &'a Block,
    /// The stores of the iteration that add the same amount every time.
    induction_variables: Block,
}

impl<'a> Recurrence<'a> {
    pub(super) fn of(values: &mut Values, iteration: &'a Block) -> Self {
        let mut induction_variables = iteration.clone();
        induction_variables.cost = None;
        induction_variables.retain(|&store| {
            let step = change(values, store);
            !values.reads_any(step, |cell| iteration.writes(cell))
        });
        Self { iteration, induction_variables }
    }

    /// How much `value` grows in each iteration, if that is always the same.
    pub(super) fn slope(&self, values: &mut Values, value: Value) -> Option<Value> {
        if !self.is_predictable(values, value) {
            return None;
        }
        let next = values.substitute(value, |cell| self.induction_variables.get(cell));
        let slope = values.subtract(next, value);
        (!values.reads_any(slope, |cell| self.iteration.writes(cell))).then_some(slope)
    }

    /// The effect of so many `iterations`, which must be at least one.
    pub(super) fn repeat(&self, values: &mut Values, iterations: Value) -> Option<Block> {
        let store = |values: &mut Values, store| {
            let first = change(values, store);
            match self.slope(values, first) {
                Some(slope) => {
                    let total = series(values, first, slope, iterations);
                    let before = values.cell(store.cell);
                    Some(values.add(before, total))
                }
                None => self.in_last_iteration(values, store.value, iterations),
            }
        };
        self.iteration.try_map(values, store, |values, cost| self.total(values, cost, iterations))
    }

    /// The cost of so many `iterations`. In each term, one factor may count up or down by one.
    fn total(&self, values: &mut Values, cost: &Cost, iterations: Value) -> Option<Cost> {
        cost.flat_map(|factors| {
            let (mut fixed, mut varying) = (Factors::new(), None);
            for &factor in factors {
                match self.slope(values, factor)?.as_constant()? {
                    0 => fixed.push(factor),
                    slope if varying.is_none() => varying = Some((factor, slope)),
                    _ => return None,
                }
            }
            let products = match varying {
                None => vec![[iterations, values.constant(1)]],
                Some((first, 1)) => {
                    let past_last = values.add(first, iterations);
                    countdown(values, values.offset(past_last, u32::MAX), iterations)
                }
                Some((first, slope)) if slope == values.wrap(u32::MAX) => {
                    countdown(values, first, iterations)
                }
                Some(_) => return None,
            };
            Some(products.into_iter().map(move |pair| fixed.iter().copied().chain(pair).collect()))
        })
    }

    fn in_last_iteration(
        &self,
        values: &mut Values,
        value: Value,
        iterations: Value,
    ) -> Option<Value> {
        if !self.is_predictable(values, value) {
            return None;
        }
        let earlier = values.offset(iterations, u32::MAX);
        let advance = |values: &mut Values, store: Store| {
            let (before, step) = (values.cell(store.cell), change(values, store));
            let total = values.combine(Operator::Product, step, earlier);
            Some(values.add(before, total))
        };
        let before_last = self.induction_variables.try_map(values, advance, |_, _| None)?;
        Some(values.substitute(value, |cell| before_last.get(cell)))
    }

    fn is_predictable(&self, values: &Values, value: Value) -> bool {
        !values.reads_any(value, |cell| {
            self.iteration.writes(cell) && !self.induction_variables.writes(cell)
        })
    }
}

fn change(values: &mut Values, Store { cell, value }: Store) -> Value {
    let before = values.cell(cell);
    values.subtract(value, before)
}

/// `first + (first + slope) + (first + 2 × slope) + …`, with `count` terms.
fn series(values: &mut Values, first: Value, slope: Value, count: Value) -> Value {
    let level = values.combine(Operator::Product, first, count);
    if slope == Value::ZERO {
        return level;
    }
    // n(n − 1)/2 would lose its top bit before the division. With h = ⌊n/2⌋ it is h(2(n − h) − 1).
    let half = values.combine(Operator::Quotient, count, values.constant(2));
    let other_half = values.subtract(count, half);
    let odd = values.add_scaled(values.constant(u32::MAX), other_half, 2);
    let triangle = values.combine(Operator::Product, half, odd);
    let rise = values.combine(Operator::Product, triangle, slope);
    values.add(level, rise)
}

/// `top + (top − 1) + …` with `count` terms, as a sum of products. Each term wraps as a cell does,
/// but the total does not.
fn countdown(values: &mut Values, top: Value, count: Value) -> Vec<[Value; 2]> {
    let before_zero = values.combine(Operator::Min, count, top);
    let rest = values.subtract(count, before_zero);
    let zeros = values.select(values.constant(1), rest);
    let after_zero = values.subtract(rest, zeros);
    let mut products = Vec::new();
    for (top, count) in [(top, before_zero), (values.constant(u32::MAX), after_zero)] {
        // The sum is n(top − n) + n(n + 1)/2. With h = ⌊n/2⌋, the second part is (n − h)(2h + 1).
        let half = values.combine(Operator::Quotient, count, values.constant(2));
        let odd = values.add_scaled(values.constant(1), half, 2);
        products
            .extend([[count, values.subtract(top, count)], [values.subtract(count, half), odd]]);
    }
    products
}
