//! The text that a program holds but does not print.
//!
//! This watches each cell, and forks at loops that are skipped, which the engine cannot do. So it
//! has a plain interpreter of its own, with cells of 8 bits and no input.

use std::collections::BTreeSet;

use super::text::{byte_evidence, text_evidence};
use crate::ir::{Balanced, Command};

/// The steps of the run itself, and then of all its forks together.
const STEPS: u64 = 1 << 23;
const CELLS: usize = 1 << 13;
const MOST_FORKS: usize = 256;

/// A shorter loop cannot build a word.
const SHORTEST_LOOP: usize = 24;

/// What a word of three letters has.
const TEXT: f64 = 6.0;

/// Where a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hiding {
    Wiped,
    OnTape,
    /// In the loop whose `[` has this index, which the run never enters.
    InLoop(usize),
}

/// The texts that a short run with no input builds but does not print, the likeliest first.
pub(crate) fn unprinted(program: &Balanced) -> Vec<(Hiding, Vec<u8>)> {
    let mut search = Search { program, forks: Vec::new(), reached: BTreeSet::new() };
    let mut run = Run { tape: vec![Cell::default(); CELLS], head: CELLS / 8, ..Run::default() };
    let mut steps = STEPS + program.ops().len() as u64;
    let has_ended = search.run(&mut run, 0..program.ops().len(), &mut steps);
    let mut found = vec![(Hiding::Wiped, run.wiped_text())];
    found.extend(has_ended.then(|| (Hiding::OnTape, run.left_text())));

    // A fork may add forks, for the loops inside its own.
    let (mut steps, mut next) = (STEPS, 0);
    while let Some((open, start)) = search.forks.get(next).filter(|_| has_ended).cloned() {
        next += 1;
        let Some(start) = start else { continue };
        let mut enter = |value| {
            let (mut fork, mut share) = (start.clone(), steps / 8);
            fork.tape[fork.head].value = value;
            steps -= share;
            search.run(&mut fork, open + 1..search.partner(open), &mut share);
            steps += share;
            fork
        };
        // A branch expects its cell to be 1, and takes that away. A comment expects nothing.
        let is_branch = |it: &Run| it.head == start.head && it.tape[it.head].value == 0;
        let fork = Some(enter(1)).filter(is_branch).unwrap_or_else(|| enter(0));
        let texts = [likeliest_part(&fork.printed), fork.wiped_text(), fork.left_text()];
        let best = texts.into_iter().max_by(|a, b| by_evidence(a, b));
        found.extend(best.map(|text| (Hiding::InLoop(open), text)));
    }
    let is_printed = |text: &[u8]| memchr::memmem::find(&run.printed, text).is_some();
    found.retain(|(_, text)| text.len() >= 3 && text_evidence(text) >= TEXT && !is_printed(text));
    found.sort_by(|(_, a), (_, b)| by_evidence(b, a));
    found.dedup_by(|(_, a), (_, b)| a == b);
    found
}

fn by_evidence(a: &[u8], b: &[u8]) -> std::cmp::Ordering {
    text_evidence(a).total_cmp(&text_evidence(b))
}

#[derive(Clone, Copy, Default)]
struct Cell {
    value: u8,
    /// Whether the value has been built, and not printed since.
    is_secret: bool,
}

#[derive(Clone, Default)]
struct Run {
    tape: Vec<Cell>,
    head: usize,
    printed: Vec<u8>,
    /// The place and the value of each secret that was cleared or read over.
    wiped: Vec<(usize, u8)>,
}

struct Search<'p> {
    program: &'p Balanced,
    /// Each long loop that was skipped when first reached, with the state then. The state is
    /// dropped if the loop is entered after all.
    forks: Vec<(usize, Option<Run>)>,
    reached: BTreeSet<usize>,
}

impl Search<'_> {
    fn partner(&self, bracket: usize) -> usize {
        self.program.table().partner(bracket).expect("it is a bracket")
    }

    /// Returns whether the run reached the end of `commands`.
    fn run(&mut self, run: &mut Run, commands: std::ops::Range<usize>, steps: &mut u64) -> bool {
        use Command::{Close, Decrement, Increment, Input, Left, Open, Output, Right};
        let (ops, mut at) = (self.program.ops(), commands.start);
        while at < commands.end && *steps > 0 && run.head < CELLS {
            let cell = &mut run.tape[run.head];
            match ops[at..] {
                [Right, ..] => run.head += 1,
                [Left, ..] => run.head = run.head.wrapping_sub(1),
                [Increment, ..] => {
                    *cell = Cell { value: cell.value.wrapping_add(1), is_secret: true }
                }
                [Decrement, ..] => {
                    *cell = Cell { value: cell.value.wrapping_sub(1), is_secret: true }
                }
                [Output, ..] => {
                    run.printed.push(cell.value);
                    cell.is_secret = false;
                }
                [Input, ..] => run.wipe(),
                [Open, Increment | Decrement, Close, ..] => {
                    run.wipe();
                    at += 2;
                }
                // A program may wait here for ever, to keep its tape on show.
                [Open, Close, ..] if cell.value != 0 => return true,
                [Open, ..] => at = self.reach_loop(run, at),
                _ if cell.value != 0 => at = self.partner(at),
                _ => {}
            }
            (at, *steps) = (at + 1, *steps - 1);
        }
        at >= commands.end
    }

    /// Returns the bracket after which the run goes on.
    fn reach_loop(&mut self, run: &Run, open: usize) -> usize {
        let (close, is_skipped) = (self.partner(open), run.tape[run.head].value == 0);
        if close - open >= SHORTEST_LOOP {
            if self.reached.insert(open) && is_skipped && self.forks.len() < MOST_FORKS {
                let tape = run.tape.iter().map(|&it| Cell { is_secret: false, ..it }).collect();
                self.forks.push((open, Some(Run { tape, head: run.head, ..Run::default() })));
            } else if !is_skipped {
                self.forks.iter_mut().filter(|it| it.0 == open).for_each(|it| it.1 = None);
            }
        }
        if is_skipped { close } else { open }
    }
}

impl Run {
    fn wipe(&mut self) {
        let Cell { value, is_secret } = std::mem::take(&mut self.tape[self.head]);
        self.wiped.extend((is_secret && value >= b' ').then_some((self.head, value)));
    }

    fn wiped_text(&self) -> Vec<u8> {
        // A row of cells that is wiped from its far end still reads from left to right.
        let rows = self.wiped.chunk_by(|(before, _), (after, _)| after < before);
        let in_order = rows.flat_map(|row| {
            let mut row = row.to_vec();
            if row.len() > 2 {
                row.reverse();
            }
            row
        });
        likeliest_part(&Vec::from_iter(in_order.map(|(_, value)| value)))
    }

    fn left_text(&self) -> Vec<u8> {
        let secrets = self.tape.iter().filter(|cell| cell.is_secret && cell.value >= b' ');
        likeliest_part(&Vec::from_iter(secrets.map(|cell| cell.value)))
    }
}

/// The stretch of characters that is most like text. Counters and other scratch values surround it.
fn likeliest_part(bytes: &[u8]) -> Vec<u8> {
    let chunks = bytes.utf8_chunks().map(|chunk| chunk.valid());
    let stretches = chunks
        .flat_map(|text| text.split(|it: char| it.is_control() && byte_evidence(it as u8) < -1.0));
    stretches.map(str::as_bytes).max_by(|a, b| by_evidence(a, b)).unwrap_or_default().to_vec()
}
