//! Expressions in C, where a narrow cell is promoted to a signed `int` that must not overflow.

use boustro::optimiser::{BinaryOperator, Expression};

use super::super::may_overflow;

/// The value, with any bits above the width of a cell.
pub(super) fn expression(value: &Expression) -> String {
    use BinaryOperator::{Add, Divide, Equal, Min, Multiply, NotEqual, Subtract};
    match value {
        // A sum of small signed terms cannot overflow, and one unsigned term makes the sum unsigned.
        Expression::Constant(number @ ..=0xFFFF) => number.to_string(),
        Expression::Constant(number) => format!("{number}u"),
        Expression::Variable(variable) => variable.to_string(),
        Expression::Conditional(parts) => {
            let [test, then, otherwise] = &**parts;
            format!("{} ? {} : {}", exact(test), term(then), term(otherwise))
        }
        Expression::Binary(operator, operands) => match (operator, &**operands) {
            (Add | Subtract, [left, right]) => {
                let is_sum = matches!(left, Expression::Binary(Add | Subtract, _));
                let left = if is_sum { expression(left) } else { term(left) };
                format!("{left} {} {}", if *operator == Add { '+' } else { '-' }, term(right))
            }
            (Multiply, [Expression::Constant(factor), right]) => {
                format!("{factor}u * {}", operand(right))
            }
            (Multiply, [left, right]) => {
                format!("(uint32_t){} * {}", operand(left), operand(right))
            }
            (Divide, [left, Expression::Constant(divisor @ 1..)]) => {
                format!("{} / {divisor}u", exact(left))
            }
            (Divide, [left, right]) => format!("quotient({}, {})", exact(left), exact(right)),
            (Min, [left, right]) => format!("smaller({}, {})", exact(left), exact(right)),
            (Equal, [left, right]) => format!("{} == {}", exact(left), exact(right)),
            (NotEqual, [left, right]) => format!("{} != {}", exact(left), exact(right)),
        },
    }
}

/// The value cut to the width of a cell, as an operand.
fn exact(value: &Expression) -> String {
    format!("{}{}", if may_overflow(value) { "(cell)" } else { "" }, operand(value))
}

/// The value as a part of a sum.
fn term(value: &Expression) -> String {
    match value {
        Expression::Binary(BinaryOperator::Multiply | BinaryOperator::Divide, _) => {
            expression(value)
        }
        _ => operand(value),
    }
}

/// The value in a form that binds as tightly as any operator.
fn operand(value: &Expression) -> String {
    match value {
        Expression::Constant(_)
        | Expression::Variable(_)
        | Expression::Binary(BinaryOperator::Min, _) => expression(value),
        _ => format!("({})", expression(value)),
    }
}
