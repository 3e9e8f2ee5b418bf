//! Builds values in their simplest form, in arithmetic that wraps at the width of a cell.

use super::value::{Node, NodeId, Operator, Term, Terms, Value, Values};

impl Values {
    /// `value + other × factor`
    pub(super) fn add_scaled(&mut self, value: Value, other: Value, factor: u32) -> Value {
        let value = self.offset(value, other.constant.wrapping_mul(factor));
        if other.node == NodeId::ZERO {
            return value;
        }
        if value.node == NodeId::ZERO && factor == 1 {
            return Value { node: other.node, ..value };
        }
        let mut terms = self.terms(value.node);
        self.add_terms(&mut terms, other.node, factor);
        Value { node: self.sum(terms), ..value }
    }

    pub(super) fn add(&mut self, value: Value, other: Value) -> Value {
        self.add_scaled(value, other, 1)
    }

    pub(super) fn subtract(&mut self, value: Value, other: Value) -> Value {
        self.add_scaled(value, other, u32::MAX)
    }

    pub(super) fn scale(&mut self, value: Value, factor: u32) -> Value {
        self.add_scaled(Value::ZERO, value, factor)
    }

    pub(super) fn combine(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        match (operator, left.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) => self.constant(operator.apply(left, right)),
            (_, Some(0), _) | (Operator::Min, _, Some(0)) => Value::ZERO,
            (Operator::Product, ..) => self.product(left, right),
            (Operator::Select, ..) => self.select(left, right),
            (Operator::Quotient, _, Some(0 | 1)) => left,
            (Operator::Min, ..) if left == right => left,
            (Operator::Min, Some(_), _) => self.binary(operator, right, left),
            _ => self.binary(operator, left, right),
        }
    }

    /// Replaces each node for which `replace` returns a value.
    pub(super) fn rewrite(
        &mut self,
        value: Value,
        replace: &impl Fn(NodeId, &Node) -> Option<Value>,
    ) -> Value {
        let node = self.node(value.node);
        let new = match (replace(value.node, node), node) {
            (Some(new), _) => new,
            (None, Node::Zero | Node::Cell(_)) => return value,
            (None, &Node::Binary(operator, left, right)) => {
                let new = (self.rewrite(left, replace), self.rewrite(right, replace));
                if new == (left, right) {
                    return value;
                }
                self.combine(operator, new.0, new.1)
            }
            (None, Node::Sum(_)) => {
                let (mut terms, mut constant, mut changed) = (Terms::new(), Value::ZERO, false);
                for Term { node, factor } in self.terms(value.node) {
                    let new = self.rewrite(node.into(), replace);
                    changed |= new.node != node;
                    self.add_terms(&mut terms, new.node, factor);
                    constant = self.offset(constant, new.constant.wrapping_mul(factor));
                }
                Value { node: if changed { self.sum(terms) } else { value.node }, ..constant }
            }
        };
        self.offset(new, value.constant)
    }

    /// Replaces each cell for which `replace` returns a value.
    pub(super) fn substitute(
        &mut self,
        value: Value,
        replace: impl Fn(i32) -> Option<Value>,
    ) -> Value {
        // Most values read no cell that is replaced, and finding that out is quick.
        if !self.reads_any(value, |cell| replace(cell).is_some()) {
            return value;
        }
        self.rewrite(value, &|_, node| match *node {
            Node::Cell(cell) => replace(cell),
            _ => None,
        })
    }

    fn add_terms(&self, terms: &mut Terms, node: NodeId, scale: u32) {
        let single = [Term { node, factor: 1 }];
        let others = match self.node(node) {
            Node::Zero => &[],
            Node::Sum(terms) => terms.as_slice(),
            _ => &single,
        };
        for &Term { node, factor } in others {
            let found = terms.binary_search_by_key(&node, |term| term.node);
            let before = found.map_or(0, |index| terms[index].factor);
            match (found, self.wrap(factor.wrapping_mul(scale).wrapping_add(before))) {
                (Ok(index), 0) => drop(terms.remove(index)),
                (Ok(index), factor) => terms[index].factor = factor,
                (Err(_), 0) => {}
                (Err(index), factor) => terms.insert(index, Term { node, factor }),
            }
        }
    }

    fn sum(&mut self, terms: Terms) -> NodeId {
        match *terms {
            [] => NodeId::ZERO,
            [Term { node, factor: 1 }] => node,
            _ => self.intern(Node::Sum(terms)),
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        self.intern(Node::Binary(operator, left, right)).into()
    }

    /// Multiplies the constants out, so that `(n − 1) × x + x` becomes `n × x`.
    fn product(&mut self, left: Value, right: Value) -> Value {
        let linear = self.scale(left, right.constant);
        let linear = self.add_scaled(linear, right.node.into(), left.constant);
        let (first, second) = (left.node.min(right.node), left.node.max(right.node));
        if first == NodeId::ZERO {
            return linear;
        }
        let product = self.binary(Operator::Product, first.into(), second.into());
        self.add(linear, product)
    }
}

/// The multiplicative inverse modulo 2³², and so at every cell width. Even numbers have none.
pub(super) fn inverse(number: u32) -> Option<u32> {
    // An odd number is its own inverse modulo 8, so three bits start out right. Each Newton step
    // doubles the number of right bits.
    let refine = |guess: u32, _| guess.wrapping_mul(2u32.wrapping_sub(number.wrapping_mul(guess)));
    (number % 2 == 1).then(|| (0..4).fold(number, refine))
}
