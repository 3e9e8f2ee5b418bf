//! Turns tokens into statements: moves become offsets, and each region gets its guard.

use super::fold::{Folded, Shape, Token};
use super::idioms;
use super::ir::{Ir, Loop, Statement};
use super::regions::{Regions, after_drift};
use super::value::Values;
use crate::engine::code::{Scan, Transfer};
use crate::engine::tape::MARGIN;
use crate::engine::{RunOptions, TapeRule};
use crate::ir::Reach;

/// A scan must stop well inside the tape's margin, since a vector reads on past that cell.
const LONGEST_STRIDE: u32 = MARGIN as u32 / 2;

/// The base catches up with a head that is further off than this, to keep offsets short.
const LONGEST_LAG: u32 = 48;

pub(super) fn translate(folded: &Folded, options: RunOptions) -> Ir {
    let ir = Ir {
        statements: Vec::with_capacity(folded.tokens.len()),
        values: Values::new(options.cell_bits),
        checkpoints: Vec::new(),
        starts_blank: false,
        head_may_slip: options.tape == TapeRule::Clamp,
    };
    let regions = Regions::new(options);
    let mut translator = Translator { folded, ir, regions, start: 0, head: 0, open: Vec::new() };
    let mut index = 0;
    while index < folded.tokens.len() {
        index = translator.token(index);
    }
    translator.shift(translator.head);
    translator.end_region(folded.commands);
    translator.ir
}

struct Translator<'a> {
    folded: &'a Folded,
    ir: Ir,
    regions: Regions,
    /// The index of the current region's first statement.
    start: usize,
    head: i32,
    open: Vec<Opened>,
}

#[derive(Clone, Copy)]
enum Opened {
    /// A loop that is a part of the current region.
    Inside(Loop),
    /// A loop whose brackets end regions, and the cells known to exist at its `[`.
    Between(Loop, Reach),
    /// A loop that an idiom has replaced.
    Replaced,
}

impl Translator<'_> {
    /// Translates what starts at token `index`, and returns the index after it.
    fn token(&mut self, index: usize) -> usize {
        let cell = self.head;
        match self.folded.tokens[index] {
            Token::Add(amount) => self.push(Statement::Add { cell, amount }),
            Token::Output => self.push(Statement::Transfer(Transfer::Write { cell, plus: 0 })),
            Token::Input => self.push(Statement::Transfer(Transfer::Read { cell })),
            Token::Move(distance) => {
                self.head += distance;
                self.regions.need(Reach::at(self.head));
            }
            Token::Open(id) => return self.open(index, &self.folded.shapes[id as usize]),
            Token::Close(id) => self.close(&self.folded.shapes[id as usize]),
        }
        index + 1
    }

    fn open(&mut self, index: usize, shape: &Shape) -> usize {
        if self.regions.can_take_in(shape, self.head) {
            return self.open_inside(index, shape);
        }
        if self.regions.may_skip_rounds() {
            let body = &self.folded.tokens[index + 1..shape.last_token as usize];
            if let [Token::Move(stride)] | [Token::Add(_), Token::Move(stride)] = *body
                && stride.unsigned_abs() <= LONGEST_STRIDE
            {
                let adding = if let Token::Add(amount) = body[0] { amount } else { 0 };
                self.scan(shape, stride, adding);
                return shape.last_token as usize + 1;
            }
            self.try_division(index);
        }
        let multiply = idioms::Multiply::at(&self.folded.tokens, index);
        self.open_between(shape);
        let Some(multiply) = multiply else { return index + 1 };
        // Its guard is behind its `[`, and so counts only if the loop runs.
        self.regions.need(shape.footprint.reach.shifted(self.head));
        self.regions.repeat(multiply.rounds_for_one);
        self.ir.statements.extend(multiply.effect(self.head));
        shape.last_token as usize
    }

    fn open_inside(&mut self, index: usize, shape: &Shape) -> usize {
        self.regions.need(shape.footprint.reach.shifted(self.head));
        if let Some(multiply) = idioms::Multiply::at(&self.folded.tokens, index) {
            self.ir.statements.extend(multiply.effect(self.head));
            return shape.last_token as usize + 1;
        }
        if let Some(ladder) = idioms::Ladder::at(self.folded, index) {
            let block = ladder.effect(&mut self.ir.values, self.head);
            self.push(Statement::Assign(block));
            self.open.extend((0..ladder.rungs).map(|_| Opened::Replaced));
            return ladder.next_token;
        }
        let description = self.describe(shape);
        self.push(Statement::Open(description, None));
        self.open.push(Opened::Inside(description));
        index + 1
    }

    fn open_between(&mut self, shape: &Shape) {
        // Ask now for the side that the loop moves away from, so that no round has to.
        let behind = after_drift(shape.footprint.reach.shifted(self.head), shape, self.head);
        if self.regions.may_ask_for(behind) {
            self.regions.need(behind);
        }
        let known = self.end_region_at(shape);
        let description = self.describe(shape);
        self.push(Statement::Open(description, None));
        self.open.push(Opened::Between(description, known));
        let each_round =
            if description.at_most_once { known } else { after_drift(known, shape, self.head) };
        self.begin_region(shape.open + 1, each_round, 0);
    }

    fn close(&mut self, shape: &Shape) {
        match self.open.pop().expect("brackets balance") {
            Opened::Replaced => {}
            Opened::Inside(description) => self.push(Statement::Close(description)),
            Opened::Between(description, if_skipped) => {
                let drift = self.head - description.cell;
                let if_run = self.end_region(shape.close + 1).shifted(-drift);
                self.shift(drift);
                self.push(Statement::Close(description));
                self.begin_region(shape.close + 1, if_skipped.overlap(if_run), 0);
            }
        }
    }

    fn scan(&mut self, shape: &Shape, stride: i32, adding: u32) {
        let known = self.end_region_at(shape);
        self.push(Statement::Scan(Scan {
            cell: self.head,
            stride,
            adding: self.ir.values.wrap(adding),
        }));
        let known = after_drift(known, shape, self.head - stride);
        self.begin_region(shape.close + 1, known, stride as i16);
    }

    /// The loop stays, for the cases that the division leaves to it.
    fn try_division(&mut self, index: usize) {
        if let Some(division) = idioms::Division::at(self.folded, index)
            && self.regions.may_ask_for(division.reach.shifted(self.head))
        {
            self.regions.need(division.reach.shifted(self.head));
            let block = division.effect(&mut self.ir.values, self.head);
            self.push(Statement::Assign(block));
        }
    }

    fn describe(&self, shape: &Shape) -> Loop {
        let at_most_once = self.folded.ends_with_loop(shape);
        Loop { cell: self.head, at_least_once: false, at_most_once }
    }

    fn begin_region(&mut self, command: u32, known: Reach, stride: i16) {
        self.start = self.ir.statements.len();
        self.regions.begin(command, self.head, known, stride);
    }

    /// Ends the region before command `end`, and returns the cells that are known to exist.
    fn end_region(&mut self, end: u32) -> Reach {
        let (checkpoint, known) = self.regions.end(end);
        if let Some(checkpoint) = checkpoint {
            let guard = Statement::Guard(self.ir.checkpoints.len() as u32);
            self.ir.statements.insert(self.start, guard);
            self.ir.checkpoints.push(checkpoint);
        }
        known
    }

    /// The same, at a loop's `[`.
    fn end_region_at(&mut self, shape: &Shape) -> Reach {
        let known = self.end_region(shape.open + 1);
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
