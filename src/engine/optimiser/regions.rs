//! Decides where guards go, and what each tests.
//!
//! A *region* is a stretch of the program in which every cell has a fixed offset, so that one guard
//! at its start covers it all. It includes stationary loops whole, and ends at a bracket of any
//! other loop. What a guard shows stays true on the side that the head then moves away from, so
//! most regions test one side or none.

use std::num::NonZeroU32;

use super::run_length::LoopInfo;
use crate::engine::checkpoint::{Checkpoint, LOOKAHEAD};
use crate::engine::{RunOptions, TapeRule};
use crate::ir::CellRange;

pub(super) struct Regions {
    rule: TapeRule,
    counts_steps: bool,
    /// The start of the current region, and the cells that it needs so far.
    start: Checkpoint,
    /// The cells that are known to exist there.
    known: CellRange,
}

impl Regions {
    pub(super) fn new(options: RunOptions) -> Self {
        Self {
            rule: options.tape,
            counts_steps: options.max_steps.is_some(),
            start: Checkpoint::default(),
            known: CellRange::at(0),
        }
    }

    /// Starts a region at `command`, after a scan by `stride` unless that is 0.
    pub(super) fn begin(&mut self, command: u32, head: i32, known: CellRange, stride: i16) {
        let reach = CellRange::at(head);
        self.start = Checkpoint { command, head, reach, stride, ..Checkpoint::default() };
        self.known = known;
    }

    pub(super) fn require(&mut self, reach: CellRange) {
        self.start.reach = self.start.reach.hull(reach);
    }

    /// Makes the region stand for all the iterations of a multiply loop.
    pub(super) fn repeat(&mut self, trip_factor: u32) {
        self.start.trip_factor = NonZeroU32::new(trip_factor);
    }

    /// Whether loops may be replaced by something that does not run their iterations one by one.
    pub(super) fn may_skip_iterations(&self) -> bool {
        !self.counts_steps
    }

    /// Whether the guard may check `reach`, which the program might never visit. If that crossed
    /// the tape's left edge, the guard would always fail and the stepper would run the region.
    pub(super) fn can_guard(&self, reach: CellRange) -> bool {
        self.rule == TapeRule::Grow || reach.low >= self.known.low.min(self.start.reach.low)
    }

    /// Whether the loop at `head` can be a part of the current region.
    pub(super) fn can_include(&self, info: &LoopInfo, head: i32) -> bool {
        // Programs hit a clamped edge on purpose. Short regions get them out of the stepper
        // quickly.
        let too_long = self.rule == TapeRule::Clamp && info.has_loops;
        info.footprint.is_stationary()
            && self.may_skip_iterations()
            && self.can_guard(info.footprint.reach.shifted(head))
            && !too_long
    }

    /// Ends the region before command `end`. Returns its checkpoint, if it needs a guard, and the
    /// cells that are then known to exist.
    pub(super) fn end(&self, end: u32) -> (Option<Checkpoint>, CellRange) {
        let Checkpoint { command, reach: needed, .. } = self.start;
        let clamps = self.rule == TapeRule::Clamp;
        let tests_low = needed.low < self.known.low || clamps;
        let tests_high = needed.high > self.known.high;
        let mut reach = self.known.hull(needed);
        if clamps {
            reach.low = needed.low;
        } else if tests_low && self.rule == TapeRule::Grow {
            reach.low = reach.low.min(-LOOKAHEAD);
        }
        if tests_high {
            reach.high = reach.high.max(LOOKAHEAD);
        }
        let steps = if self.counts_steps { end - command } else { 0 };
        let checkpoint = Checkpoint { reach, tests_low, tests_high, steps, ..self.start };
        ((tests_low || tests_high || steps > 0).then_some(checkpoint), reach)
    }
}

/// The cells still known to exist after any number of iterations. On each side that the loop may
/// drift towards, the range shrinks to `cell`, which must exist.
pub(super) fn after_drift(known: CellRange, info: &LoopInfo, cell: i32) -> CellRange {
    CellRange {
        low: if info.footprint.drifts_left { cell } else { known.low },
        high: if info.footprint.drifts_right { cell } else { known.high },
    }
}
