//! The statements that backends read must mean what their documentation says. This test runs them
//! by that documentation alone, on a tape that is no longer than the guards ask for.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use super::differential::{PATIENCE, any_case};
use super::*;
use crate::optimiser::{Action, BinaryOperator, Expression, Ir, IrOptions, Variable};

struct Evaluator {
    cells: BTreeMap<isize, u32>,
    guarded: RangeInclusive<isize>,
    temporaries: BTreeMap<u32, u32>,
    pointer: isize,
    max: u32,
}

impl Evaluator {
    fn place(&mut self, variable: Variable) -> &mut u32 {
        match variable {
            Variable::Temporary(index) => self.temporaries.entry(index).or_default(),
            Variable::Cell(cell) => {
                assert!(self.guarded.contains(&(self.pointer + cell as isize)));
                self.cells.entry(self.pointer + cell as isize).or_default()
            }
        }
    }

    fn cell(&mut self, cell: i32) -> &mut u32 {
        self.place(Variable::Cell(cell))
    }

    fn add(&mut self, cell: i32, amount: u32) {
        *self.cell(cell) = self.cell(cell).wrapping_add(amount) & self.max;
    }

    fn value(&mut self, expression: &Expression) -> u32 {
        match expression {
            Expression::Constant(number) => *number,
            Expression::Variable(variable) => *self.place(*variable),
            Expression::Conditional(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(|it| self.value(it));
                if test != 0 { then } else { otherwise }
            }
            Expression::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|it| self.value(it));
                self.max
                    & match operator {
                        BinaryOperator::Add => left.wrapping_add(right),
                        BinaryOperator::Subtract => left.wrapping_sub(right),
                        BinaryOperator::Multiply => left.wrapping_mul(right),
                        BinaryOperator::Divide => left / right.max(1),
                        BinaryOperator::Min => left.min(right),
                        BinaryOperator::Equal => (left == right).into(),
                        BinaryOperator::NotEqual => (left != right).into(),
                    }
            }
        }
    }

    /// Fails if a check fails.
    fn run(&mut self, ir: &Ir, case: &Case, output: &mut Vec<u8>) -> Option<()> {
        let statements: Vec<_> = ir.statements().collect();
        let (mut input, mut next) = (case.input.iter(), 0);
        while let Some(statement) = statements.get(next) {
            let is_partner = |index: &usize| statements[*index].depth == statement.depth;
            match statement.action {
                Action::Assign(variable, ref value) => *self.place(variable) = self.value(value),
                Action::Add(cell, ref amount) | Action::Subtract(cell, ref amount) => {
                    let (amount, adds) =
                        (self.value(amount), matches!(statement.action, Action::Add(..)));
                    self.add(cell, if adds { amount } else { amount.wrapping_neg() });
                }
                Action::Read(cell) => match (input.next(), case.options.eof) {
                    (Some(&byte), _) => *self.cell(cell) = byte.into(),
                    (None, Eof::Zero) => *self.cell(cell) = 0,
                    (None, Eof::Max) => *self.cell(cell) = self.max,
                    (None, Eof::Unchanged) => {}
                },
                Action::Write(ref value) => output.push(self.value(value) as u8),
                Action::Print(ref bytes) => output.extend(bytes),
                Action::Move(distance) => self.pointer += distance as isize,
                Action::Scan { cell, adding, stride } => {
                    while self.cells.get(&(self.pointer + cell as isize)).is_some_and(|&it| it > 0)
                    {
                        self.add(cell, adding as u32);
                        self.pointer += stride as isize;
                    }
                }
                Action::If(cell) | Action::While(cell) if *self.cell(cell) == 0 => {
                    next = (next + 1..).find(is_partner).unwrap();
                }
                Action::EndWhile(cell) | Action::EndDo(cell) if *self.cell(cell) != 0 => {
                    next = (0..next).rfind(is_partner).unwrap();
                }
                Action::Check(cell) if self.pointer + (cell as isize) < 0 => return None,
                Action::Clamp(cell) => self.pointer = self.pointer.max(-cell as isize),
                Action::Guard { low, high } => {
                    let [low, high] =
                        [low, high].map(|it| it.map_or(0, |it| self.pointer + it as isize));
                    self.guarded = low.min(*self.guarded.start())..=high.max(*self.guarded.end());
                }
                _ => {}
            }
            let nearest = self.pointer.clamp(*self.guarded.start(), *self.guarded.end());
            assert!(self.pointer.abs_diff(nearest) <= Ir::MARGIN);
            next += 1;
        }
        Some(())
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(2500))]

    #[test]
    fn statements_do_what_the_source_does(case in any_case(), optimise in prop::bool::weighted(0.9)) {
        let case = Case { cells: 1 << 20, ..case }.with(|it| it.max_steps = Some(PATIENCE / 4));
        let (expected, RunOptions { cell_bits, tape, .. }) = (naive::run(&case), case.options);
        if !matches!(expected.end, End::OutOfSteps(_)) {
            let ir = Ir::new(&program(&case.text), IrOptions { cell_bits, tape, optimise }).unwrap();
            let (cells, temporaries, mut output) = Default::default();
            let mut it = Evaluator { cells, guarded: 0..=0, temporaries, pointer: 0, max: cell_bits.max() };
            let ends = it.run(&ir.guarded(), &case, &mut output).is_some();
            prop_assert_eq!((output, ends), (expected.output, expected.end == End::Finished));
            let tape: Vec<_> = it.cells.into_iter().filter(|&(_, value)| value != 0).collect();
            prop_assert!(!ends || (it.pointer, tape) == (expected.head, expected.tape));
        }
    }
}
