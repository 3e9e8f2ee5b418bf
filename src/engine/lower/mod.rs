//! From the optimiser's statements to [`Bytecode`].

mod promotion;
mod schedule;

use super::bytecode::{Bytecode, Io, Op, Place};
use super::checkpoint::Checkpoint;
use super::optimiser::{Ir, Loop, Statement, Values};
use super::{Engine, native};
use promotion::PromotedCells;
use schedule::Scheduler;

/// Lowers the IR to bytecode that is tuned for `engine`. Either engine can run the result.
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
                test: self.scheduler.promoted.location(opened.cell),
                target: 0,
            });
        }
        if !opened.at_most_once && self.pins_cells {
            self.it(opened.cell, body);
        }
        let iteration = self.target();
        self.open.push(OpenLoop { entry, iteration });
    }

    fn it(&mut self, counter: i32, body: &[Statement]) {
        use Statement::{Assign, Close, Guard, Shift};
        let promoted = match *body {
            // The guard is repeated before the promoted cells are loaded. One that counts steps
            // would then count them twice, so it is excluded.
            [Guard(guard), Assign(ref block), Shift(stride), Close(_), ..]
                if self.checkpoints[guard as usize].steps == 0 =>
            {
                let promoted = PromotedCells::for_moving_loop(self.values, counter, block, stride);
                self.scheduler.ops.extend((promoted.len() > 0).then_some(Op::Guard(guard)));
                promoted
            }
            _ => PromotedCells::for_stationary_loop(self.values, counter, body),
        };
        self.scheduler.set_promoted(promoted);
    }

    fn close(&mut self, closed: Loop) {
        let OpenLoop { entry, iteration } = self.open.pop().expect("brackets balance");
        if !closed.at_most_once {
            self.push(Op::JumpUnlessZero {
                test: self.scheduler.promoted.location(closed.cell),
                target: iteration,
            });
            self.scheduler.set_promoted(PromotedCells::default());
        }
        if !closed.at_least_once {
            let test = self.scheduler.promoted.location(closed.cell);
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
