//! Lets a loop skip the rounds in which all its conditions come out the same.
//!
//! BF compares and divides by counting cells down together until one runs out. Such a loop has no
//! closed form, but it has one for as long as no condition changes, and when that will be can be
//! worked out. So each ordinary round is followed by a leap over all the rounds up to that one.

use super::block::Block;
use super::closed_form::{Progression, after_first, until_zero};
use super::ir::{Ir, Statement};
use super::value::{Node, Value, Values};
use crate::engine::code::Operator;

/// With more conditions than this, working out a leap is likely to cost more than it saves.
const MOST_CONDITIONS: usize = 4;

pub(super) fn run(ir: &mut Ir) {
    let mut insertions = Vec::new();
    for (index, statements) in ir.statements.array_windows().enumerate() {
        if let [Statement::Open(opened, _), Statement::Assign(round), Statement::Close(_)] =
            statements
            && !opened.at_most_once
        {
            let leaps = leaps(&mut ir.values, round, opened.cell);
            insertions.extend(leaps.into_iter().map(|leap| (index + 2, Statement::Assign(leap))));
        }
    }
    ir.insert(insertions);
}

/// A leap for when no test is zero, and one for each test that stays zero once it gets there.
fn leaps(values: &mut Values, round: &Block, counter: i32) -> Vec<Block> {
    let Some(later) = after_first(values, round) else { return Vec::new() };
    let zero_tests = [None].into_iter().chain((0..MOST_CONDITIONS).map(Some));
    zero_tests
        .filter_map(|zero| Path::through(values, &later, zero)?.leap(values, counter))
        .collect()
}

/// One way through a round.
struct Path {
    /// What the round does when it goes this way.
    round: Block,
    conditions: Vec<Condition>,
}

#[derive(Clone, Copy)]
struct Condition {
    test: Value,
    is_zero: bool,
}

impl Path {
    /// The way on which the test with the number `zero` is zero, and no other.
    fn through(values: &mut Values, round: &Block, zero: Option<usize>) -> Option<Self> {
        let mut path = Self { round: round.clone(), conditions: Vec::new() };
        // A test can come up again, from behind a gate that has been opened.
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
            path.round = path.round.try_map(values, |values, store| {
                Some(values.rewrite(store.value, &|_, node| match *node {
                    Node::Binary(Operator::Gate, value, gate) if gate == test => {
                        Some(if is_zero { Value::ZERO } else { value })
                    }
                    _ => None,
                }))
            })?;
        }
        None
    }

    fn next_test(&self, values: &Values) -> Option<Value> {
        self.round.stores().iter().find_map(|store| {
            values.find(store.value.node, &mut |node| match *node {
                Node::Binary(Operator::Gate, _, test) => Some(test),
                _ => None,
            })
        })
    }

    /// The effect of all the rounds that go this way from now on, which may be none.
    fn leap(mut self, values: &mut Values, counter: i32) -> Option<Block> {
        let progression = Progression::of(values, &self.round);
        let count = values.cell(counter);
        // A counter that each round works out afresh must be tested now and after each round.
        let is_afresh = progression.slope(values, count).is_none();
        let test = if is_afresh { self.round.get(counter)? } else { count };
        self.conditions.push(Condition { test, is_zero: false });

        let (mut rounds, mut fixed) = (None, Vec::new());
        for condition in self.conditions {
            let slope = progression.slope(values, condition.test)?;
            if slope == Value::ZERO {
                fixed.push(condition);
            } else {
                let bound =
                    until_zero(values, condition.test, slope).filter(|_| !condition.is_zero)?;
                rounds = Some(values.combine(Operator::Min, rounds.unwrap_or(bound), bound));
            }
        }
        fixed.extend(is_afresh.then_some(Condition { test: count, is_zero: false }));
        let rounds = fixed.iter().fold(rounds?, |rounds, &Condition { test, is_zero }| {
            if is_zero { values.gate_on_zero(rounds, test) } else { values.gate(rounds, test) }
        });
        if rounds == Value::ZERO {
            return None;
        }
        progression.repeat(values, rounds)?.unless_zero(values, rounds)
    }
}
