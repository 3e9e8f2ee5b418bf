//! Turns a conditional clear into one [`Operator::SelectZero`].
//!
//! The algebra writes every condition with selects alone, so that equal values look equal. A cell
//! that is cleared on a condition is then `x + select(−x, test)`, which takes three operations.

use super::inst::{Ir, Kind};
use super::value::{Node, Operator, Term, Value, Values};

pub(super) fn run(Ir { insts, values, .. }: &mut Ir) {
    for inst in insts {
        if let Kind::Assign(block) = &mut inst.kind {
            for value in block.stored_values_mut() {
                *value = as_select_zero(values, *value).unwrap_or(*value);
            }
        }
    }
}

fn as_select_zero(values: &mut Values, value: Value) -> Option<Value> {
    values.terms(value.node).into_iter().find_map(|Term { node, factor }| {
        let Node::Binary(Operator::Select, change, test) = *values.node(node) else { return None };
        let if_zero = values.add_scaled(value, node.into(), factor.wrapping_neg());
        let otherwise = values.add_scaled(if_zero, change, factor);
        let kept = (otherwise == Value::ZERO).then_some(if_zero)?;
        Some(values.combine(Operator::SelectZero, kept, test))
    })
}
