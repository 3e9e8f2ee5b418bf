//! Arrays. An element with a constant index is a plain cell, and any other is reached by an idiom.

use super::super::cells::idiom::Array;
use super::super::cells::{Cell, Op, constant};
use super::super::tree::{Expr, Fault, VariableId};
use super::Lowerer;

impl Lowerer<'_> {
    fn array(&self, variable: VariableId) -> Array {
        Array(self.tree.length(variable))
    }

    /// The element's cell, if the index is a constant that is in range.
    pub(super) fn element(&self, array: VariableId, index: &Expr) -> Option<Cell> {
        let index = self.facts.constant(index).filter(|&it| it < self.tree.length(array))?;
        Some(self.cell(array) + Array::element(index))
    }

    pub(super) fn fill(&mut self, variable: VariableId, value: &Expr) {
        let first = self.declare(variable, self.array(variable).width());
        match self.facts.constant(value) {
            Some(byte) => {
                self.add_constants(variable, &vec![byte; self.tree.length(variable).into()])
            }
            None => {
                let value = self.prepare(variable, value, first + Array::VALUE, true);
                self.deliver(value, first + Array::VALUE);
                self.add_value_to_all(variable);
            }
        }
    }

    pub(super) fn list(&mut self, variable: VariableId, items: &[Expr]) {
        let first = self.declare(variable, self.array(variable).width());
        let constants = Vec::from_iter(items.iter().map(|it| self.facts.constant(it)));
        self.add_constants(variable, &Vec::from_iter(constants.iter().map(|it| it.unwrap_or(0))));
        for ((index, item), constant) in (0..=u8::MAX).zip(items).zip(constants) {
            if constant.is_none() {
                self.set(item, first + Array::element(index));
            }
        }
    }

    /// Bytes that lie close together, as a text's do, are shorter to make from a common base.
    fn add_constants(&mut self, variable: VariableId, bytes: &[u8]) {
        let (first, array) = (self.cell(variable), self.array(variable));
        let step =
            |amount: u8| if amount == 0 { 0 } else { constant::cost(amount) + Array::STRIDE };
        let cost = |&base: &u8| {
            let filling =
                if base == 0 { 0 } else { array.fill().code.len() + step(base) + step(array.0) };
            filling + bytes.iter().map(|byte| step(byte.wrapping_sub(base))).sum::<usize>()
        };
        let mut sorted = bytes.to_vec();
        sorted.sort_unstable();
        let quartiles = (1..4).map(|quarter| sorted[sorted.len() * quarter / 4]);
        let base = [0].into_iter().chain(quartiles).min_by_key(cost).unwrap_or(0);
        if base != 0 {
            self.emit(Op::Add(first + Array::VALUE, base));
            self.add_value_to_all(variable);
        }
        for (index, byte) in (0..=u8::MAX).zip(bytes) {
            self.emit(Op::Add(first + Array::element(index), byte.wrapping_sub(base)));
        }
    }

    fn add_value_to_all(&mut self, variable: VariableId) {
        let (first, array) = (self.cell(variable), self.array(variable));
        self.emit(Op::Add(first + Array::INDEX, array.0));
        self.emit(Op::Idiom(first, array.fill()));
    }

    pub(super) fn wipe(&mut self, variable: VariableId) {
        let (first, array) = (self.cell(variable), self.array(variable));
        self.emit(Op::Add(first + Array::INDEX, array.0));
        self.emit(Op::Idiom(first, array.wipe()));
    }

    /// Returns the cell that the element is copied to. It must be used up before the array is used again.
    pub(super) fn load(&mut self, variable: VariableId, index: &Expr) -> Cell {
        let slot = self.cell(variable) + Array::INDEX;
        let index = self.index(variable, index, true);
        self.deliver(index, slot);
        self.emit(Op::Idiom(self.cell(variable), self.array(variable).load()));
        slot
    }

    pub(super) fn store(&mut self, variable: VariableId, index: &Expr, value: &Expr) {
        let (first, is_plain) = (self.cell(variable), self.is_plain(variable, value));
        if let Some(element) = self.element(variable, index) {
            let from = (!is_plain).then(|| self.value(value));
            self.emit(Op::Clear(element));
            return match from {
                Some(from) => self.deliver(from, element),
                None => self.set(value, element),
            };
        }
        let index = self.index(variable, index, is_plain);
        let value = self.prepare(variable, value, first + Array::VALUE, true);
        self.deliver(value, first + Array::VALUE);
        self.deliver(index, first + Array::INDEX);
        self.emit(Op::Idiom(first, self.array(variable).store()));
    }

    /// Evaluates and checks an index. If `is_last`, nothing can disturb the array before it is used.
    fn index(&mut self, variable: VariableId, index: &Expr, is_last: bool) -> Cell {
        let fault = Fault::Index(self.tree.length(variable));
        let is_direct = is_last && !fault.is_possible(self.facts.range(index));
        let cell = self.prepare(variable, index, self.cell(variable) + Array::INDEX, is_direct);
        self.check(fault, index, cell);
        cell
    }

    /// Evaluates into one of the array's own cells if that is safe, or else into a new cell.
    fn prepare(
        &mut self,
        variable: VariableId,
        expr: &Expr,
        slot: Cell,
        may_be_direct: bool,
    ) -> Cell {
        if !may_be_direct || !self.is_plain(variable, expr) {
            return self.value(expr);
        }
        self.set(expr, slot);
        slot
    }

    /// Whether evaluating `expr` neither uses the array's cells, nor can fail and leave them in use.
    fn is_plain(&self, variable: VariableId, expr: &Expr) -> bool {
        !self.facts.has_effect(expr) && !self.tree.mentions(expr, variable)
    }

    fn deliver(&mut self, from: Cell, to: Cell) {
        if from != to {
            self.emit(Op::Move { from, to, factor: 1 });
        }
    }
}
