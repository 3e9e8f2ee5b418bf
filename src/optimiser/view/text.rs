//! The text form of the IR. `docs/formats.md` describes it.

use std::fmt::{self, Display, Formatter};

use super::{Action, BinaryOperator, Expression, Statement, Variable};
use crate::optimiser::inst::Ir;

/// Deeper statements are indented no further, so that the text grows only with the statement count.
const MOST_INDENTS: usize = 32;

/// A line for each statement.
impl Display for Ir {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.statements().try_for_each(|statement| writeln!(f, "{statement}"))
    }
}

/// The action, indented by its depth.
impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.action, indent = 2 * self.depth.min(MOST_INDENTS))
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let change = |amount: i32| {
            format!("{}= {}", if amount < 0 { '-' } else { '+' }, amount.unsigned_abs())
        };
        match self {
            Self::Assign(variable, value) => write!(f, "{variable} = {value}"),
            Self::Add(cell, amount) => write!(f, "p[{cell}] += {amount}"),
            Self::Subtract(cell, amount) => write!(f, "p[{cell}] -= {amount}"),
            Self::Read(cell) => write!(f, "read p[{cell}]"),
            Self::Write(value) => write!(f, "print {value}"),
            Self::Print(bytes) => {
                let escaped = bytes.iter().map(|&byte| match byte {
                    b'\'' => "'".into(),
                    _ => byte.escape_ascii().to_string(),
                });
                write!(f, "print \"{}\"", escaped.collect::<String>())
            }
            Self::Move(distance) => write!(f, "p {}", change(*distance)),
            Self::Scan { cell, adding: 0, stride } => {
                write!(f, "while p[{cell}] {{ p {} }}", change(*stride))
            }
            Self::Scan { cell, adding, stride } => {
                let (addition, step) = (change(*adding), change(*stride));
                write!(f, "while p[{cell}] {{ p[{cell}] {addition}; p {step} }}")
            }
            Self::If(cell) => write!(f, "if p[{cell}] {{"),
            Self::While(cell) => write!(f, "while p[{cell}] {{"),
            Self::Do => f.write_str("do {"),
            Self::EndIf | Self::EndWhile(_) => f.write_str("}"),
            Self::EndDo(cell) => write!(f, "}} while p[{cell}]"),
            Self::Check(cell) => write!(f, "check p[{cell}]"),
            Self::Clamp(cell) => write!(f, "clamp p[{cell}]"),
            Self::Guard { low, high } => {
                let end = |cell: &Option<i32>| cell.map(|cell| format!("p[{cell}]"));
                let [low, high] = [low, high].map(|cell| end(cell).unwrap_or_default());
                write!(f, "guard {low}..{high}")
            }
        }
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "p[{cell}]"),
            Self::Temporary(index) => write!(f, "t{index}"),
        }
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, Precedence::Conditional)
    }
}

/// How tightly an operator binds, the loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Conditional,
    Comparison,
    Sum,
    Product,
    Operand,
}

impl Expression {
    /// Adds parentheses if the expression binds more loosely than `least`.
    fn write(&self, f: &mut Formatter<'_>, least: Precedence) -> fmt::Result {
        use Precedence::{Comparison, Conditional, Operand, Product, Sum};
        let (own, parts) = match self {
            Self::Constant(number) => return write!(f, "{number}"),
            Self::Variable(variable) => return write!(f, "{variable}"),
            Self::Conditional(parts) => {
                let [test, then, otherwise] = &**parts;
                let arms = [(" ? ", then, Comparison), (" : ", otherwise, Comparison)];
                (Conditional, [&[("", test, Comparison)][..], &arms].concat())
            }
            Self::Binary(operator, operands) => {
                let [left, right] = &**operands;
                let (own, symbol, of_left, of_right) = match operator {
                    BinaryOperator::Min => return write!(f, "min({left}, {right})"),
                    BinaryOperator::Add => (Sum, " + ", Sum, Product),
                    BinaryOperator::Subtract => (Sum, " - ", Sum, Product),
                    BinaryOperator::Multiply => (Product, " * ", Product, Operand),
                    BinaryOperator::Divide => (Product, " / ", Operand, Operand),
                    BinaryOperator::Equal => (Comparison, " == ", Sum, Sum),
                    BinaryOperator::NotEqual => (Comparison, " != ", Sum, Sum),
                };
                match (operator, left) {
                    (BinaryOperator::Subtract, Self::Constant(0)) => {
                        (own, vec![("-", right, Product)])
                    }
                    _ => (own, vec![("", left, of_left), (symbol, right, of_right)]),
                }
            }
        };
        let (open, close) = if own < least { ("(", ")") } else { ("", "") };
        f.write_str(open)?;
        for (symbol, operand, least) in parts {
            f.write_str(symbol)?;
            operand.write(f, least)?;
        }
        f.write_str(close)
    }
}
