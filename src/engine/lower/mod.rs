//! From the optimiser's statements to [`Bytecode`].

mod pins;
mod schedule;

use super::bytecode::{Bytecode, Io, Op, Place};
use super::checkpoint::Checkpoint;
use super::optimiser::{Ir, Loop, Statement, Values};
use super::{Engine, native};
use pins::Pins;
use schedule::Scheduler;

/// Either engine can run the code, but it suits the one that is given.
pub(super) fn lower(Ir { statements, values, checkpoints, .. }: Ir, engine: Engine) -> Bytecode {
    let mut lowering = Lowering {
        values: &values,
        checkpoints: &checkpoints,
        scheduler: Scheduler::new(&values),
        io: Vec::new(),
        open: Vec::new(),
        last_target: 0,
        pins_cells: engine == Engine::Native && native::IS_AVAILABLE,
    };
    for (index, statement) in statements.iter().enumerate() {
        lowering.statement(statement, &statements[index + 1..]);
    }
    lowering.push(Op::Halt);
    let ((ops, registers), io) = (lowering.scheduler.finish(), lowering.io);
    Bytecode { ops, io, checkpoints, registers }
}

struct Lowering<'a> {
    values: &'a Values,
    checkpoints: &'a [Checkpoint],
    scheduler: Scheduler<'a>,
    io: Vec<Io>,
    open: Vec<OpenLoop>,
    /// The index of the last op that is jumped to.
    last_target: usize,
    /// Whether loops keep cells in registers. That gains nothing in the interpreter.
    pins_cells: bool,
}

struct OpenLoop {
    /// The index of its `JumpIfZero`, if it has one.
    entry: u32,
    /// The index of the first op of an iteration.
    iteration: u32,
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
            Statement::Io(io) => self.io(io),
            Statement::Shift(distance) => self.push(Op::Shift(distance)),
            Statement::Scan(scan) => self.push(Op::Scan(scan)),
            Statement::SaveBase => self.push(Op::SaveBase),
            Statement::RestoreBase => self.push(Op::RestoreBase),
            Statement::Guard(checkpoint) => self.push(Op::Guard(checkpoint)),
            Statement::Open(opened, _) => self.open(opened, following),
            Statement::Close(closed) => self.close(closed),
        }
    }

    /// Reads and writes in a row share one pause.
    fn io(&mut self, io: Io) {
        let index = self.io.len() as u32;
        self.io.push(io);
        let is_target = self.last_target == self.scheduler.ops.len();
        match self.scheduler.ops.last_mut() {
            Some(Op::Io(range)) if !is_target => range.end += 1,
            _ => self.push(Op::Io(index..index + 1)),
        }
    }

    fn open(&mut self, opened: Loop, body: &[Statement]) {
        let entry = self.scheduler.ops.len() as u32;
        if !opened.at_least_once {
            self.push(Op::JumpIfZero {
                test: self.scheduler.pins.location(opened.cell),
                target: 0,
            });
        }
        if !opened.at_most_once && self.pins_cells {
            self.pin(opened.cell, body);
        }
        let iteration = self.target();
        self.open.push(OpenLoop { entry, iteration });
    }

    fn pin(&mut self, counter: i32, body: &[Statement]) {
        use Statement::{Assign, Close, Guard, Shift};
        let pins = match *body {
            // Its guard has to pass before the loads too, so it must not be one that takes steps.
            [Guard(guard), Assign(ref block), Shift(stride), Close(_), ..]
                if self.checkpoints[guard as usize].steps == 0 =>
            {
                let pins = Pins::for_moving_loop(self.values, counter, block, stride);
                self.scheduler.ops.extend((pins.len() > 0).then_some(Op::Guard(guard)));
                pins
            }
            _ => Pins::for_stationary_loop(self.values, counter, body),
        };
        self.scheduler.repin(pins);
    }

    fn close(&mut self, closed: Loop) {
        let OpenLoop { entry, iteration } = self.open.pop().expect("brackets balance");
        if !closed.at_most_once {
            self.push(Op::JumpUnlessZero {
                test: self.scheduler.pins.location(closed.cell),
                target: iteration,
            });
            self.scheduler.repin(Pins::default());
        }
        if !closed.at_least_once {
            let test = self.scheduler.pins.location(closed.cell);
            self.scheduler.ops[entry as usize] = Op::JumpIfZero { test, target: self.target() };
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
