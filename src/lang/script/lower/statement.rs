//! Blocks, and the statements that neither branch nor use an array.

use super::super::cells::{Cell, Op, Origin};
use super::super::syntax::ast::Operator;
use super::super::tree::{Block, Expr, ExprKind, SiteId, Statement, StatementKind, VariableId};
use super::jump::Scope;
use super::{Lowerer, MINUS_ONE};

impl Lowerer<'_> {
    /// The statements after one that may jump form a segment, which stands behind that one's flag.
    pub(super) fn block(&mut self, block: &Block) {
        let (outer_desk, outer_origin) = (std::mem::take(&mut self.desk), self.origin);
        let reached =
            &block[..block.iter().take_while(|it| self.facts.is_reached(it.site)).count()];
        let mut segment = None;
        for (index, statement) in reached.iter().enumerate() {
            if index == 0 || reached[index - 1].has_block() {
                let length = reached[index..].iter().take_while(|it| !it.has_block()).count();
                self.prepare_texts(&reached[index..][..length]);
            }
            match statement.kind {
                // It stops each time that it tests.
                StatementKind::While(..) => self.origin = self.origin_of(statement.site),
                _ => self.stop_at(statement.site),
            }
            if index + 1 == reached.len() {
                self.enclosed(|this| this.statement(statement));
            } else if let Some(flag) = self.guarded(|this| this.statement(statement)) {
                self.end_segment(segment.replace(flag));
                self.emit(Op::If(flag));
                self.emit(Op::Add(flag, MINUS_ONE));
            }
        }
        self.end_segment(segment);
        self.clear_desk(outer_desk);
        for statement in reached {
            if let StatementKind::Let(variable, _)
            | StatementKind::Fill(variable, _)
            | StatementKind::List(variable, _) = statement.kind
            {
                self.origin =
                    Origin { span: self.tree.variables[variable].name, site: self.origin.site };
                self.release(variable);
            }
        }
        self.origin = outer_origin;
    }

    fn end_segment(&mut self, flag: Option<Cell>) {
        if let Some(flag) = flag {
            self.emit(Op::EndIf(flag));
        }
    }

    fn origin_of(&self, site: SiteId) -> Origin {
        Origin { span: self.tree.sites[site].head, site }
    }

    /// Starts a statement's code. The parts that one statement has been split into share a stop.
    pub(super) fn stop_at(&mut self, site: SiteId) {
        self.origin = self.origin_of(site);
        if !std::mem::replace(&mut self.has_stop[site], true) {
            self.emit(Op::Stop);
        }
    }

    fn statement(&mut self, &Statement { ref kind, site }: &Statement) {
        let is_loop: fn(&Scope) -> bool = |scope| matches!(scope, Scope::Loop { .. });
        match kind {
            StatementKind::Let(variable, value) => {
                let cell = self.declare(*variable, 1);
                self.set(value, cell);
            }
            StatementKind::Fill(array, value) => self.fill(*array, value),
            StatementKind::List(array, items) => self.list(*array, items),
            StatementKind::Assign(variable, value) => self.assign(*variable, value),
            StatementKind::Store { array, index, value } => self.store(*array, index, value),
            StatementKind::Print(value) => self.print(value),
            StatementKind::PrintNumber(value) => self.print_number(value),
            StatementKind::PrintText(bytes) => self.print_text(bytes),
            StatementKind::Discard(value) => _ = self.value(value),
            StatementKind::If { arms, otherwise } => self.choice(arms, otherwise),
            StatementKind::While(condition, body) => self.repetition(site, condition, body),
            StatementKind::For { counter, start, end, body } => {
                self.count(*counter, [start, end], body)
            }
            StatementKind::Block(block) => self.block(block),
            StatementKind::Break => self.leave(self.innermost(is_loop)),
            StatementKind::Continue => self.leave(self.innermost(is_loop) + 1),
            StatementKind::Return(value) => {
                let call = self.innermost(|scope| matches!(scope, Scope::Call { .. }));
                if let Scope::Call { result, factor } = self.jumps.scopes[call] {
                    self.add(value, result, factor);
                }
                self.leave(call);
            }
        }
    }

    /// Gives a variable its frame.
    pub(super) fn declare(&mut self, variable: VariableId, width: usize) -> Cell {
        let first = self.code.frame(width);
        self.emit(Op::Reserve(first..first + width));
        *self.cells[variable].insert(first)
    }

    /// Declares a byte that lives to the end of the construct.
    pub(super) fn declare_here(&mut self, variable: VariableId) -> Cell {
        let cell = self.declare(variable, 1);
        self.defer(Op::Clear(cell));
        cell
    }

    fn release(&mut self, variable: VariableId) {
        match self.tree.variables[variable].length {
            Some(_) => self.wipe(variable),
            None => self.emit(Op::Clear(self.cell(variable))),
        }
    }

    fn assign(&mut self, variable: VariableId, value: &Expr) {
        let (cell, tree) = (self.cell(variable), self.tree);
        // A debugger that stops in a call still shows the old value.
        let may_stop = self.facts.has_effect(value) && !matches!(value.kind, ExprKind::Read);
        let needs_old_value = may_stop || tree.mentions(value, variable);
        match &value.kind {
            ExprKind::Binary(operator @ (Operator::Add | Operator::Subtract), operands)
                if matches!(operands[0].kind, ExprKind::Variable(it) if it == variable)
                    && !tree.mentions(&operands[1], variable) =>
            {
                self.add(
                    &operands[1],
                    cell,
                    if *operator == Operator::Add { 1 } else { MINUS_ONE },
                );
            }
            _ if needs_old_value && self.facts.constant(value).is_none() => {
                let from = self.value(value);
                self.emit(Op::Clear(cell));
                self.emit(Op::Move { from, to: cell, factor: 1 });
            }
            _ => {
                self.emit(Op::Clear(cell));
                self.set(value, cell);
            }
        }
    }
}
