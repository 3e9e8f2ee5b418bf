//! From the cell form to BF.

use std::iter::repeat_n;

use boustro::Command::{self, Close, Decrement, Increment, Input, Left, Open, Output, Right};
use boustro::debugger::Row;
use boustro::{Balanced, Error, Program, Span};

use super::super::limits;
use super::constant::{self, Product};
use super::lifetime::lifetimes;
use super::place::Placement;
use super::{Cell, Code, Op};

pub(crate) struct Generated {
    pub(crate) program: Balanced,
    /// Which site each stretch of commands belongs to.
    pub(crate) rows: Vec<Row>,
    /// For each cell that is used, its number on the tape.
    pub(crate) positions: Vec<Option<usize>>,
}

pub(crate) fn generate(mut code: Code) -> Result<Generated, Error> {
    let lifetimes = lifetimes(&code);
    // Nothing can see the tape after the end. The cells keep their places, since they are not cleared.
    while code.ops.pop_if(|(op, _)| is_silent(op)).is_some() {}
    let placement = Placement::new(&code, &lifetimes)?;
    let positions = Vec::from_iter((0..code.cell_count()).map(|cell| placement.position(cell)));

    let (program, span, mut rows) = (Program::new(), Span::before(0), Vec::<Row>::new());
    let mut writer =
        Writer { placement: &placement, positions: &positions, program, head: 0, at: 0, span };
    for (at, (op, origin)) in code.ops.iter().enumerate() {
        let (command, is_start) = (writer.program.ops().len(), matches!(op, Op::Stop));
        if is_start || rows.last().is_none_or(|row| row.statement != origin.site) {
            rows.push(Row { command, statement: origin.site, is_start });
        }
        (writer.at, writer.span) = (at, origin.span);
        writer.op(op);
        limits::check_commands(writer.program.ops().len(), origin.span)?;
    }
    Ok(Generated { program: Balanced::new(writer.program)?, rows, positions })
}

fn is_silent(op: &Op) -> bool {
    match op {
        Op::Add(..) | Op::Clear(_) | Op::Move { .. } | Op::Copy { .. } => true,
        Op::Idiom(_, idiom) => !idiom.code.contains('.'),
        _ => false,
    }
}

struct Writer<'a> {
    placement: &'a Placement<'a>,
    positions: &'a [Option<usize>],
    program: Program<Command>,
    head: usize,
    /// The operation that is being written, and its source.
    at: usize,
    span: Span,
}

impl Writer<'_> {
    fn position(&self, cell: Cell) -> usize {
        self.positions[cell].expect("an operation uses it")
    }

    fn op(&mut self, op: &Op) {
        let position = |cell| self.position(cell);
        match *op {
            Op::Add(cell, amount) => self.add(position(cell), amount),
            Op::Clear(cell) => self.write(position(cell), [Open, Decrement, Close]),
            Op::Move { from, to, factor } => self.drain(position(from), &[(position(to), factor)]),
            Op::Copy { from, to, factor, via } => {
                let [from, to, via] = [from, to, via].map(position);
                self.drain(from, &[(to, factor), (via, 1)]);
                self.drain(via, &[(from, 1)]);
            }
            Op::Read(cell) => self.write(position(cell), [Input]),
            Op::Write(cell) => self.write(position(cell), [Output]),
            Op::Loop(cell) | Op::If(cell) => self.write(position(cell), [Open]),
            Op::EndLoop(cell) | Op::EndIf(cell) => self.write(position(cell), [Close]),
            Op::Idiom(first, ref idiom) => {
                let is_mirrored = self.placement.is_mirrored(first);
                let commands =
                    idiom.code.chars().filter_map(Command::from_symbol).map(
                        |command| match command {
                            Right if is_mirrored => Left,
                            Left if is_mirrored => Right,
                            _ => command,
                        },
                    );
                self.write(position(first + idiom.entry), commands);
                self.head = self.position(first + idiom.exit);
            }
            // Each statement needs a command of its own to stop at.
            Op::Stop => self.write(self.head, [Right, Left]),
            Op::Reserve(_) => {}
        }
    }

    /// Walks to a cell of the tape, and goes on with `commands` there.
    fn write(&mut self, position: usize, commands: impl IntoIterator<Item = Command>) {
        let walk =
            repeat_n(if position > self.head { Right } else { Left }, position.abs_diff(self.head));
        self.program.extend_from(walk.chain(commands), self.span);
        self.head = position;
    }

    fn count(&mut self, position: usize, amount: u8) {
        let command = if (amount as i8) < 0 { Decrement } else { Increment };
        if amount != 0 {
            self.write(position, repeat_n(command, constant::length(amount)));
        }
    }

    /// Adds by a loop, if a spare cell is near enough for that to be shorter.
    fn add(&mut self, position: usize, amount: u8) {
        let product = Product::of(amount);
        let distances =
            (1..).take_while(|&distance| product.length(distance) < constant::length(amount));
        let sides = |distance| {
            let (left, right) = (position.checked_sub(distance), Some(position + distance));
            if self.head < position { [left, right] } else { [right, left] }
        };
        let mut nearby = distances.flat_map(sides).flatten();
        let Some(counter) = nearby.find(|&it| self.placement.is_spare(it, self.at)) else {
            return self.count(position, amount);
        };
        self.count(counter, product.start);
        self.write(counter, [Open]);
        self.count(position, product.factor);
        self.count(counter, product.step.wrapping_neg());
        self.write(counter, [Close]);
        self.count(position, product.rest);
    }

    /// Counts a cell down to zero, and adds to others each time.
    fn drain(&mut self, from: usize, targets: &[(usize, u8)]) {
        self.write(from, [Open, Decrement]);
        targets.iter().for_each(|&(to, factor)| self.add(to, factor));
        self.write(from, [Close]);
    }
}
