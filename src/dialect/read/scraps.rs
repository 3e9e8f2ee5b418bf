//! Finding a scrap of a note on any path through a picture, and not only on the path from its corner.
//!
//! A photo has millions of starts, and no branch on its cells can be predicted. So a table first moves
//! a batch of probes in step, and only the few that last are followed one by one.

use std::array::from_fn;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::dialect::path::InDialect;
use crate::dialect::{CellPair, Dialect};
use crate::ir::{Command, Grid, Heading, Instruction, Position, Raster};
use crate::layout::Walk;
use crate::seal::Scrap;
use crate::workers::Background;

/// How many pixels are searched at a time, so that their probes stay in the cache.
const BATCH: usize = 2048;

/// A path is followed for so many cells at most, since it may go round for ever.
const FARTHEST: usize = 256;

pub(super) fn has_scrap(pairs: &Arc<Raster<CellPair>>) -> bool {
    let shared = Arc::clone(pairs);
    let mut has_mark = Background::new(move || has(&shared, &Scrap::MARK));
    has_mark.start();
    has(pairs, &Scrap::BYTES) | *has_mark.wait()
}

fn has(pairs: &Raster<CellPair>, scrap: &Scrap) -> bool {
    let (cells, width) = (InDialect { pairs, dialect: Dialect::Braincopter }, pairs.size().width());
    let is_scrap = |probe: &Probe| {
        let at = Position { x: probe.start % width, y: probe.start / width };
        let steps = Walk::entering(&cells, at, probe.first_heading).take(FARTHEST);
        let mut last = Scrap::FIRST;
        let commands = steps.filter_map(|step| step.instruction.command()).skip(1);
        let run =
            commands.take_while(|&it| (scrap.has_pair)([std::mem::replace(&mut last, it), it]));
        (scrap.starts)(&Vec::from_iter([Scrap::FIRST].into_iter().chain(run)))
    };
    let (table, mut probes) = (transitions(scrap), Vec::new());
    (0..).step_by(BATCH).zip(pairs.cells().chunks(BATCH)).any(|(offset, batch)| {
        launch(&mut probes, offset, batch);
        (0..Scrap::SHORTEST).for_each(|_| advance(&mut probes, pairs, &table));
        // In a pattern all probes may last, but they have met the same few cells.
        let mut trails = FxHashSet::default();
        probes.drain(..).any(|it| trails.insert(it.trail) && is_scrap(&it))
    })
}

/// A walk that has met only what a scrap may have. Its places are indices of pixels.
#[derive(Clone, Copy)]
struct Probe {
    start: u32,
    first_heading: Heading,
    at: u32,
    /// Its last command and its heading, or else [`LOST`].
    state: u8,
    /// A hash of the cells that it has met.
    trail: u32,
}

const LOST: u8 = 32;

fn state(last: Command, heading: Heading) -> u8 {
    4 * last as u8 + heading as u8
}

/// For each state, the state after each cell's number.
type Transitions = [[u8; 16]; LOST as usize];

fn transitions(scrap: &Scrap) -> Transitions {
    from_fn(|before| {
        let (last, heading) = (Command::ALL[before / 4], Heading::ALL[before % 4]);
        from_fn(|number| {
            let cell = Instruction::ALL[number % Instruction::COUNT];
            match cell.command() {
                Some(next) if (scrap.has_pair)([last, next]) => state(next, heading),
                Some(_) => LOST,
                None => state(last, cell.turn(heading).unwrap_or(heading)),
            }
        })
    })
}

/// Sends a probe each way from each pixel of `batch` that may start a scrap.
fn launch(probes: &mut Vec<Probe>, offset: u32, batch: &[CellPair]) {
    let (mut starts, mut count) = ([0; BATCH], 0);
    for (at, pair) in (offset..).zip(batch) {
        starts[count % BATCH] = at;
        count += usize::from(pair.number(Dialect::Braincopter) == Scrap::FIRST as u8);
    }
    for first_heading in Heading::ALL {
        let state = state(Scrap::FIRST, first_heading);
        let probe = |&at: &u32| Probe { start: at, first_heading, at, state, trail: 0 };
        probes.extend(starts[..count].iter().map(probe));
    }
}

/// Moves each probe by a cell, and drops those that are lost. One that leaves by a side comes back on the
/// other, which only lets a few more last.
fn advance(probes: &mut Vec<Probe>, pairs: &Raster<CellPair>, table: &Transitions) {
    let strides =
        Heading::ALL.map(Heading::offset).map(|(x, y)| x + y * pairs.size().width() as i32);
    let (all, mut kept) = (&mut probes[..], 0);
    for index in 0..all.len() {
        let probe = all[index];
        let at = probe.at.wrapping_add_signed(strides[usize::from(probe.state % 4)]);
        let Some(pair) = pairs.cells().get(at as usize) else { continue };
        let number = pair.number(Dialect::Braincopter);
        let state = table[usize::from(probe.state % LOST)][usize::from(number)];
        let trail = probe.trail.wrapping_mul(11).wrapping_add(number.into());
        all[kept] = Probe { at, state, trail, ..probe };
        kept += usize::from(state != LOST);
    }
    probes.truncate(kept);
}
