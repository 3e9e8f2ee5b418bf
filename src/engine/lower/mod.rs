//! From the optimiser's statements to [`Code`].

mod evaluate;
mod pins;
mod registers;
mod schedule;

use super::checkpoint::Checkpoint;
use super::code::{Code, Op, Place, Transfer};
use super::optimiser::{Ir, Loop, Statement, Values};
use super::{Engine, native};
use pins::Pins;
use schedule::Scheduler;

/// Either engine can run the code, but it suits the one that is given.
pub(super) fn lower(Ir { statements, values, checkpoints, .. }: Ir, engine: Engine) -> Code {
    let mut lowering = Lowering {
        values: &values,
        checkpoints: &checkpoints,
        scheduler: Scheduler::new(&values),
        transfers: Vec::new(),
        open: Vec::new(),
        last_target: 0,
        pins_cells: engine == Engine::Native && native::IS_AVAILABLE,
    };
    for (index, statement) in statements.iter().enumerate() {
        lowering.statement(statement, &statements[index + 1..]);
    }
    lowering.push(Op::Halt);
    let Lowering { scheduler: Scheduler { ops, registers, .. }, transfers, .. } = lowering;
    Code { ops, transfers, checkpoints, registers: registers.used() }
}

struct Lowering<'a> {
    values: &'a Values,
    checkpoints: &'a [Checkpoint],
    scheduler: Scheduler<'a>,
    transfers: Vec<Transfer>,
    open: Vec<OpenLoop>,
    /// The index of the last op that is jumped to.
    last_target: usize,
    /// To the interpreter a register is no quicker than a cell.
    pins_cells: bool,
}

struct OpenLoop {
    /// The index of its `Skip`, if it has one.
    entry: u32,
    /// The index of the first op of a round.
    round: u32,
}

impl Lowering<'_> {
    fn statement(&mut self, statement: &Statement, following: &[Statement]) {
        match *statement {
            Statement::Add { cell, amount } => {
                self.push(Op::Add { to: Place::Cell(cell), amount });
            }
            Statement::AddScaled { cell, from, factor } => {
                self.push(Op::AddScaled { to: Place::Cell(cell), from: Place::Cell(from), factor });
            }
            Statement::Clear { cell } => self.push(Op::Set { to: Place::Cell(cell), value: 0 }),
            Statement::Assign(ref block) => self.scheduler.schedule(block),
            Statement::Transfer(transfer) => self.transfer(transfer),
            Statement::Shift(distance) => self.push(Op::Shift(distance)),
            Statement::Scan(scan) => self.push(Op::Scan(scan)),
            Statement::Mark => self.push(Op::Mark),
            Statement::Return => self.push(Op::Return),
            Statement::Guard(checkpoint) => self.push(Op::Guard(checkpoint)),
            Statement::Open(opened, _) => self.open(opened, following),
            Statement::Close(closed) => self.close(closed),
        }
    }

    /// Transfers in a row share one pause.
    fn transfer(&mut self, transfer: Transfer) {
        let index = self.transfers.len() as u32;
        self.transfers.push(transfer);
        let is_target = self.last_target == self.scheduler.ops.len();
        match self.scheduler.ops.last_mut() {
            Some(Op::Transfer(range)) if !is_target => range.end += 1,
            _ => self.push(Op::Transfer(index..index + 1)),
        }
    }

    fn open(&mut self, opened: Loop, body: &[Statement]) {
        let entry = self.scheduler.ops.len() as u32;
        if !opened.at_least_once {
            self.push(Op::Skip { test: self.scheduler.pins.home(opened.cell), target: 0 });
        }
        if !opened.at_most_once && self.pins_cells {
            self.pin(opened.cell, body);
        }
        let round = self.target();
        self.open.push(OpenLoop { entry, round });
    }

    fn pin(&mut self, counter: i32, body: &[Statement]) {
        use Statement::{Assign, Close, Guard, Shift};
        let pins = match *body {
            // Its guard has to pass before the loads too, so it must not be one that takes steps.
            [Guard(guard), Assign(ref block), Shift(stride), Close(_), ..]
                if self.checkpoints[guard as usize].steps == 0 =>
            {
                let pins = Pins::sliding(self.values, counter, block, stride);
                self.scheduler.ops.extend((pins.len() > 0).then_some(Op::Guard(guard)));
                pins
            }
            _ => Pins::staying(self.values, counter, body),
        };
        self.scheduler.repin(pins);
    }

    fn close(&mut self, closed: Loop) {
        let OpenLoop { entry, round } = self.open.pop().expect("brackets balance");
        if !closed.at_most_once {
            self.push(Op::Repeat { test: self.scheduler.pins.home(closed.cell), target: round });
            self.scheduler.repin(Pins::default());
        }
        if !closed.at_least_once {
            let test = self.scheduler.pins.home(closed.cell);
            self.scheduler.ops[entry as usize] = Op::Skip { test, target: self.target() };
        }
    }

    /// The index of the next op, for a jump to it.
    fn target(&mut self) -> u32 {
        self.last_target = self.scheduler.ops.len();
        self.last_target as u32
    }

    fn push(&mut self, op: Op) {
        self.scheduler.ops.push(op);
    }
}
