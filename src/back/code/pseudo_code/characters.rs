//! Finds the characters that a program compares its input with.
//!
//! BF compares by subtracting and then testing for zero, often far apart. So a data-flow analysis
//! tracks which variables hold a byte of input plus a constant. The analysis looks at one iteration
//! of each loop and, once there has been a read, takes any untracked cell for input.

use std::collections::HashMap;

use boustro::CellBits;
use boustro::optimiser::{Action, BinaryOperator, Expression, Variable};

/// `input × sign + constant`. With a sign of 0 the value is a constant.
#[derive(Clone, Copy)]
struct Linear {
    sign: i32,
    constant: u32,
}

const INPUT: Linear = Linear { sign: 1, constant: 0 };

pub(super) struct InputTracker {
    max: u32,
    has_read: bool,
    /// The sum of the moves so far. The cells in `values` count from where the sum was 0.
    pointer: i32,
    /// `None` stands for any other value.
    values: HashMap<Variable, Option<Linear>>,
    /// For each open loop or branch, the pointer at its start and the variables set inside.
    open: Vec<(i32, Vec<Variable>)>,
}

impl InputTracker {
    pub(super) fn new(bits: CellBits) -> Self {
        Self {
            max: bits.max(),
            has_read: false,
            pointer: 0,
            values: HashMap::new(),
            open: Vec::new(),
        }
    }

    /// The printable characters that `action`, the program's next action, tests for.
    pub(super) fn compared_characters(&mut self, action: &Action) -> Vec<char> {
        let mut tests = Vec::new();
        match *action {
            Action::Read(cell) => {
                self.has_read = true;
                self.set(Variable::Cell(cell), Some(INPUT));
            }
            Action::Assign(variable, ref value) => {
                let value = self.evaluate(value, &mut tests);
                self.set(variable, value);
            }
            Action::Add(cell, ref amount) | Action::Subtract(cell, ref amount) => {
                let sign = if matches!(action, Action::Add(..)) { 1 } else { -1 };
                let sum =
                    add(self.get(Variable::Cell(cell)), self.evaluate(amount, &mut tests), sign);
                self.set(Variable::Cell(cell), sum);
            }
            Action::If(cell) | Action::While(cell) | Action::EndDo(cell) => {
                tests.push(self.get(Variable::Cell(cell)));
            }
            Action::Move(distance) => self.pointer += distance,
            Action::Scan { .. } | Action::Clamp(_) => self.values = HashMap::new(),
            _ => {}
        }
        if action.opens() {
            self.open.push((self.pointer, Vec::new()));
        } else if let Some((start, changed)) = self.open.pop_if(|_| action.closes()) {
            changed.iter().for_each(|variable| _ = self.values.remove(variable));
            if start != self.pointer {
                self.values = HashMap::new();
            }
        }
        tests.into_iter().filter_map(|test| self.character(test?)).collect()
    }

    /// The input for which `test` is zero.
    fn character(&self, test: Linear) -> Option<char> {
        let byte = u8::try_from(test.constant.wrapping_mul(-test.sign as u32) & self.max).ok()?;
        (byte.is_ascii_graphic() || b" \n".contains(&byte)).then_some(byte.into())
    }

    /// Evaluates `expression`, and adds to `tests` each difference that is compared with zero.
    fn evaluate(&self, expression: &Expression, tests: &mut Vec<Option<Linear>>) -> Option<Linear> {
        match expression {
            Expression::Constant(constant) => Some(Linear { sign: 0, constant: *constant }),
            Expression::Variable(variable) => self.get(*variable),
            Expression::Conditional(parts) => {
                parts.iter().for_each(|part| _ = self.evaluate(part, tests));
                None
            }
            Expression::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|it| self.evaluate(it, tests));
                match operator {
                    BinaryOperator::Add => add(left, right, 1),
                    BinaryOperator::Subtract => add(left, right, -1),
                    BinaryOperator::Equal | BinaryOperator::NotEqual => {
                        tests.push(add(left, right, -1));
                        None
                    }
                    _ => None,
                }
            }
        }
    }

    fn get(&self, variable: Variable) -> Option<Linear> {
        self.values.get(&self.key(variable)).copied().unwrap_or(self.has_read.then_some(INPUT))
    }

    fn set(&mut self, variable: Variable, value: Option<Linear>) {
        let key = self.key(variable);
        self.values.insert(key, value);
        self.open.last_mut().into_iter().for_each(|(_, changed)| changed.push(key));
    }

    fn key(&self, variable: Variable) -> Variable {
        match variable {
            Variable::Cell(cell) => Variable::Cell(self.pointer + cell),
            temporary => temporary,
        }
    }
}

/// `left + right × sign`. Two inputs may differ, so their sum is not followed.
fn add(left: Option<Linear>, right: Option<Linear>, sign: i32) -> Option<Linear> {
    let (left, right) = left.zip(right).filter(|(left, right)| left.sign * right.sign == 0)?;
    let constant = left.constant.wrapping_add(right.constant.wrapping_mul(sign as u32));
    Some(Linear { sign: left.sign + right.sign * sign, constant })
}
