//! Decides where guards go, and what each guard tests.
//!
//! One guard at the start of a [region](Kind::ends_region) makes sure that all its cells exist.
//! What a guard shows stays true on the side that the head then moves away from, so most regions
//! test one side or none.

use std::ops::Range;

use super::checkpoint::Checkpoint;
use super::inst::{Guard, Inst, Ir, Kind, Stage};
use crate::ir::{CellRange, TapeRule};

pub(super) fn run(ir: &mut Ir, tape: TapeRule) {
    ir.insert(place(ir, tape == TapeRule::Grow));
    ir.insts.retain(|inst| !matches!(inst.kind, Kind::Visit(_)));
    ir.stage = Stage::Guarded;
}

/// Each guard in order, with the index of the instruction that it comes before.
fn place(ir: &Ir, grows_left: bool) -> Vec<(usize, Inst)> {
    let mut guards = Vec::new();
    let mut start = (0, Checkpoint { command: ir.commands.start, head: 0 });
    // The cells that exist: at the start of the region, and at the `[` of each open loop.
    let (mut known, mut open) = (CellRange::at(0), Vec::new());
    loop {
        let (first, at) = start;
        let (mut needed, mut shifted, mut end) = (CellRange::at(at.head), 0, first);
        while let Some(inst) = ir.insts.get(end).filter(|inst| !inst.kind.ends_region()) {
            match inst.kind {
                Kind::Visit(cells) => needed = needed.hull(cells.shifted(shifted)),
                Kind::Shift(distance) => shifted += distance,
                _ => {}
            }
            end += 1;
        }

        let (tests_low, tests_high) = (needed.low < known.low, needed.high > known.high);
        let mut reach = known.hull(needed);
        if tests_low && grows_left {
            reach.low = reach.low.min(-Guard::LOOKAHEAD);
        }
        if tests_high {
            reach.high = reach.high.max(Guard::LOOKAHEAD);
        }
        let covers_two = shifted != 0
            && is_whole_loop(&ir.insts, first..end)
            && reach.contains(needed.shifted(shifted));
        if tests_low || tests_high {
            let guard = Kind::Guard(Guard { at, reach, tests_low, tests_high, covers_two }.into());
            guards.push((first, guard.at(ir.insts[first.saturating_sub(1)].commands)));
        }

        let Some(boundary) = ir.insts.get(end) else { return guards };
        start = (end + 1, boundary.checkpoint_after().expect("a region starts at a checkpoint"));
        if covers_two {
            reach = reach.intersection(reach.shifted(-shifted));
        }
        known = known_after(&boundary.kind, reach.shifted(-shifted), &mut open);
    }
}

/// Whether the region is all the body of a loop that repeats.
fn is_whole_loop(insts: &[Inst], region: Range<usize>) -> bool {
    let ends = [insts[..region.start].last(), insts.get(region.end)].map(|it| Some(&it?.kind));
    matches!(ends, [Some(Kind::Open(..)), Some(Kind::Close(it))] if !it.at_most_once)
}

/// The cells that are known to exist after an instruction that ends a region.
fn known_after(boundary: &Kind, known: CellRange, open: &mut Vec<CellRange>) -> CellRange {
    // On each side that the head may move towards, only `cell` is still known to exist.
    let drift = |left: bool, right: bool, cell: i32| CellRange {
        low: if left { cell } else { known.low },
        high: if right { cell } else { known.high },
    };
    match *boundary {
        Kind::Open(opened, _) => {
            open.push(known);
            let repeats = !opened.at_most_once;
            drift(repeats && opened.drifts_left, repeats && opened.drifts_right, opened.cell)
        }
        Kind::Close(_) => known.intersection(open.pop().expect("brackets balance")),
        Kind::Scan(scan) => drift(scan.stride < 0, scan.stride > 0, scan.cell - scan.stride),
        Kind::Clamp(cell) => drift(false, true, cell),
        _ => known,
    }
}
