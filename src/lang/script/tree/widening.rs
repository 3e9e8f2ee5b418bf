//! What makes the analysis of a loop end after a few passes.

use super::Range;

/// What earlier passes over a loop have learnt. Without it, each level of nesting would multiply
/// the passes.
#[derive(Default)]
pub(super) struct Widening {
    passes: usize,
    ranges: Vec<(usize, Range)>,
}

impl Widening {
    /// After this many passes, a variable that still changes may be anything.
    const PATIENCE: usize = 8;

    pub(super) fn apply(&self, head: &mut [Range]) {
        self.ranges.iter().for_each(|&(slot, range)| head[slot] = head[slot].hull(range));
        // A chain of copies could take a pass for each variable.
        if self.passes >= 2 * Self::PATIENCE {
            head.fill(Range::ANY);
        }
    }

    /// `bounds` has, for each slot, the last value that its variable was compared with.
    ///
    /// Returns whether the state at the end of a pass is outside the one at its head. A bound that has moved
    /// twice jumps ahead to a likely resting place, so that few passes are needed.
    pub(super) fn learn(&mut self, head: &[Range], end: &[Range], bounds: &[u8]) -> bool {
        let known = self.ranges.len();
        for (slot, (&old, &new)) in
            head.iter().zip(end).enumerate().filter(|(_, (old, new))| old.hull(**new) != **old)
        {
            let stops =
                [bounds[slot].saturating_sub(1), bounds[slot], bounds[slot].saturating_add(1)];
            let above = stops.into_iter().find(|&stop| stop >= new.high).unwrap_or(u8::MAX);
            let widened = Range {
                low: if new.low < old.low { new.low.min(1) } else { old.low },
                high: if new.high > old.high { above } else { old.high },
            };
            let range = match self.passes {
                0 => new,
                1..Self::PATIENCE => widened,
                _ => Range::ANY,
            };
            self.ranges.push((slot, range));
        }
        let has_grown = self.ranges.len() > known;
        self.passes += usize::from(has_grown);
        has_grown
    }
}
