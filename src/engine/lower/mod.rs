//! From the guarded IR to [`Bytecode`].

mod joins;
mod polls;
mod promotion;
pub(super) mod rows;
mod schedule;

use std::mem;

use smallvec::SmallVec;

use super::bytecode::{Bytecode, Op, Place, Poll, Spill};
use super::verify;
use crate::optimiser::{Block, Guard, Inst, Io, Ir, Kind, Loop, Scan};
use joins::Join;
use promotion::PromotedCells;
use schedule::Scheduler;

/// A loop whose block has more stores than this gains nothing from being unrolled.
const MOST_UNROLLED_STORES: usize = 8;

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
        threaded: Jumps::new(),
        is_forwarding: false,
        // A charge that fails needs the tape to be up to date.
        promotes: favours_registers && !counts_steps,
    };
    let (mut rows, mut joins) = (rows::plan(&ir.insts), joins::plan(&ir.insts, &ir.values));
    let mut polls = if polls { polls::place(&ir.insts) } else { Vec::new() }.into_iter().peekable();
    for (index, inst) in ir.insts.iter().enumerate() {
        lowering.mark_start();
        if polls.next_if_eq(&index).is_some() {
            lowering.poll(inst);
        }
        match inst.kind {
            Kind::Add { cell, amount } => lowering.push(Op::Add { to: Place::Cell(cell), amount }),
            Kind::Assign(ref block) => lowering.assign(block),
            Kind::Io(io) => lowering.io(io, inst.commands.start),
            Kind::Shift(distance) => lowering.push(Op::Shift(distance)),
            Kind::Scan(scan) => lowering.scan(scan, inst, rows.remove(&index)),
            Kind::Guard(ref guard) => lowering.guard(**guard),
            Kind::Open(opened, _) => {
                let (row, join) = (rows.remove(&index), joins.remove(&index));
                lowering.open(opened, &ir.insts[index + 1..], row, join);
            }
            Kind::Close(closed) => lowering.close(closed),
            Kind::Visit(_) | Kind::Check(_) | Kind::Clamp(_) => {
                unreachable!("guards stand for the tape's ends")
            }
        }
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
    /// The jumps that skip the loop which opens next, as well as the `if` before it.
    threaded: Jumps,
    /// Whether a cell is promoted for the next block alone.
    is_forwarding: bool,
    promotes: bool,
}

/// The indices of `JumpIfZero`s that have no target yet.
type Jumps = SmallVec<[u32; 2]>;

struct OpenLoop {
    skips: Jumps,
    /// The index of the first op of an iteration.
    iteration: u32,
    /// The jump out of the middle of an unrolled loop.
    exits: Jumps,
    join: Option<Join>,
}

impl Lowering<'_> {
    fn assign(&mut self, block: &Block) {
        self.scheduler.schedule(block);
        if mem::take(&mut self.is_forwarding) {
            self.scheduler.set_promoted(PromotedCells::default());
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

    fn scan(&mut self, scan: Scan, inst: &Inst, row: Option<Op>) {
        let end = inst.checkpoint_after().expect("a scan ends at a checkpoint");
        let steps = end.command - inst.commands.start - 1;
        let charge = Op::ChargeScan { stride: scan.stride, steps, end };
        let code = &mut self.scheduler.code;
        code.ops.extend(code.counts_steps.then_some(Op::MarkScan));
        code.ops.extend(row);
        code.ops.push(Op::Scan(scan));
        code.ops.extend(code.counts_steps.then_some(charge));
    }

    /// A repeated guard shares the entry of its first copy, so the code resumes at that copy.
    fn guard(&mut self, guard: Guard) {
        let (next, guards) = (self.may_pause(), &mut self.scheduler.code.guards);
        if guards.last().is_none_or(|&(last, _)| last != guard) {
            guards.push((guard, next));
        }
        let index = guards.len() as u32 - 1;
        self.push(Op::Guard { index, is_two_sided: guard.tests_low && guard.tests_high });
    }

    /// Comes before a scan or a `Close`.
    fn poll(&mut self, inst: &Inst) {
        let end = inst.checkpoint_after().expect("a loop ends at a checkpoint");
        let is_scan = matches!(inst.kind, Kind::Scan(_));
        let command = if is_scan { inst.commands.start } else { end.command - 1 };
        let op = self.may_pause();
        self.scheduler.code.polls.push(Poll { op, command, head: end.head });
    }

    /// The index of the next op, for a pause there with the tape up to date.
    fn may_pause(&mut self) -> u32 {
        let (op, Scheduler { code, promoted, .. }) = (self.next_op(), &mut self.scheduler);
        code.spills.extend(promoted.dirty().map(|(cell, register)| Spill { op, cell, register }));
        op
    }

    fn open(&mut self, opened: Loop, body: &[Inst], mut row: Option<Op>, mut join: Option<Join>) {
        // A walk has an origin even if it is skipped, but a skipped loop of another kind keeps the
        // old one. So that op comes after the jump.
        let forgetting = row.take_if(|op| *op == Op::ForgetRow);
        self.scheduler.code.ops.extend(row);
        let mut skips = mem::take(&mut self.threaded);
        if let Some(Join::Forward { value, .. }) = join {
            if self.promotes && self.scheduler.promoted.len() == 0 {
                self.push(Op::Set { to: Place::Register(0), value });
            } else {
                join = None;
            }
        }
        if !opened.at_least_once {
            skips.push(self.jump_if_zero(opened.cell));
        }
        self.scheduler.code.ops.extend(forgetting);
        let (iteration, exits) = match !opened.at_most_once && self.promotes {
            true => self.start_in_registers(opened.cell, body),
            false => (self.target(), Jumps::new()),
        };
        self.open.push(OpenLoop { skips, iteration, exits, join });
    }

    /// Promotes the loop's cells. A short loop that moves also gets a copy of its body that needs no
    /// guard. Returns where an iteration starts, and the jump out of that copy.
    fn start_in_registers(&mut self, counter: i32, body: &[Inst]) -> (u32, Jumps) {
        use Kind::{Assign, Close, Guard, Shift};
        let (values, mut exits) = (&self.ir.values, Jumps::new());
        let Some([Guard(guard), Assign(block), &Shift(stride), Close(_)]) =
            body.first_chunk().map(|first| first.each_ref().map(|it| &it.kind))
        else {
            self.scheduler.set_promoted(PromotedCells::for_stationary_loop(values, counter, body));
            return (self.target(), exits);
        };
        let promoted = PromotedCells::for_moving_loop(values, counter, block, stride);
        let unrolls = guard.covers_two && block.stores().len() <= MOST_UNROLLED_STORES;
        // The cells must exist before they are loaded.
        if unrolls || promoted.len() > 0 {
            self.guard(**guard);
        }
        self.scheduler.set_promoted(promoted);
        let iteration = self.target();
        if unrolls {
            self.scheduler.schedule(block);
            self.push(Op::Shift(stride));
            exits.push(self.jump_if_zero(counter));
        }
        (iteration, exits)
    }

    fn close(&mut self, closed: Loop) {
        let OpenLoop { skips, iteration, exits, join } = self.open.pop().expect("brackets balance");
        if !closed.at_most_once {
            let test = self.scheduler.promoted.location(closed.cell);
            self.push(Op::JumpUnlessZero { test, target: iteration });
            self.land(exits);
            self.scheduler.set_promoted(PromotedCells::default());
        }
        match join {
            Some(Join::Thread) => self.threaded = skips,
            Some(Join::Forward { cell, .. }) => {
                self.scheduler.set_promoted(PromotedCells::copy_of(cell));
                self.is_forwarding = true;
                self.land(skips);
            }
            None => self.land(skips),
        }
    }

    /// Returns the index of the jump, to [land](Self::land) it later.
    fn jump_if_zero(&mut self, cell: i32) -> u32 {
        self.push(Op::JumpIfZero { test: self.scheduler.promoted.location(cell), target: 0 });
        self.next_op() - 1
    }

    /// Makes the next op the target of these jumps.
    fn land(&mut self, jumps: Jumps) {
        for jump in jumps {
            let here = self.target();
            if let Op::JumpIfZero { target, .. } = &mut self.scheduler.code.ops[jump as usize] {
                *target = here;
            }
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
