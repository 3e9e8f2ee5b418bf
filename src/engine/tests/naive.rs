//! BF by its definition, straight from the text. It shares no code with the engine.

use std::collections::VecDeque;

use super::{Case, Edge, End, Outcome};
use crate::ir::{CellBits, Eof, TapeRule};

/// Just the stretch that holds cell 0, the head and all cells that are not zero.
struct Tape {
    cells: VecDeque<u32>,
    /// The number of the first of `cells`.
    first: isize,
    head: isize,
}

/// The text must have no comments, so that a command's index is its offset.
pub(super) fn run(case: &Case) -> Outcome {
    run_counting(case).0
}

/// The outcome, and the least bound on steps that gives that outcome.
pub(super) fn run_counting(case: &Case) -> (Outcome, u64) {
    run_visiting(case, drop)
}

/// What can be seen before a step, or after the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Moment {
    pub(super) next: usize,
    pub(super) head: isize,
    /// The value of the head's cell.
    pub(super) value: u32,
    pub(super) read: usize,
    pub(super) written: usize,
}

/// The moment after each number of steps, from none.
pub(super) fn moments(case: &Case) -> (Vec<Moment>, Outcome) {
    let mut moments = Vec::new();
    let (outcome, _) = run_visiting(case, |moment| moments.push(moment));
    (moments, outcome)
}

fn run_visiting(case: &Case, mut visit: impl FnMut(Moment)) -> (Outcome, u64) {
    let max = match case.options.cell_bits {
        CellBits::Eight => 0xFF,
        CellBits::Sixteen => 0xFFFF,
        CellBits::ThirtyTwo => 0xFFFF_FFFF,
    };
    let (text, partners) = (case.text.as_bytes(), partners(&case.text));
    let mut tape = Tape { cells: [0].into(), first: 0, head: 0 };
    let (mut input, mut output) = (case.input.iter(), Vec::new());
    let (mut at, mut steps) = (0, 0);
    let end = loop {
        let (value, read) =
            (tape.cells[(tape.head - tape.first) as usize], case.input.len() - input.len());
        visit(Moment { next: at, head: tape.head, value, read, written: output.len() });
        let Some(&symbol) = text.get(at) else { break End::Finished };
        if Some(steps) == case.options.max_steps {
            break End::OutOfSteps(at);
        }
        let cell = &mut tape.cells[(tape.head - tape.first) as usize];
        match (symbol, case.options.tape) {
            (b'<', TapeRule::Strict) if tape.head == 0 => {
                break End::OutOfBounds(Edge::CellZero, at);
            }
            (b'<', TapeRule::Clamp) if tape.head == 0 => {}
            (b'<' | b'>', _) => match tape.go(if symbol == b'<' { -1 } else { 1 }, case.cells) {
                Ok(()) => {}
                Err(edge) => break End::OutOfBounds(edge, at),
            },
            (b'+', _) => *cell = cell.wrapping_add(1) & max,
            (b'-', _) => *cell = cell.wrapping_sub(1) & max,
            (b'.', _) => output.push(*cell as u8),
            (b',', _) => match (input.next(), case.options.eof) {
                (Some(&byte), _) => *cell = byte.into(),
                (None, Eof::Zero) => *cell = 0,
                (None, Eof::Max) => *cell = max,
                (None, Eof::Unchanged) => {}
            },
            (bracket, _) if (bracket == b'[') == (*cell == 0) => at = partners[at],
            _ => {}
        }
        (at, steps) = (at + 1, steps + 1);
    };
    let cells = (tape.first..).zip(tape.cells).filter(|&(_, value)| value != 0);
    let steps = steps + u64::from(matches!(end, End::OutOfBounds(..)));
    (Outcome { output, end, head: tape.head, tape: cells.collect() }, steps)
}

impl Tape {
    /// Moves the head, unless that makes the tape longer than `limit`.
    fn go(&mut self, direction: isize, limit: usize) -> Result<(), Edge> {
        let head = self.head + direction;
        if !(self.first..=self.last()).contains(&head) {
            if self.cells.len() == limit {
                return Err(Edge::Limit);
            } else if head < self.first {
                self.cells.push_front(0);
                self.first -= 1;
            } else {
                self.cells.push_back(0);
            }
        } else if self.first < head.min(0) && self.cells.front() == Some(&0) {
            self.cells.pop_front();
            self.first += 1;
        } else if self.last() > head.max(0) && self.cells.back() == Some(&0) {
            self.cells.pop_back();
        }
        self.head = head;
        Ok(())
    }

    fn last(&self) -> isize {
        self.first + self.cells.len() as isize - 1
    }
}

pub(super) fn partners(text: &str) -> Vec<usize> {
    let (mut partners, mut open) = (vec![0; text.len()], Vec::new());
    for (at, bracket) in text.match_indices(['[', ']']) {
        if bracket == "[" {
            open.push(at);
        } else {
            let start = open.pop().unwrap();
            (partners[start], partners[at]) = (at, start);
        }
    }
    partners
}
