//! One way through an iteration, and the summary of all the iterations that go that way.

use crate::optimiser::block::Block;
use crate::optimiser::closed_form::{Recurrence, until_zero};
use crate::optimiser::value::{Node, Operator, Value, Values};

/// With more conditions than this, computing a summary is likely to cost more than it saves.
pub(super) const MOST_CONDITIONS: usize = 4;

#[derive(Default)]
pub(super) struct Path {
    /// What the iteration does when it goes this way.
    pub(super) iteration: Block,
    conditions: Vec<Condition>,
}

#[derive(Clone, Copy)]
struct Condition {
    test: Value,
    is_zero: bool,
}

impl Path {
    /// The path on which only the test with index `zero` is zero. With `None`, no test is zero.
    pub(super) fn through(
        values: &mut Values,
        iteration: &Block,
        zero: Option<usize>,
    ) -> Option<Self> {
        let mut path = Self { iteration: iteration.clone(), conditions: Vec::new() };
        // A test can come up again, from inside a select that has been resolved.
        for _ in 0..2 * MOST_CONDITIONS {
            let Some(test) = path.next_test(values) else {
                let count = path.conditions.len();
                return (count <= MOST_CONDITIONS && zero.is_none_or(|zero| zero < count))
                    .then_some(path);
            };
            let seen = path.conditions.iter().position(|condition| condition.test == test);
            let is_zero = zero == Some(seen.unwrap_or(path.conditions.len()));
            if seen.is_none() {
                path.conditions.push(Condition { test, is_zero });
            }
            path.iteration = path.iteration.rewrite(values, |values, value| {
                values.rewrite(value, &|_, node| match *node {
                    Node::Binary(Operator::Select, value, tested) if tested == test => {
                        Some(if is_zero { Value::ZERO } else { value })
                    }
                    _ => None,
                })
            })?;
        }
        None
    }

    /// Adds a condition on a cell's present value. Fails on a contradiction or too many conditions.
    pub(super) fn assume(&mut self, values: &mut Values, cell: i32, is_zero: bool) -> Option<()> {
        let test = self.iteration.result(values, cell);
        let earlier = self.conditions.iter().find(|it| it.test == test).map(|it| it.is_zero);
        match test.as_constant().map(|constant| constant == 0).or(earlier) {
            Some(known) => (known == is_zero).then_some(()),
            None => {
                self.conditions.push(Condition { test, is_zero });
                (self.conditions.len() <= MOST_CONDITIONS).then_some(())
            }
        }
    }

    pub(super) fn nonzero_tests(&self) -> usize {
        self.conditions.iter().filter(|condition| !condition.is_zero).count()
    }

    fn next_test(&self, values: &Values) -> Option<Value> {
        self.iteration.values().find_map(|value| {
            values.find(value.node, &mut |node| match *node {
                Node::Binary(Operator::Select, _, test) => Some(test),
                _ => None,
            })
        })
    }

    /// The effect of all the iterations that go this way from now on, which may be none.
    pub(super) fn summary(mut self, values: &mut Values, counter: i32) -> Option<Block> {
        let recurrence = Recurrence::of(values, &self.iteration);
        let count = values.cell(counter);
        // A counter that each iteration recomputes must be tested now and after each iteration.
        let is_recomputed = recurrence.slope(values, count).is_none();
        let test = if is_recomputed { self.iteration.get(counter)? } else { count };
        self.conditions.push(Condition { test, is_zero: false });

        let (mut iterations, mut fixed) = (None, Vec::new());
        for condition in self.conditions {
            let slope = recurrence.slope(values, condition.test)?;
            if slope == Value::ZERO {
                fixed.push(condition);
            } else {
                let bound =
                    until_zero(values, condition.test, slope).filter(|_| !condition.is_zero)?;
                iterations =
                    Some(values.combine(Operator::Min, iterations.unwrap_or(bound), bound));
            }
        }
        fixed.extend(is_recomputed.then_some(Condition { test: count, is_zero: false }));
        let iterations =
            fixed.iter().fold(iterations?, |iterations, &Condition { test, is_zero }| {
                if is_zero {
                    values.select_zero(iterations, test)
                } else {
                    values.select(iterations, test)
                }
            });
        if iterations == Value::ZERO {
            return None;
        }
        recurrence.repeat(values, iterations)?.unless_zero(values, iterations)
    }
}
