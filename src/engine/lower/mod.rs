//! From the guarded IR to [`Bytecode`].

mod polls;
mod promotion;
mod scan_back;
mod schedule;

use super::bytecode::{Bytecode, Op, Place, Poll};
use super::verify;
use crate::optimiser::{Guard, Inst, Io, Ir, Kind, Loop, Scan};
use promotion::PromotedCells;
use schedule::Scheduler;

/// Either engine can run the code, however it is tuned.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Whether a register is quicker than a cell, as it is in native code. Busy cells are then kept
    /// in registers. The interpreter does best with the fewest ops, and with ops on cells alone.
    pub(super) favours_registers: bool,
    /// Whether the code looks at the stop flag.
    pub(super) polls: bool,
}

pub(super) fn lower(ir: &Ir, Tuning { favours_registers, polls }: Tuning) -> Bytecode {
    let counts_steps = ir.settings.counts_steps;
    let mut lowering = Lowering {
        ir,
        scheduler: Scheduler::new(
            &ir.values,
            Bytecode { counts_steps, ..<_>::default() },
            favours_registers,
        ),
        open: Vec::new(),
        last_target: 0,
        // A charge that fails needs the tape to be up to date.
        promotes: favours_registers && !counts_steps,
    };
    let mut round_trips = scan_back::round_trips(&ir.insts).into_iter().peekable();
    let mut polls = if polls { polls::place(&ir.insts) } else { Vec::new() }.into_iter().peekable();
    for (index, inst) in ir.insts.iter().enumerate() {
        lowering.mark_start();
        if polls.next_if_eq(&index).is_some() {
            lowering.poll(inst);
        }
        if round_trips.peek().is_some_and(|&(out, _)| out == index) {
            lowering.push(Op::SaveBase);
        }
        let returns = round_trips.next_if(|&(_, back)| back == index).is_some();
        lowering.inst(inst, &ir.insts[index + 1..], returns);
    }
    lowering.mark_start();
    lowering.push(Op::Halt);
    let code = lowering.scheduler.finish();
    // Native code is entered on the strength of this proof, so every build runs it.
    if let Some(index) = verify::unguarded_op(&code) {
        panic!("no guard covers op {index}: {:?}", code.ops[index]);
    }
    code
}

struct Lowering<'a> {
    ir: &'a Ir,
    scheduler: Scheduler<'a>,
    open: Vec<OpenLoop>,
    /// The index of the last op that is jumped to.
    last_target: usize,
    promotes: bool,
}

struct OpenLoop {
    /// The index of the loop's `JumpIfZero`, if there is one.
    entry: u32,
    /// The index of the first op of an iteration.
    iteration: u32,
}

impl Lowering<'_> {
    /// `returns` says whether the instruction is a scan that can start from the saved base.
    fn inst(&mut self, inst: &Inst, following: &[Inst], returns: bool) {
        match inst.kind {
            Kind::Add { cell, amount } => self.push(Op::Add { to: Place::Cell(cell), amount }),
            Kind::Assign(ref block) => self.scheduler.schedule(block),
            Kind::Io(io) => self.io(io, inst.commands.start),
            Kind::Shift(distance) => self.push(Op::Shift(distance)),
            Kind::Scan(scan) => self.scan(scan, inst, returns),
            Kind::Guard(ref guard) => self.guard(**guard),
            Kind::Open(opened, _) => self.open(opened, following),
            Kind::Close(closed) => self.close(closed),
            Kind::Visit(_) | Kind::Check(_) | Kind::Clamp(_) => {
                unreachable!("guards stand for the tape's ends")
            }
        }
    }

    /// Reads and writes in a row share one pause.
    fn io(&mut self, io: Io, command: u32) {
        let code = &mut self.scheduler.code;
        let (index, is_target) = (code.io.len() as u32, self.last_target == code.ops.len());
        code.io.push((io, command));
        match code.ops.last_mut() {
            Some(Op::Io(range)) if !is_target => range.end += 1,
            _ => self.push(Op::Io(index..index + 1)),
        }
    }

    fn scan(&mut self, scan: Scan, inst: &Inst, returns: bool) {
        let end = inst.checkpoint_after().expect("a scan ends at a checkpoint");
        let steps = end.command - inst.commands.start - 1;
        let charge = Op::ChargeScan { stride: scan.stride, steps, end };
        let code = &mut self.scheduler.code;
        code.ops.extend(code.counts_steps.then_some(Op::MarkScan));
        code.ops.extend(returns.then_some(Op::RestoreBase));
        code.ops.push(Op::Scan(scan));
        code.ops.extend(code.counts_steps.then_some(charge));
    }

    /// A repeated guard shares the entry of its first copy, so the code resumes at that copy.
    fn guard(&mut self, guard: Guard) {
        let (next, guards) = (self.next_op(), &mut self.scheduler.code.guards);
        if guards.last().is_none_or(|&(last, _)| last != guard) {
            guards.push((guard, next));
        }
        let index = guards.len() as u32 - 1;
        self.push(Op::Guard(index));
    }

    /// Comes before a scan or a `Close`.
    fn poll(&mut self, inst: &Inst) {
        let end = inst.checkpoint_after().expect("a loop ends at a checkpoint");
        let is_scan = matches!(inst.kind, Kind::Scan(_));
        let command = if is_scan { inst.commands.start } else { end.command - 1 };
        let (op, promoted) = (self.next_op(), self.scheduler.promoted.dirty());
        self.scheduler.code.polls.push(Poll { op, command, head: end.head, promoted });
    }

    fn open(&mut self, opened: Loop, body: &[Inst]) {
        let entry = self.next_op();
        if !opened.at_least_once {
            let test = self.scheduler.promoted.location(opened.cell);
            self.push(Op::JumpIfZero { test, target: 0 });
        }
        if !opened.at_most_once && self.promotes {
            self.promote(opened.cell, body);
        }
        let iteration = self.target();
        self.open.push(OpenLoop { entry, iteration });
    }

    fn promote(&mut self, counter: i32, body: &[Inst]) {
        use Kind::{Assign, Close, Guard, Shift};
        let values = &self.ir.values;
        let promoted = match body.first_chunk().map(|first| first.each_ref().map(|it| &it.kind)) {
            Some([Guard(guard), Assign(block), &Shift(stride), Close(_)]) => {
                let promoted = PromotedCells::for_moving_loop(values, counter, block, stride);
                // The cells must exist before they are loaded.
                if promoted.len() > 0 {
                    self.guard(**guard);
                }
                promoted
            }
            _ => PromotedCells::for_stationary_loop(values, counter, body),
        };
        self.scheduler.set_promoted(promoted);
    }

    fn close(&mut self, closed: Loop) {
        let OpenLoop { entry, iteration } = self.open.pop().expect("brackets balance");
        if !closed.at_most_once {
            let test = self.scheduler.promoted.location(closed.cell);
            self.push(Op::JumpUnlessZero { test, target: iteration });
            self.scheduler.set_promoted(PromotedCells::default());
        }
        if !closed.at_least_once {
            let (test, target) = (self.scheduler.promoted.location(closed.cell), self.target());
            self.scheduler.code.ops[entry as usize] = Op::JumpIfZero { test, target };
        }
    }

    fn next_op(&self) -> u32 {
        self.scheduler.code.ops.len() as u32
    }

    /// The index of the next op, for a jump to it.
    fn target(&mut self) -> u32 {
        self.last_target = self.next_op() as usize;
        self.next_op()
    }

    fn mark_start(&mut self) {
        let next = self.next_op();
        self.scheduler.code.starts.push(next);
    }

    fn push(&mut self, op: Op) {
        self.scheduler.code.ops.push(op);
    }
}
