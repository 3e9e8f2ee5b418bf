//! Turns runs into statements: moves become offsets, and each region gets its guard.

use super::idioms;
use super::ir::{Ir, Loop, Statement};
use super::regions::{Regions, after_drift};
use super::run_length::{Encoded, LoopInfo, Run};
use super::value::Values;
use crate::engine::bytecode::{Io, Scan};
use crate::engine::tape::MARGIN;
use crate::engine::{RunOptions, TapeRule};
use crate::ir::CellRange;

/// A scan must stop well inside the tape's margin, since a vector reads on past that cell.
const LONGEST_STRIDE: u32 = MARGIN as u32 / 2;

/// The base is moved to the head when that is further off than this, to keep offsets short.
const LONGEST_LAG: u32 = 48;

pub(super) fn translate(encoded: &Encoded, options: RunOptions) -> Ir {
    let ir = Ir {
        statements: Vec::with_capacity(encoded.runs.len()),
        values: Values::new(options.cell_bits),
        checkpoints: Vec::new(),
        starts_blank: false,
        tape_clamps: options.tape == TapeRule::Clamp,
    };
    let regions = Regions::new(options);
    let mut translator = Translator { encoded, ir, regions, start: 0, head: 0, open: Vec::new() };
    let mut index = 0;
    while index < encoded.runs.len() {
        index = translator.run(index);
    }
    translator.shift(translator.head);
    translator.end_region(encoded.commands);
    translator.ir
}

struct Translator<'a> {
    encoded: &'a Encoded,
    ir: Ir,
    regions: Regions,
    /// The index of the current region's first statement.
    start: usize,
    head: i32,
    open: Vec<OpenLoop>,
}

#[derive(Clone, Copy)]
enum OpenLoop {
    /// A loop that is a part of the current region.
    InRegion(Loop),
    /// A loop whose brackets end regions, and the cells known to exist at its `[`.
    RegionBoundary(Loop, CellRange),
    /// A loop that an idiom has replaced.
    Replaced,
}

impl Translator<'_> {
    /// Translates what starts at run `index`, and returns the index after it.
    fn run(&mut self, index: usize) -> usize {
        let cell = self.head;
        match self.encoded.runs[index] {
            Run::Add(amount) => self.push(Statement::Add { cell, amount }),
            Run::Output => self.push(Statement::Io(Io::Write { cell, plus: 0 })),
            Run::Input => self.push(Statement::Io(Io::Read { cell })),
            Run::Move(distance) => {
                self.head += distance;
                self.regions.require(CellRange::at(self.head));
            }
            Run::Open(id) => return self.open(index, &self.encoded.loops[id as usize]),
            Run::Close(id) => self.close(&self.encoded.loops[id as usize]),
        }
        index + 1
    }

    fn open(&mut self, index: usize, info: &LoopInfo) -> usize {
        if self.regions.can_include(info, self.head) {
            return self.open_in_region(index, info);
        }
        if self.regions.may_skip_iterations() {
            let body = &self.encoded.runs[index + 1..info.last_run as usize];
            if let [Run::Move(stride)] | [Run::Add(_), Run::Move(stride)] = *body
                && stride.unsigned_abs() <= LONGEST_STRIDE
            {
                let adding = if let Run::Add(amount) = body[0] { amount } else { 0 };
                self.scan(info, stride, adding);
                return info.last_run as usize + 1;
            }
            self.try_division(index);
        }
        let multiply = idioms::Multiply::at(&self.encoded.runs, index);
        self.open_region_boundary(info);
        let Some(multiply) = multiply else { return index + 1 };
        // Its guard comes after its `[`, so the steps are counted only if the loop runs.
        self.regions.require(info.footprint.reach.shifted(self.head));
        self.regions.repeat(multiply.trip_factor);
        self.ir.statements.extend(multiply.effect(self.head));
        info.last_run as usize
    }

    fn open_in_region(&mut self, index: usize, info: &LoopInfo) -> usize {
        self.regions.require(info.footprint.reach.shifted(self.head));
        if let Some(multiply) = idioms::Multiply::at(&self.encoded.runs, index) {
            self.ir.statements.extend(multiply.effect(self.head));
            return info.last_run as usize + 1;
        }
        if let Some(chain) = idioms::CarryChain::at(self.encoded, index) {
            let block = chain.effect(&mut self.ir.values, self.head);
            self.push(Statement::Assign(block));
            self.open.extend((0..chain.levels).map(|_| OpenLoop::Replaced));
            return chain.next_run;
        }
        let description = self.describe(info);
        self.push(Statement::Open(description, None));
        self.open.push(OpenLoop::InRegion(description));
        index + 1
    }

    fn open_region_boundary(&mut self, info: &LoopInfo) {
        // Guard the side that the loop moves away from once, here, and not in every iteration.
        let behind = after_drift(info.footprint.reach.shifted(self.head), info, self.head);
        if self.regions.can_guard(behind) {
            self.regions.require(behind);
        }
        let known = self.end_region_at(info);
        let description = self.describe(info);
        self.push(Statement::Open(description, None));
        self.open.push(OpenLoop::RegionBoundary(description, known));
        let each_iteration =
            if description.at_most_once { known } else { after_drift(known, info, self.head) };
        self.begin_region(info.open + 1, each_iteration, 0);
    }

    fn close(&mut self, info: &LoopInfo) {
        match self.open.pop().expect("brackets balance") {
            OpenLoop::Replaced => {}
            OpenLoop::InRegion(description) => self.push(Statement::Close(description)),
            OpenLoop::RegionBoundary(description, if_skipped) => {
                let drift = self.head - description.cell;
                let if_run = self.end_region(info.close + 1).shifted(-drift);
                self.shift(drift);
                self.push(Statement::Close(description));
                self.begin_region(info.close + 1, if_skipped.intersection(if_run), 0);
            }
        }
    }

    fn scan(&mut self, info: &LoopInfo, stride: i32, adding: u32) {
        let known = self.end_region_at(info);
        self.push(Statement::Scan(Scan {
            cell: self.head,
            stride,
            adding: self.ir.values.wrap(adding),
        }));
        let known = after_drift(known, info, self.head - stride);
        self.begin_region(info.close + 1, known, stride as i16);
    }

    /// If the loop is the division idiom, emits its closed form ahead of it. The loop stays as the
    /// fallback for when the idiom's preconditions fail.
    fn try_division(&mut self, index: usize) {
        if let Some(division) = idioms::Division::at(self.encoded, index)
            && self.regions.can_guard(division.reach.shifted(self.head))
        {
            self.regions.require(division.reach.shifted(self.head));
            let block = division.effect(&mut self.ir.values, self.head);
            self.push(Statement::Assign(block));
        }
    }

    fn describe(&self, info: &LoopInfo) -> Loop {
        let at_most_once = self.encoded.ends_with_loop(info);
        Loop { cell: self.head, at_least_once: false, at_most_once }
    }

    fn begin_region(&mut self, command: u32, known: CellRange, stride: i16) {
        self.start = self.ir.statements.len();
        self.regions.begin(command, self.head, known, stride);
    }

    /// Ends the region before command `end`, and returns the cells that are known to exist.
    fn end_region(&mut self, end: u32) -> CellRange {
        let (checkpoint, known) = self.regions.end(end);
        if let Some(checkpoint) = checkpoint {
            let guard = Statement::Guard(self.ir.checkpoints.len() as u32);
            self.ir.statements.insert(self.start, guard);
            self.ir.checkpoints.push(checkpoint);
        }
        known
    }

    /// The same, at a loop's `[`.
    fn end_region_at(&mut self, info: &LoopInfo) -> CellRange {
        let known = self.end_region(info.open + 1);
        let lag = if self.head.unsigned_abs() > LONGEST_LAG { self.head } else { 0 };
        self.shift(lag);
        known.shifted(-lag)
    }

    fn shift(&mut self, distance: i32) {
        if distance != 0 {
            self.push(Statement::Shift(distance));
            self.head -= distance;
        }
    }

    fn push(&mut self, statement: Statement) {
        self.ir.statements.push(statement);
    }
}
