//! Loop acceleration: skips the iterations in which all the conditions in a loop come out the same.
//!
//! BF compares and divides by counting cells down together until one runs out. Such a loop has no
//! closed form, but it has one for as long as no condition changes, and when that will be can be
//! worked out. So each ordinary iteration is followed by a *summary*: one block that does all the
//! iterations up to then.

use super::block::Block;
use super::closed_form::{Recurrence, after_first, until_zero};
use super::inst::{Ir, Kind};
use super::value::{Node, Operator, Value, Values};

/// With more conditions than this, computing a summary is likely to cost more than it saves.
const MOST_CONDITIONS: usize = 4;

pub(super) fn run(ir: &mut Ir) {
    let mut insertions = Vec::new();
    for (index, [open, body, close]) in ir.insts.array_windows().enumerate() {
        if let (Kind::Open(opened, _), Kind::Assign(iteration), Kind::Close(_)) =
            (&open.kind, &body.kind, &close.kind)
            && !opened.at_most_once
            && ir.may_skip_iterations(open.commands)
        {
            let summaries = summaries(&mut ir.values, iteration, opened.cell).into_iter();
            insertions
                .extend(summaries.map(|it| (index + 2, Kind::Assign(it.into()).at(open.commands))));
        }
    }
    ir.insert(insertions);
}

/// A summary for when no test is zero, and one for each test that stays zero once it gets there.
fn summaries(values: &mut Values, iteration: &Block, counter: i32) -> Vec<Block> {
    let Some(later) = after_first(values, iteration) else { return Vec::new() };
    let zero_tests = [None].into_iter().chain((0..MOST_CONDITIONS).map(Some));
    zero_tests
        .filter_map(|zero| Path::through(values, &later, zero)?.summary(values, counter))
        .collect()
}

/// One way through an iteration.
struct Path {
    /// What the iteration does when it goes this way.
    iteration: Block,
    conditions: Vec<Condition>,
}

#[derive(Clone, Copy)]
struct Condition {
    test: Value,
    is_zero: bool,
}

impl Path {
    /// The path on which only the test with index `zero` is zero. With `None`, no test is zero.
    fn through(values: &mut Values, iteration: &Block, zero: Option<usize>) -> Option<Self> {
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

    fn next_test(&self, values: &Values) -> Option<Value> {
        self.iteration.values().find_map(|value| {
            values.find(value.node, &mut |node| match *node {
                Node::Binary(Operator::Select, _, test) => Some(test),
                _ => None,
            })
        })
    }

    /// The effect of all the iterations that go this way from now on, which may be none.
    fn summary(mut self, values: &mut Values, counter: i32) -> Option<Block> {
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
