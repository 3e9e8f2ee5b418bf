//! From ops to machine code, for any processor that has an [`Emitter`].

use std::mem;

use dynasmrt::DynamicLabel;

use super::emitter::Emitter;
use super::frame;
use super::lanes::Lanes;
use crate::engine::bytecode::{Bytecode, Charge, Op, Place, Spill};
use crate::ir::CellBits;
use crate::optimiser::{Guard, Scan};

/// How many cells a scan tests in each iteration of a plain loop.
const UNROLLED: usize = 4;

/// How many cells a scan tests one by one before a vector loop.
const BEFORE_VECTORS: usize = 6;

/// Machine code that starts with its entry point, and the offset at which each op starts. Returns
/// `None` if the code would be too long for its jumps.
pub(super) fn assemble<E: Emitter>(code: &Bytecode, bits: CellBits) -> Option<(Vec<u8>, Vec<u32>)> {
    let (starts, targets, exits) = Default::default();
    let emitter = E::new(code, bits);
    let mut generator = Generator { emitter, code, bits, starts, targets, veneers: 0, exits };
    let (mut last_island, mut polls) = (0, code.polls.iter().peekable());
    for (index, op) in (0..).zip(&code.ops) {
        generator.start_op(index);
        if polls.next_if(|poll| poll.op == index).is_some() {
            let stopped = generator.exit(index);
            generator.emitter.jump_if_stopped(stopped);
        }
        generator.op(index, op);
        // An island is at most twice as long as the code that it serves.
        let position = generator.emitter.position();
        if position > E::JUMP_RANGE / 2 {
            return None;
        } else if position - last_island > E::BRANCH_RANGE / 4 {
            generator.place_island();
            last_island = generator.emitter.position();
        }
    }
    generator.place_exits();
    Some((generator.emitter.finish()?, generator.starts))
}

struct Generator<'a, E> {
    emitter: E,
    code: &'a Bytecode,
    bits: CellBits,
    starts: Vec<u32>,
    /// The ops ahead that are jumped to, the nearest last.
    targets: Vec<(u32, DynamicLabel)>,
    /// How many of the first `targets` are reached through an island.
    veneers: usize,
    /// Each op that may fail, and the label that it then jumps to.
    exits: Vec<(u32, DynamicLabel)>,
}

impl<E: Emitter> Generator<'_, E> {
    fn start_op(&mut self, index: u32) {
        while let Some((_, label)) = self.targets.pop_if(|(target, _)| *target == index) {
            self.emitter.bind(label);
        }
        self.veneers = self.veneers.min(self.targets.len());
        self.starts.push(self.emitter.position() as u32);
    }

    fn op(&mut self, index: u32, op: &Op) {
        match *op {
            Op::Set { to, value } => self.emitter.set(to, value),
            Op::Add { to, amount } => self.emitter.add(to, amount),
            Op::SetScaled { to, from, factor } => self.emitter.set_scaled(to, from, factor),
            Op::AddScaled { to, from, factor } => self.emitter.add_scaled(to, from, factor),
            Op::Combine { operator, register, with } => {
                self.emitter.combine(operator, register, with);
            }
            Op::Shift(distance) => self.emitter.shift(self.bytes(distance)),
            Op::Scan(scan) => self.scan(scan),
            Op::MarkRow(cell) => self.emitter.save_address(self.bytes(cell), frame::ORIGIN),
            Op::ForgetRow => self.emitter.forget_row(),
            Op::Retrace(scan) => self.emitter.retrace(self.bytes(scan.cell), scan.stride < 0),
            Op::JumpIfZero { test, target } => {
                let label = self.emitter.new_label();
                self.targets.push((target, label));
                self.emitter.jump_if_zero(test, label);
            }
            Op::JumpUnlessZero { test, target } => {
                self.emitter.jump_back_unless_zero(test, self.starts[target as usize] as usize);
            }
            Op::Guard { index: guard, .. } => self.guard(index, self.code.guards[guard as usize].0),
            Op::Charge(charge) => self.charge(index, &self.code.charges[charge as usize]),
            Op::MarkScan => self.emitter.save_address(0, frame::SCAN_START),
            Op::ChargeScan { stride, steps, .. } => self.charge_scan(index, stride, steps),
            Op::Io(_) | Op::Halt => self.emitter.pause(index),
        }
    }

    /// Most scans are short, and a vector that reads cells which were only just written has to wait
    /// for them. So a scan tests its first cells one by one, and only then takes a vector at a time.
    fn scan(&mut self, Scan { cell, stride, adding }: Scan) {
        let lanes = Lanes::new(self.bytes(1), self.bytes(cell), self.bytes(stride));
        let (test, stride, done) =
            (Place::Cell(cell), self.bytes(stride), self.emitter.new_label());
        let emitter = &mut self.emitter;
        let advance = |emitter: &mut E| {
            if adding != 0 {
                emitter.add(test, adding);
            }
            emitter.shift(stride);
        };
        emitter.jump_if_zero(test, done);
        let start = emitter.position();
        for _ in 1..if lanes.is_some() { BEFORE_VECTORS } else { UNROLLED } {
            advance(emitter);
            emitter.jump_if_zero(test, done);
        }
        advance(emitter);
        match (lanes, lanes.and_then(|lanes| lanes.pattern(adding))) {
            (Some(lanes), _) if adding == 0 => emitter.search(lanes),
            (Some(lanes), Some(amounts)) => {
                emitter.jump_if_zero(test, done);
                emitter.add_to_whole_spans(lanes, amounts);
                let rest = emitter.position();
                emitter.jump_if_zero(test, done);
                advance(emitter);
                emitter.jump_back_unless_zero(test, rest);
            }
            _ => emitter.jump_back_unless_zero(test, start),
        }
        emitter.bind(done);
    }

    fn guard(&mut self, index: u32, guard: Guard) {
        let failed = self.exit(index);
        if guard.tests_low {
            self.emitter.jump_if_below(self.bytes(guard.reach.low + Guard::LOOKAHEAD), failed);
        }
        if guard.tests_high {
            self.emitter.jump_if_above(self.bytes(guard.reach.high - Guard::LOOKAHEAD), failed);
        }
    }

    fn charge(&mut self, index: u32, charge: &Charge) {
        if charge.terms.is_empty() {
            return;
        }
        let largest = charge.terms.iter().map(|(weight, factors)| {
            let product = u64::from(self.bits.max()).saturating_pow(factors.len() as u32);
            product.saturating_mul(*weight)
        });
        let may_overflow = largest.fold(0, u64::saturating_add) > i64::MAX as u64;
        let failed = self.exit(index);
        if charge.terms.iter().any(|&(weight, _)| weight > i64::MAX as u64) {
            self.emitter.jump(failed);
        } else {
            self.emitter.charge(charge, may_overflow, failed);
        }
    }

    /// The distance is a multiple of the stride, so a shift and a product with the modular inverse
    /// divide it exactly.
    fn charge_scan(&mut self, index: u32, stride: i32, steps: u32) {
        let stride = i64::from(self.bytes(stride));
        let (zeros, odd) = (stride.trailing_zeros(), stride >> stride.trailing_zeros());
        let refine = |guess: i64, _| guess.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(guess)));
        let factor = (0..5).fold(odd, refine).wrapping_mul(steps.into());
        let failed = self.exit(index);
        self.emitter.charge_scan(zeros, factor, failed);
    }

    /// A label at which the op with this index pauses.
    fn exit(&mut self, index: u32) -> DynamicLabel {
        let label = self.emitter.new_label();
        self.exits.push((index, label));
        label
    }

    /// Emits the pending exits out of line, away from the hot path.
    fn place_exits(&mut self) {
        for (index, label) in mem::take(&mut self.exits) {
            self.emitter.bind(label);
            for &Spill { cell, register, .. } in self.code.spills_at(index as usize) {
                self.emitter.set_scaled(Place::Cell(cell), Place::Register(register), 1);
            }
            self.emitter.pause(index);
        }
    }

    /// Gives each conditional jump so far a label within its range: its exit, or a veneer that
    /// jumps on to its target.
    fn place_island(&mut self) {
        let past = self.emitter.new_label();
        self.emitter.jump(past);
        self.place_exits();
        for (_, label) in &mut self.targets[self.veneers..] {
            self.emitter.bind(*label);
            *label = self.emitter.new_label();
            self.emitter.jump(*label);
        }
        self.veneers = self.targets.len();
        self.emitter.bind(past);
    }

    fn bytes(&self, cells: i32) -> i32 {
        cells * self.bits.bytes() as i32
    }
}
