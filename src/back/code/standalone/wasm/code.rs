//! Instruction selection: from statements to WebAssembly.

use boustro::optimiser::{Action, BinaryOperator, Expression, Statement, Variable};
use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, ValType};

use super::super::may_overflow;
use super::super::outline::{self, Item};
use super::memory::{BIAS, BYTE, Memory, global};
use super::runtime::{Routine, part_index};
use crate::back::code::positions::Positions;

/// The locals: the pointer, two scratch values, and then the temporaries.
const P: u32 = 0;
const LEFT: u32 = 1;
const RIGHT: u32 = 2;
const TEMPORARIES: u32 = 3;

/// A function that takes the pointer and returns it.
pub(super) fn body(
    function: &outline::Function,
    memory: &mut Memory,
    positions: &Positions<'_>,
) -> Function {
    let mut body = Function::new([(TEMPORARIES - 1 + function.temporaries(), ValType::I32)]);
    let mut emitter = Emitter { code: body.instructions(), memory };
    for line in &function.lines {
        match line {
            Item::Call(index) => {
                _ = emitter.code.local_get(P).call(part_index(*index)).local_set(P)
            }
            Item::Statement(statement) => emitter.statement(statement, positions),
        }
    }
    emitter.code.local_get(P).end();
    body
}

struct Emitter<'a> {
    code: InstructionSink<'a>,
    memory: &'a mut Memory,
}

impl<'a> Emitter<'a> {
    fn statement(&mut self, statement: &Statement, positions: &Positions<'_>) {
        match statement.action {
            Action::Assign(Variable::Temporary(index), ref value) => {
                self.exact(value).local_set(TEMPORARIES + index);
            }
            Action::Assign(Variable::Cell(cell), ref value) => {
                self.store(cell, |it| _ = it.value(value))
            }
            Action::Add(cell, ref amount) => self.update(cell, |it| _ = it.value(amount).i32_add()),
            Action::Subtract(cell, ref amount) => {
                self.update(cell, |it| _ = it.value(amount).i32_sub())
            }
            Action::Read(cell) => self.update(cell, |it| _ = it.code.call(Routine::Input.index())),
            Action::Write(ref value) => _ = self.value(value).call(Routine::Output.index()),
            Action::Print(ref bytes) => {
                self.memory.push_string(&mut self.code, bytes);
                self.code.call(Routine::Print.index());
            }
            Action::Move(distance) => _ = self.pointer(distance).local_set(P),
            Action::Scan { cell, adding, stride } => {
                self.load(cell).if_(BlockType::Empty).loop_(BlockType::Empty);
                if adding != 0 {
                    self.update(cell, |it| _ = it.code.i32_const(adding).i32_add());
                }
                self.pointer(stride).local_set(P);
                self.load(cell).br_if(0).end().end();
            }
            Action::If(cell) => _ = self.load(cell).if_(BlockType::Empty),
            Action::While(cell) => {
                _ = self.load(cell).if_(BlockType::Empty).loop_(BlockType::Empty)
            }
            Action::Do => _ = self.code.loop_(BlockType::Empty),
            Action::EndIf => _ = self.code.end(),
            Action::EndWhile(cell) => _ = self.load(cell).br_if(0).end().end(),
            Action::EndDo(cell) => _ = self.load(cell).br_if(0).end(),
            Action::Check(cell) => {
                self.pointer(cell).global_get(global::ORIGIN).i32_lt_s().if_(BlockType::Empty);
                let place = positions.of(&statement.commands) + "\n";
                self.memory.push_string(&mut self.code, place.as_bytes());
                self.code.call(Routine::Underflow.index()).end();
            }
            Action::Clamp(cell) => {
                self.pointer(cell).global_get(global::ORIGIN).i32_lt_s().if_(BlockType::Empty);
                self.code.global_get(global::ORIGIN).i32_const(self.memory.bytes(cell));
                self.code.i32_sub().local_set(P).end();
            }
            Action::Guard { low, high } => {
                if let Some(cell) = low {
                    self.pointer(cell).global_get(global::START).i32_lt_s();
                    self.grow_if(cell);
                }
                if let Some(cell) = high {
                    self.pointer(cell).global_get(global::END).i32_ge_s();
                    self.grow_if(cell);
                }
            }
        }
    }

    fn grow_if(&mut self, cell: i32) {
        self.code.if_(BlockType::Empty).local_get(P).i32_const(self.memory.bytes(cell));
        self.code.call(Routine::Grow.index()).local_set(P).end();
    }

    /// Pushes the value, with any bits above the width of a cell.
    fn value(&mut self, value: &Expression) -> &mut InstructionSink<'a> {
        match value {
            Expression::Constant(number) => self.code.i32_const(*number as i32),
            Expression::Variable(Variable::Cell(cell)) => self.load(*cell),
            Expression::Variable(Variable::Temporary(index)) => {
                self.code.local_get(TEMPORARIES + index)
            }
            Expression::Conditional(parts) => {
                let [test, then, otherwise] = &**parts;
                self.value(then);
                self.value(otherwise);
                self.exact(test).select()
            }
            Expression::Binary(operator, operands) => {
                let push = if may_overflow(value) { Self::value } else { Self::exact };
                operands.iter().for_each(|operand| _ = push(self, operand));
                self.operate(*operator, &operands[1])
            }
        }
    }

    fn operate(
        &mut self,
        operator: BinaryOperator,
        right: &Expression,
    ) -> &mut InstructionSink<'a> {
        let code = &mut self.code;
        match operator {
            BinaryOperator::Add => code.i32_add(),
            BinaryOperator::Subtract => code.i32_sub(),
            BinaryOperator::Multiply => code.i32_mul(),
            BinaryOperator::Divide if matches!(right, Expression::Constant(1..)) => {
                code.i32_div_u()
            }
            BinaryOperator::Divide => {
                code.local_tee(RIGHT).i32_const(1).local_get(RIGHT).select().i32_div_u()
            }
            BinaryOperator::Min => {
                code.local_set(RIGHT).local_tee(LEFT).local_get(RIGHT);
                code.local_get(LEFT).local_get(RIGHT).i32_lt_u().select()
            }
            BinaryOperator::Equal => code.i32_eq(),
            BinaryOperator::NotEqual => code.i32_ne(),
        }
    }

    /// Pushes the value cut to the width of a cell.
    fn exact(&mut self, value: &Expression) -> &mut InstructionSink<'a> {
        let mask = self.memory.bits.max() as i32;
        let code = self.value(value);
        if may_overflow(value) && mask != -1 { code.i32_const(mask).i32_and() } else { code }
    }

    fn pointer(&mut self, cell: i32) -> &mut InstructionSink<'a> {
        self.code.local_get(P).i32_const(self.memory.bytes(cell)).i32_add()
    }

    /// Pushes an address, and returns the offset of the cell from that address.
    fn address(&mut self, cell: i32) -> MemArg {
        let offset = u64::try_from(BIAS + self.memory.bytes(cell));
        if offset.is_ok() {
            self.code.local_get(P);
        } else {
            self.pointer(cell);
        }
        MemArg {
            offset: offset.unwrap_or(BIAS as u64),
            align: self.memory.bytes(1).ilog2(),
            ..BYTE
        }
    }

    fn load(&mut self, cell: i32) -> &mut InstructionSink<'a> {
        match self.address(cell) {
            at @ MemArg { align: 0, .. } => self.code.i32_load8_u(at),
            at @ MemArg { align: 1, .. } => self.code.i32_load16_u(at),
            at => self.code.i32_load(at),
        }
    }

    fn store(&mut self, cell: i32, push_value: impl FnOnce(&mut Self)) {
        let at = self.address(cell);
        push_value(self);
        match at.align {
            0 => self.code.i32_store8(at),
            1 => self.code.i32_store16(at),
            _ => self.code.i32_store(at),
        };
    }

    /// Stores what `change` makes of the cell's value.
    fn update(&mut self, cell: i32, change: impl FnOnce(&mut Self)) {
        self.store(cell, |it| {
            it.load(cell);
            change(it);
        });
    }
}
