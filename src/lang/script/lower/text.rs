//! Printing. A known byte is reached from the last one that was printed, not from zero.

use std::sync::Arc;

use boustro::{Program, printer};

use super::super::cells::idiom::{self, Idiom};
use super::super::cells::{Cell, Op, constant};
use super::super::tree::{Expr, Range, Statement, StatementKind};
use super::{Lowerer, MINUS_ONE};

/// From this length on, the texts of a passage repay the shared printer's table of values.
const LONG_TEXT: usize = 16;

const MOST_PENS: usize = 3;

/// The cells that one block prints its texts from.
#[derive(Default)]
pub(super) struct Desk {
    pens: Vec<Pen>,
    /// The code for the next texts, from the last, if they share a table. Each has the table's first cell.
    prepared: Vec<(Cell, Arc<Idiom>)>,
    /// The cells of all its tables.
    tables: Vec<Cell>,
}

/// A cell that prints, and the byte that it holds.
struct Pen {
    cell: Cell,
    byte: u8,
}

impl Lowerer<'_> {
    pub(super) fn print(&mut self, value: &Expr) {
        if let Some(byte) = self.facts.constant(value) {
            return self.print_bytes(&[byte]);
        }
        let cell = self.holder(value).unwrap_or_else(|| self.value(value));
        self.emit(Op::Write(cell));
    }

    pub(super) fn print_number(&mut self, value: &Expr) {
        let Range { low, high } = self.facts.range(value);
        if let Some(number) = self.facts.constant(value) {
            return self.print_bytes(number.to_string().as_bytes());
        } else if high <= 9 {
            let cell = self.value(value);
            self.emit(Op::Add(cell, b'0'));
            return self.emit(Op::Write(cell));
        }
        let idiom = idiom::print_number();
        let frame = self.frame(idiom.width);
        self.set(value, frame + 1);
        if low > 0 {
            return self.emit(Op::Idiom(frame, idiom));
        }
        let is_zero = self.code.frame(1);
        self.emit(Op::Add(is_zero, 1));
        self.emit(Op::If(frame + 1));
        self.emit(Op::Add(is_zero, MINUS_ONE));
        self.emit(Op::Idiom(frame, idiom));
        self.emit(Op::EndIf(frame + 1));
        self.open_if(is_zero, 1);
        self.print_alone(b"0");
    }

    /// Plans the texts of a passage: statements that run one after the other, with no block among them.
    pub(super) fn prepare_texts(&mut self, passage: &[Statement]) {
        let mut bytes = Program::new();
        for Statement { kind, site } in passage {
            if let StatementKind::PrintText(text) = kind {
                bytes.extend_from(text.iter().copied(), self.tree.sites[*site].span);
            }
        }
        if bytes.ops().len() >= LONG_TEXT {
            let pieces = idiom::pieces(&printer(&bytes).expect("a script is far below its limit"));
            let first = self.code.frame(pieces[0].width);
            self.desk.tables.extend(first..self.code.cell_count());
            self.desk.prepared = pieces.into_iter().rev().map(|piece| (first, piece)).collect();
        }
    }

    pub(super) fn print_text(&mut self, text: &[u8]) {
        match self.desk.prepared.pop_if(|_| !text.is_empty()) {
            Some((first, piece)) => self.emit(Op::Idiom(first, piece)),
            None => self.print_bytes(text),
        }
    }

    fn print_bytes(&mut self, bytes: &[u8]) {
        for (index, &byte) in bytes.iter().enumerate() {
            let pen = self.pen_for(byte, &bytes[index + 1..]);
            let (cell, old) =
                (self.desk.pens[pen].cell, std::mem::replace(&mut self.desk.pens[pen].byte, byte));
            self.emit(Op::Add(cell, byte.wrapping_sub(old)));
            self.emit(Op::Write(cell));
        }
    }

    /// The nearest pen, or a new one if that is as near, or if the text soon needs the old one again.
    fn pen_for(&mut self, byte: u8, rest: &[u8]) -> usize {
        /// What it takes to walk to a new pen and to clear it.
        const NEW_PEN: usize = 4;
        let cost = |from: u8, to: u8| constant::cost(to.wrapping_sub(from));
        let nearest = self.desk.pens.iter().enumerate().min_by_key(|(_, pen)| cost(pen.byte, byte));
        let is_best = |&(_, pen): &(usize, &Pen)| {
            let saved = rest
                .iter()
                .take(4)
                .map(|&next| cost(byte, next).saturating_sub(cost(pen.byte, next)));
            self.desk.pens.len() == MOST_PENS
                || cost(pen.byte, byte) + saved.max().unwrap_or(0) <= cost(0, byte) + NEW_PEN
        };
        nearest.filter(is_best).map(|(index, _)| index).unwrap_or_else(|| {
            self.desk.pens.push(Pen { cell: self.code.frame(1), byte: 0 });
            self.desk.pens.len() - 1
        })
    }

    /// Prints in a branch, which must leave the block's pens as they are.
    pub(super) fn print_alone(&mut self, bytes: &[u8]) {
        let outer = std::mem::take(&mut self.desk);
        self.print_bytes(bytes);
        self.clear_desk(outer);
    }

    pub(super) fn clear_desk(&mut self, outer: Desk) {
        let Desk { pens, tables, .. } = std::mem::replace(&mut self.desk, outer);
        for cell in pens.into_iter().map(|pen| pen.cell).chain(tables) {
            self.emit(Op::Clear(cell));
        }
    }
}
