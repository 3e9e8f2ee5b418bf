//! Conditions, and the statements that branch or repeat.

use super::super::cells::{Cell, Op, idiom};
use super::super::syntax::ast::Operator;
use super::super::tree::{Arm, Block, Expr, ExprKind, Range, SiteId, VariableId};
use super::jump::Scope;
use super::{Lowerer, MINUS_ONE};

impl Lowerer<'_> {
    /// The rest of the construct runs only if the condition has this outcome.
    pub(super) fn require(&mut self, condition: &Expr, outcome: bool) {
        if self.facts.truth(condition) == Some(outcome) {
            return;
        }
        self.from(condition.span, |this| match &condition.kind {
            ExprKind::Not(operand) => this.require(operand, !outcome),
            _ if outcome != this.direct_outcome(condition) => {
                let otherwise = this.fork(|this| this.require(condition, !outcome), |_| {});
                this.open_if(otherwise, 1);
            }
            ExprKind::Binary(Operator::And | Operator::Or, operands) => {
                operands.iter().for_each(|operand| this.require(operand, outcome));
            }
            ExprKind::Binary(operator, operands) if operator.is_comparison() => {
                let (cell, most) = this.compare(*operator, operands);
                this.open_if(cell, most);
            }
            _ => {
                let cell = this.value(condition);
                this.open_if(cell, this.facts.range(condition).high);
            }
        });
    }

    /// The outcome that brackets test for directly. The other takes a flag.
    pub(super) fn direct_outcome(&self, condition: &Expr) -> bool {
        use Operator::*;
        match &condition.kind {
            ExprKind::Not(operand) => !self.direct_outcome(operand),
            ExprKind::Binary(LessOrEqual | GreaterOrEqual, operands) => {
                operands.iter().any(|it| self.slack(it).is_some())
            }
            ExprKind::Binary(Equal | Or, _) => false,
            _ => true,
        }
    }

    /// A constant that can be made one more or one less, to turn `<=` into `<`.
    fn slack(&self, operand: &Expr) -> Option<u8> {
        self.facts.constant(operand).filter(|&it| it != 0 && it != u8::MAX)
    }

    /// A cell that is not zero if a comparison has its direct outcome, and the most that it can hold.
    ///
    /// An order is tested by one idiom, as `x < y`. So `a > b` is `b < a`, and `a <= b` fails if `b < a`.
    /// With a constant it holds directly: `a <= 9` is `a < 10`, and `9 <= a` is `8 < a`.
    fn compare(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> (Cell, u8) {
        use Operator::*;
        let is_zero = |operand| self.facts.constant(operand) == Some(0);
        let (slack, most) =
            ([left, right].map(|it| self.slack(it).is_some()), self.facts.range(left).high);
        match operator {
            Equal | NotEqual | Greater if is_zero(right) => (self.value(left), most),
            Equal | NotEqual => {
                let cell = self.value(left);
                self.add(right, cell, MINUS_ONE);
                (cell, u8::MAX)
            }
            _ => {
                let is_strict = matches!(operator, Less | Greater);
                let is_left_less =
                    matches!(operator, Less | LessOrEqual) == (is_strict || slack.contains(&true));
                let frame = self.frame(3);
                let cells = if is_left_less { [frame, frame + 2] } else { [frame + 2, frame] };
                let adjusted = slack.iter().position(|&it| it && !is_strict);
                for (side, operand) in [left, right].into_iter().enumerate() {
                    match self.slack(operand).filter(|_| adjusted == Some(side)) {
                        Some(constant) if cells[side] == frame => {
                            self.emit(Op::Add(frame, constant - 1))
                        }
                        Some(constant) => self.emit(Op::Add(frame + 2, constant + 1)),
                        None => self.set(operand, cells[side]),
                    }
                }
                self.emit(Op::Idiom(frame, idiom::difference()));
                (frame + 2, u8::MAX)
            }
        }
    }

    /// Lowers `then` behind the brackets that `test` opens. Returns a flag that is 1 if they were skipped.
    pub(super) fn fork(
        &mut self,
        test: impl FnOnce(&mut Self),
        then: impl FnOnce(&mut Self),
    ) -> Cell {
        let cell = self.code.frame(1);
        self.emit(Op::Add(cell, 1));
        self.enclosed(|this| {
            // A fault in the test must skip both ways.
            this.within(Scope::Flag { cell, raise: None }, test);
            this.emit(Op::Add(cell, MINUS_ONE));
            then(this);
        });
        cell
    }

    pub(super) fn choice(&mut self, arms: &[Arm], otherwise: &Block) {
        for (index, Arm { site, condition, body }) in arms.iter().enumerate() {
            self.stop_at(*site);
            let (truth, is_last) = (self.facts.truth(condition), index + 1 == arms.len());
            if truth == Some(false) {
                continue;
            } else if truth == Some(true) || is_last && otherwise.is_empty() {
                self.require(condition, true);
                return self.block(body);
            }
            // The last two blocks can change places, to suit the test.
            let is_swapped = is_last && !self.direct_outcome(condition);
            let first = if is_swapped { otherwise } else { body };
            let flag =
                self.fork(|this| this.require(condition, !is_swapped), |this| this.block(first));
            self.open_if(flag, 1);
            if is_swapped {
                return self.block(body);
            }
        }
        self.block(otherwise);
    }

    /// The test stands once, at the top of a loop that each success keeps going.
    pub(super) fn repetition(&mut self, site: SiteId, condition: &Expr, body: &Block) {
        if self.facts.truth(condition) == Some(false) {
            return self.stop_at(site);
        }
        if let Some(cell) = self.tested_cell(condition).filter(|_| !self.facts.may_jump(site)) {
            self.emit(Op::Loop(cell));
            self.defer(Op::EndLoop(cell));
            return self.block(body);
        }
        let cell = self.code.frame(1);
        self.emit(Op::Add(cell, 1));
        self.emit(Op::Loop(cell));
        self.defer(Op::EndLoop(cell));
        self.stop_at(site);
        if self.facts.truth(condition).is_none() {
            self.emit(Op::Add(cell, MINUS_ONE));
            self.require(condition, true);
            self.emit(Op::Add(cell, 1));
        }
        self.within(Scope::Loop { cell, is_flag: true }, |this| this.block(body));
    }

    /// The cell of `x`, if the condition is `x`, `x != 0` or `x > 0`.
    fn tested_cell(&self, condition: &Expr) -> Option<Cell> {
        match &condition.kind {
            ExprKind::Binary(Operator::NotEqual | Operator::Greater, operands) => {
                self.holder(&operands[0]).filter(|_| self.facts.constant(&operands[1]) == Some(0))
            }
            _ => self.holder(condition),
        }
    }

    pub(super) fn count(&mut self, counter: VariableId, [start, end]: [&Expr; 2], body: &Block) {
        let [first, last]: [Range; 2] = [start, end].map(|bound| self.facts.range(bound));
        let counter = self.declare_here(counter);
        self.set(start, counter);
        let is_ordered = first.high <= last.low;
        let frame = self.frame(if is_ordered { 1 } else { 3 });
        let trips = if is_ordered { frame } else { frame + 2 };
        self.set(end, trips);
        let factor = if is_ordered { MINUS_ONE } else { 1 };
        match first.constant() {
            Some(constant) => self.emit(Op::Add(frame, constant.wrapping_mul(factor))),
            None => self.copy(counter, frame, factor),
        }
        if !is_ordered {
            self.emit(Op::Idiom(frame, idiom::difference()));
        }
        self.open_countdown(trips);
        self.within(Scope::Loop { cell: trips, is_flag: false }, |this| this.block(body));
        self.emit(Op::Add(counter, 1));
    }
}
