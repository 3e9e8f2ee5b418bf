//! Finding a scrap of a note on any path through a picture, and not only on the path from its corner.
//!
//! A photo has millions of starts, and no branch on its cells can be predicted. So a table first moves
//! a batch of probes in step, and only the few that last are followed one by one.

use std::array::from_fn;
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::dialect::CellPair;
use crate::dialect::path::Cells;
use crate::ir::{Command, Grid, Heading, Instruction, Position};
use crate::layout::Walk;
use crate::seal::Scrap;
use crate::workers::Background;

/// How many pixels are searched at a time, so that their probes stay in the cache.
const BATCH: usize = 2048;

/// A path is followed for so many cells at most, since it may go round for ever.
const FARTHEST: usize = 1024;

pub(super) fn has_scrap(cells: &Cells) -> bool {
    let (shared, area) = (cells.clone(), cells.size().area());
    let mut is_below = Background::new(move || has(&shared, area / 2..area));
    is_below.start();
    has(cells, 0..area / 2) | *is_below.wait()
}

/// Whether a scrap starts at one of the pixels with these indices.
fn has(cells: &Cells, pixels: Range<usize>) -> bool {
    Scrap::ALL.iter().any(|(first, kinds)| {
        // The first step loses every probe in a flat area.
        let [opening, later] = [false, true].map(|may_repeat| transitions(kinds, may_repeat));
        let (mut probes, mut trails) = (Vec::new(), FxHashSet::default());
        pixels.clone().step_by(BATCH).any(|start| {
            launch(&mut probes, cells, start..pixels.end.min(start + BATCH), *first);
            for step in 0..Scrap::SHORTEST {
                advance(&mut probes, cells, if step == 0 { &opening } else { &later });
            }
            // In a pattern or a dither many probes last, with the same few trails. A note has enough
            // other starts to spare those that repeat a trail.
            let mut new = probes.drain(..).filter(|it| trails.insert(it.trail));
            new.any(|probe| kinds.iter().any(|kind| probe.is_on(kind, cells)))
        })
    })
}

/// A walk that has met only what a scrap may have. Its places are indices of pixels.
#[derive(Clone, Copy)]
struct Probe {
    start: u32,
    first_heading: Heading,
    at: u32,
    state: u8,
    /// A hash of the cells that it has met.
    trail: u32,
}

impl Probe {
    fn is_on(&self, kind: &Scrap, cells: &Cells) -> bool {
        let (width, mut run) = (cells.size().width(), Vec::with_capacity(FARTHEST));
        let start = Position { x: self.start % width, y: self.start / width };
        let steps = Walk::entering(cells, start, self.first_heading).take(FARTHEST);
        for next in steps.filter_map(|step| step.instruction.command()) {
            if run.last().is_some_and(|&last| !(kind.has_pair)([last, next])) {
                break;
            }
            run.push(next);
        }
        run.len() > Scrap::SHORTEST && (kind.is_telling)(&run)
    }
}

/// Which of two kinds of scrap a probe may still be on, its last command and its heading.
fn state([a, b]: [bool; 2], last: Command, heading: Heading) -> u8 {
    u8::from(b) << 6 | u8::from(a) << 5 | (last as u8) << 2 | heading as u8
}

/// A probe in a lower state is on neither kind.
const LIVE: u8 = 1 << 5;

/// For each state, the state after each cell's number.
type Transitions = [[u8; 16]; 128];

fn transitions(kinds: &[Scrap; 2], may_repeat: bool) -> Transitions {
    let pairs = kinds.each_ref().map(|kind| {
        Command::ALL
            .map(|a| Command::ALL.map(|b| (may_repeat || a != b) && (kind.has_pair)([a, b])))
    });
    from_fn(|before| {
        let (last, heading) = (Command::ALL[before / 4 % 8], Heading::ALL[before % 4]);
        from_fn(|number| {
            let cell = Instruction::ALL[number.min(Instruction::Nop as usize)];
            let is_on = from_fn(|kind| {
                let follows = |next: Command| pairs[kind][last as usize][next as usize];
                before >> (5 + kind) & 1 == 1 && cell.command().is_none_or(follows)
            });
            state(is_on, cell.command().unwrap_or(last), cell.turn(heading).unwrap_or(heading))
        })
    })
}

/// Sends a probe each way from each of `pixels` that holds `first`.
fn launch(probes: &mut Vec<Probe>, cells: &Cells, pixels: Range<usize>, first: Command) {
    let (offset, batch) = (pixels.start as u32, &cells.pairs.cells()[pixels]);
    let is_start = |pair: &CellPair| pair.number(cells.dialect) == first as u8;
    // This is vectorised, and a photo has no Brainloller.
    if !batch.iter().fold(false, |any, pair| any | is_start(pair)) {
        return;
    }
    let (mut starts, mut count) = ([0; BATCH], 0);
    for (at, pair) in (offset..).zip(batch) {
        starts[count % BATCH] = at;
        count += usize::from(is_start(pair));
    }
    for first_heading in Heading::ALL {
        let state = state([true; 2], first, first_heading);
        let probe = |&at: &u32| Probe { start: at, first_heading, at, state, trail: 0 };
        probes.extend(starts[..count].iter().map(probe));
    }
}

/// Moves each probe by a cell, and drops those that are lost. One that leaves by a side comes back on the
/// other, which only lets a few more last.
fn advance(probes: &mut Vec<Probe>, cells: &Cells, table: &Transitions) {
    let (pairs, dialect, width) = (cells.pairs.cells(), cells.dialect, cells.size().width());
    let strides = Heading::ALL.map(Heading::offset).map(|(x, y)| x + y * width as i32);
    let (all, mut kept) = (&mut probes[..], 0);
    for index in 0..all.len() {
        let probe = all[index];
        let at = probe.at.wrapping_add_signed(strides[usize::from(probe.state % 4)]);
        let Some(pair) = pairs.get(at as usize) else { continue };
        let number = pair.number(dialect);
        let state = table[usize::from(probe.state % 128)][usize::from(number)];
        let trail = probe.trail.wrapping_mul(11).wrapping_add(number.into());
        all[kept] = Probe { at, state, trail, ..probe };
        kept += usize::from(state >= LIVE);
    }
    probes.truncate(kept);
}
