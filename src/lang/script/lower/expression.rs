//! Expressions. BF can only add to a cell, so the one way to evaluate is to add a multiple of the value.
//! Sums and constant factors then take no cell of their own.

use super::super::cells::{Cell, Op, idiom};
use super::super::syntax::ast::Operator;
use super::super::tree::{Block, Expr, ExprKind, Fault, VariableId};
use super::jump::Scope;
use super::{Lowerer, MINUS_ONE};

impl Lowerer<'_> {
    /// Evaluates into a new cell, which the caller may use up.
    pub(super) fn value(&mut self, expr: &Expr) -> Cell {
        match &expr.kind {
            ExprKind::Binary(operator @ (Operator::Divide | Operator::Remainder), operands)
                if self.facts.constant(expr).is_none() =>
            {
                self.from(expr.span, |this| this.divide(*operator, operands))
            }
            _ => {
                let cell = self.temporary();
                self.set(expr, cell);
                cell
            }
        }
    }

    /// Evaluates into a cell that is zero.
    pub(super) fn set(&mut self, expr: &Expr, cell: Cell) {
        match expr.kind {
            ExprKind::Read => self.from(expr.span, |this| this.emit(Op::Read(cell))),
            _ => self.add(expr, cell, 1),
        }
    }

    /// The cell that already holds the value, if any does.
    pub(super) fn holder(&self, expr: &Expr) -> Option<Cell> {
        match &expr.kind {
            ExprKind::Variable(variable) => Some(self.cell(*variable)),
            ExprKind::Element(array, index) => self.element(*array, index),
            _ => None,
        }
    }

    /// Adds `factor` times the value to a cell, which the expression must not use.
    pub(super) fn add(&mut self, expr: &Expr, to: Cell, factor: u8) {
        self.from(expr.span, |this| {
            match (this.facts.constant(expr), this.holder(expr), &expr.kind) {
                (Some(constant), ..) => this.emit(Op::Add(to, constant.wrapping_mul(factor))),
                (_, Some(from), _) => this.copy(from, to, factor),
                (.., ExprKind::Binary(operator, operands)) if !operator.is_test() => {
                    this.arithmetic(*operator, operands, to, factor)
                }
                (.., ExprKind::Binary(..) | ExprKind::Not(_)) => {
                    this.part(|this| this.truth(expr, to, factor))
                }
                (.., ExprKind::Call(arguments, body)) => {
                    this.part(|this| this.call(arguments, body, to, factor))
                }
                (.., ExprKind::Element(array, index)) => {
                    let from = this.load(*array, index);
                    this.emit(Op::Move { from, to, factor });
                }
                _ => {
                    let from = this.value(expr);
                    this.emit(Op::Move { from, to, factor });
                }
            }
        });
    }

    fn truth(&mut self, condition: &Expr, to: Cell, factor: u8) {
        let outcome = self.direct_outcome(condition);
        if !outcome {
            self.emit(Op::Add(to, factor));
        }
        self.require(condition, outcome);
        self.emit(Op::Add(to, if outcome { factor } else { factor.wrapping_neg() }));
    }

    fn call(&mut self, arguments: &[(VariableId, Expr)], body: &Block, result: Cell, factor: u8) {
        for (parameter, argument) in arguments {
            let cell = self.declare_here(*parameter);
            self.set(argument, cell);
        }
        self.within(Scope::Call { result, factor }, |this| this.block(body));
    }

    fn arithmetic(&mut self, operator: Operator, operands: &[Expr; 2], to: Cell, factor: u8) {
        let [left, right] = operands;
        let from = match (operator, operands.each_ref().map(|it| self.facts.constant(it))) {
            (Operator::Add | Operator::Subtract, _) => {
                self.add(left, to, factor);
                return self.add(
                    right,
                    to,
                    if operator == Operator::Add { factor } else { factor.wrapping_neg() },
                );
            }
            (Operator::Multiply, [_, Some(constant)]) => {
                return self.add(left, to, factor.wrapping_mul(constant));
            }
            (Operator::Multiply, [Some(constant), _]) => {
                return self.add(right, to, factor.wrapping_mul(constant));
            }
            (Operator::Multiply, _) => return self.multiply(operands, to, factor),
            (Operator::Divide | Operator::Remainder, _) => self.divide(operator, operands),
            (Operator::BitAnd, [_, Some(mask)]) if mask.wrapping_add(1).is_power_of_two() => self
                .divide_by(Operator::Remainder, left, |this, cell| {
                    this.emit(Op::Add(cell, mask + 1))
                }),
            _ => return self.bitwise(operator, operands, to, factor),
        };
        self.emit(Op::Move { from, to, factor });
    }

    fn multiply(&mut self, [left, right]: &[Expr; 2], to: Cell, factor: u8) {
        let times = self.value(left);
        let addend = self.holder(right).unwrap_or_else(|| self.value(right));
        self.enclosed(|this| {
            this.open_countdown(times);
            this.copy(addend, to, factor);
        });
    }

    fn divide(&mut self, operator: Operator, [dividend, divisor]: &[Expr; 2]) -> Cell {
        self.divide_by(operator, dividend, |this, cell| {
            this.set(divisor, cell);
            this.check(Fault::Division, divisor, cell);
        })
    }

    /// Returns the cell of the quotient or of the remainder.
    fn divide_by(
        &mut self,
        operator: Operator,
        dividend: &Expr,
        set_divisor: impl FnOnce(&mut Self, Cell),
    ) -> Cell {
        let idiom = if operator == Operator::Divide { idiom::divide() } else { idiom::remainder() };
        let frame = self.frame(idiom.width);
        self.set(dividend, frame);
        set_divisor(self, frame + 1);
        self.emit(Op::Add(frame + 2, 1));
        self.emit(Op::Idiom(frame, idiom));
        if operator == Operator::Divide {
            return frame + 3;
        }
        self.emit(Op::Add(frame + 2, MINUS_ONE));
        frame + 2
    }

    /// The rest of the construct runs only if `operand`, whose value is in `cell`, passes the check.
    pub(super) fn check(&mut self, fault: Fault, operand: &Expr, cell: Cell) {
        if !fault.is_possible(self.facts.range(operand)) {
            return;
        }
        self.from(operand.span, |this| {
            this.part(|this| {
                let is_bad = match fault {
                    Fault::Index(length) => {
                        let frame = this.frame(3);
                        this.copy(cell, frame + 2, 1);
                        this.emit(Op::Add(frame, length - 1));
                        this.emit(Op::Idiom(frame, idiom::difference()));
                        (frame + 2, u8::MAX)
                    }
                    Fault::Division => {
                        let copy = this.temporary();
                        this.copy(cell, copy, 1);
                        (this.fork(|this| this.open_if(copy, u8::MAX), |_| {}), 1)
                    }
                };
                this.open_if(is_bad.0, is_bad.1);
                this.fail(fault, operand.span);
            })
        });
    }

    /// Halves both operands eight times. Each time, the sum of their low bits decides whether the
    /// result gets that bit.
    fn bitwise(&mut self, operator: Operator, [left, right]: &[Expr; 2], to: Cell, factor: u8) {
        let (frame, other) = (self.frame(idiom::halve().width), self.temporary());
        let [half, number, sum] = [frame, frame + 1, frame + 2];
        self.set(left, number);
        self.set(right, other);
        let [weight, twice, hit, doubled] = [(); 4].map(|()| self.code.frame(1));
        self.emit(Op::Add(weight, 1));
        self.emit(Op::Loop(weight));
        self.emit(Op::Add(sum, 1));
        self.emit(Op::Add(twice, 2));
        self.enclosed(|this| {
            this.open_countdown(twice);
            this.emit(Op::Idiom(frame, idiom::halve()));
            this.emit(Op::Move { from: other, to: number, factor: 1 });
            this.emit(Op::Move { from: half, to: other, factor: 1 });
        });
        self.emit(Op::Add(sum, MINUS_ONE));
        let gains = match operator {
            Operator::BitAnd => [0, 1],
            Operator::BitOr => [1, 0],
            _ => [1, MINUS_ONE],
        };
        self.enclosed(|this| {
            for gain in gains {
                this.open_if(sum, 1);
                this.emit(Op::Add(hit, gain));
            }
        });
        self.enclosed(|this| {
            this.open_if(hit, 1);
            this.copy(weight, to, factor);
        });
        self.emit(Op::Move { from: weight, to: doubled, factor: 2 });
        self.emit(Op::Move { from: doubled, to: weight, factor: 1 });
        self.emit(Op::EndLoop(weight));
    }
}
