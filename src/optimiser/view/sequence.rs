//! Turns a block, whose stores happen all at once, into assignments as a person would write them.
//!
//! The order is for reading: a store waits until its cell is free, so few temporaries are needed.
//! The engine's `Scheduler` stores in the order that suits its registers, and copies live cells.

use super::{Action, BinaryOperator, Expression, Variable};
use crate::optimiser::block::{Block, Store};
use crate::optimiser::value::{Node, NodeId, Operator, Term, Value, Values};

/// An expression, and the factor that it has in a sum.
type Summand = (Expression, u32);

pub(in crate::optimiser) struct Sequencer<'a> {
    values: &'a Values,
    /// The node that each temporary holds.
    temporaries: Vec<NodeId>,
    actions: Vec<Action>,
}

impl<'a> Sequencer<'a> {
    pub(in crate::optimiser) fn new(values: &'a Values) -> Self {
        Self { values, temporaries: Vec::new(), actions: Vec::new() }
    }

    /// Common subexpressions go into temporaries. A cell is stored once nothing else reads it.
    pub(super) fn block(mut self, block: &Block) -> Vec<Action> {
        let mut uses = Vec::new();
        block.stores().iter().for_each(|store| self.count_use(store.value.node, &mut uses));
        uses.into_iter().filter(|&(_, count)| count > 1).for_each(|(node, _)| self.save(node));

        let mut stores = block.stores().to_vec();
        while let Some(first) = stores.first() {
            let is_needed = |cell| {
                stores.iter().any(|other| other.cell != cell && self.reads(other.value.node, cell))
            };
            match stores.iter().position(|store| !is_needed(store.cell)) {
                Some(index) => self.actions.push(self.store(stores.remove(index))),
                None => self.save(self.values.find_cell(first.cell).expect("a store reads it")),
            }
        }
        self.actions
    }

    /// Lists the nodes that take work to compute, each after its operands.
    fn count_use(&self, id: NodeId, uses: &mut Vec<(NodeId, u32)>) {
        let node = self.values.node(id);
        if let Some((_, count)) = uses.iter_mut().find(|(seen, _)| *seen == id) {
            *count += 1;
        } else if !matches!(node, Node::Zero | Node::Cell(_)) {
            node.operands().for_each(|operand| self.count_use(operand, uses));
            uses.push((id, 1));
        }
    }

    fn save(&mut self, node: NodeId) {
        let temporary = Variable::Temporary(self.temporaries.len() as u32);
        self.actions.push(Action::Assign(temporary, self.value(node.into())));
        self.temporaries.push(node);
    }

    fn reads(&self, node: NodeId, cell: i32) -> bool {
        !self.temporaries.contains(&node)
            && (self.values.is_cell(node, cell)
                || self.values.node(node).operands().any(|operand| self.reads(operand, cell)))
    }

    fn store(&self, Store { cell, value }: Store) -> Action {
        let mut summands = self.summands(value.node);
        match summands.iter().position(|it| *it == (Variable::Cell(cell).into(), 1)) {
            Some(own) => {
                summands.remove(own);
                self.update(cell, summands, value.constant)
            }
            None => Action::Assign(Variable::Cell(cell), self.sum(summands, value.constant)),
        }
    }

    pub(super) fn addition(&self, cell: i32, amount: u32) -> Action {
        self.update(cell, Vec::new(), self.values.wrap(amount))
    }

    fn update(&self, cell: i32, summands: Vec<Summand>, constant: u32) -> Action {
        let (summands, constant) = self.with_equalities(summands, constant);
        let is_negative = summands.iter().all(|&(_, factor)| self.is_negative(factor))
            && (constant == 0 || self.is_negative(constant));
        if is_negative {
            Action::Subtract(cell, self.sum(self.negated(summands), self.negate(constant)))
        } else {
            Action::Add(cell, self.sum(summands, constant))
        }
    }

    /// A cell plus a constant, of which only the low byte matters.
    pub(super) fn byte(&self, cell: i32, plus: u8) -> Expression {
        self.sum(vec![(Variable::Cell(cell).into(), 1)], self.values.wrap(plus as i8 as u32))
    }

    pub(in crate::optimiser) fn value(&self, value: Value) -> Expression {
        self.sum(self.summands(value.node), value.constant)
    }

    fn summands(&self, node: NodeId) -> Vec<Summand> {
        if self.temporaries.contains(&node) {
            return vec![(self.term(node), 1)];
        }
        let summand = |Term { node, factor }| (self.term(node), factor);
        self.values.terms(node).into_iter().map(summand).collect()
    }

    fn term(&self, node: NodeId) -> Expression {
        if let Some(index) = self.temporaries.iter().position(|&held| held == node) {
            return Variable::Temporary(index as u32).into();
        }
        let (operator, left, right) = match *self.values.node(node) {
            Node::Cell(cell) => return Variable::Cell(cell).into(),
            Node::Binary(operator, left, right) => (operator, self.value(left), right),
            Node::Zero | Node::Sum(_) => unreachable!("a term is neither"),
        };
        let comparison = match operator {
            Operator::Product => return binary(BinaryOperator::Multiply, left, self.value(right)),
            Operator::Quotient => return binary(BinaryOperator::Divide, left, self.value(right)),
            Operator::Min => return binary(BinaryOperator::Min, left, self.value(right)),
            Operator::Select => BinaryOperator::NotEqual,
            Operator::SelectZero => BinaryOperator::Equal,
        };
        match (self.compare_with_zero(comparison, right), left) {
            (test, Expression::Constant(1)) => test,
            (test, left) => Expression::Conditional([test, left, Expression::Constant(0)].into()),
        }
    }

    /// Moves terms across, so that `a − b − 5 == 0` reads `a == b + 5`.
    fn compare_with_zero(&self, comparison: BinaryOperator, value: Value) -> Expression {
        let (negative, positive): (Vec<_>, Vec<_>) =
            self.summands(value.node).into_iter().partition(|it| self.is_negative(it.1));
        let (left, right, constant) = match positive.is_empty() {
            true => (self.negated(negative), positive, value.constant),
            false => (positive, self.negated(negative), self.negate(value.constant)),
        };
        binary(comparison, self.sum(left, 0), self.sum(right, constant))
    }

    /// What is added comes first, and a constant last, unless there is nothing else to start with.
    fn sum(&self, summands: Vec<Summand>, constant: u32) -> Expression {
        let (mut summands, constant) = self.with_equalities(summands, constant);
        summands.sort_by_key(|&(_, factor)| self.is_negative(factor));
        let scaled = |expression, factor| match (expression, factor) {
            (Expression::Constant(1), _) => Expression::Constant(factor),
            (expression, 1) => expression,
            (expression, _) => {
                binary(BinaryOperator::Multiply, Expression::Constant(factor), expression)
            }
        };
        let start = match summands.first() {
            Some(&(_, factor)) if !self.is_negative(factor) => {
                summands.extend((constant != 0).then_some((Expression::Constant(1), constant)));
                scaled(summands.remove(0).0, factor)
            }
            _ => Expression::Constant(constant),
        };
        summands.into_iter().fold(start, |sum, (next, factor)| match self.is_negative(factor) {
            true => binary(BinaryOperator::Subtract, sum, scaled(next, self.negate(factor))),
            false => binary(BinaryOperator::Add, sum, scaled(next, factor)),
        })
    }

    /// Rewrites `n − n × (a != b)` as `n × (a == b)`.
    fn with_equalities(
        &self,
        mut summands: Vec<Summand>,
        mut constant: u32,
    ) -> (Vec<Summand>, u32) {
        for (expression, factor) in &mut summands {
            if let Expression::Binary(operator @ BinaryOperator::NotEqual, _) = expression
                && self.negate(*factor) == constant
            {
                (*operator, *factor, constant) = (BinaryOperator::Equal, constant, 0);
            }
        }
        (summands, constant)
    }

    fn negated(&self, summands: Vec<Summand>) -> Vec<Summand> {
        summands.into_iter().map(|(expression, factor)| (expression, self.negate(factor))).collect()
    }

    fn negate(&self, number: u32) -> u32 {
        self.values.wrap(number.wrapping_neg())
    }

    fn is_negative(&self, number: u32) -> bool {
        self.negate(number) < number
    }
}

fn binary(operator: BinaryOperator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, [left, right].into())
}

impl From<Variable> for Expression {
    fn from(variable: Variable) -> Self {
        Self::Variable(variable)
    }
}
