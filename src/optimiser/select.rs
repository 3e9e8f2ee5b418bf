//! The algebra of conditions.
//!
//! `select(value, test)` is `value` if `test` is not zero, and otherwise zero. Every condition is a
//! select: "`a` if the test is not zero, or else `b`" is `b + select(a − b, test)`. Being sums, the
//! two arms of an `if` cancel where they agree, and a loop that adds something on a fixed condition
//! is still a loop that adds.

use super::algebra::inverse;
use super::value::{Node, NodeId, Operator, Term, Value, Values};

impl Values {
    /// `value`, or zero if `test` is zero.
    pub(super) fn select(&mut self, value: Value, test: Value) -> Value {
        match test.as_constant() {
            _ if value == Value::ZERO => return value,
            Some(0) => return Value::ZERO,
            Some(_) => return value,
            None => {}
        }
        if let Some((flag, factor)) = self.as_scaled_flag(test.node) {
            // The test has only two values, so select on the flag that chooses between them.
            return match (test.constant, self.offset(test, factor).constant) {
                (0, _) => self.select(value, flag),
                (_, 0) => self.select_zero(value, flag),
                _ => value,
            };
        }
        let value = self.assume_nonzero(value, test);
        if let Node::Binary(Operator::Product, left, right) = *self.node(value.node)
            && value.constant == 0
            && (left == test || right == test)
        {
            return value;
        }
        // A multiple of the test is zero whenever the test is, so it needs no select.
        let multiple = self.multiple_within(value, test);
        let rest = self.add_scaled(value, test, multiple.wrapping_neg());
        let (selected, factor) = match rest.as_constant() {
            Some(factor) => (self.constant(1), factor),
            None => (rest, 1),
        };
        let unconditional = self.scale(test, multiple);
        let selected = self.binary(Operator::Select, selected, test);
        self.add_scaled(unconditional, selected, factor)
    }

    /// `value` if `test` is zero, and otherwise zero.
    pub(super) fn select_zero(&mut self, value: Value, test: Value) -> Value {
        let otherwise = self.select(value, test);
        self.subtract(value, otherwise)
    }

    /// Matches a node of the form `factor × select(1, test)`, and returns `(test, factor)`.
    fn as_scaled_flag(&self, node: NodeId) -> Option<(Value, u32)> {
        let [Term { node, factor }] = *self.terms(node) else { return None };
        match *self.node(node) {
            Node::Binary(Operator::Select, one, test) if one == self.constant(1) => {
                Some((test, factor))
            }
            _ => None,
        }
    }

    /// Simplifies a value that is used only when `test` is not zero, by dropping selects on `test`.
    fn assume_nonzero(&mut self, mut value: Value, test: Value) -> Value {
        for Term { node, factor } in self.terms(value.node) {
            if let Node::Binary(Operator::Select, inner, same) = *self.node(node)
                && same == test
            {
                value = self.add_scaled(value, node.into(), factor.wrapping_neg());
                value = self.add_scaled(value, inner, factor);
            }
        }
        value
    }

    /// How many times all the terms of `part` occur among the terms of `value`.
    fn multiple_within(&self, value: Value, part: Value) -> u32 {
        let (terms, parts) = (self.terms(value.node), self.terms(part.node));
        let factor_of = |node| terms.iter().find(|term| term.node == node).map_or(0, |t| t.factor);
        let multiple = parts
            .first()
            .and_then(|first| Some(inverse(first.factor)?.wrapping_mul(factor_of(first.node))));
        let fits = |multiple: &u32| {
            parts
                .iter()
                .all(|part| self.wrap(part.factor.wrapping_mul(*multiple)) == factor_of(part.node))
        };
        multiple.filter(fits).unwrap_or(0)
    }
}
