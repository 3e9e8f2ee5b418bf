//! The source span of every op, run-length encoded.
//!
//! Ops come from evenly spaced places: a stretch of commands in a text, or a row or a column
//! of pixels. One [`Run`] describes such a stretch, however long.

use std::ops::Range;

use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub(super) struct Origins {
    runs: Vec<Run>,
    repeat: Repeat,
}

/// Evenly spaced rows of a narrow grid, which would otherwise take a run each.
///
/// The ops before `end` repeat the spans of the first `period` ops, `pitch` further each time. The
/// runs describe only those first ops, and the ones from `end` on.
#[derive(Clone, Copy, Debug, Default)]
struct Repeat {
    period: u32,
    pitch: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    first_op: u32,
    first_span: Span,
    /// From one op's offset to the next. The stride wraps, so that a run can go backwards.
    stride: u32,
}

impl Run {
    #[inline]
    fn span(&self, op: u32) -> Span {
        shifted(self.first_span, (op - self.first_op).wrapping_mul(self.stride))
    }
}

#[inline]
fn shifted(Span { start, end }: Span, distance: u32) -> Span {
    Span { start: start.wrapping_add(distance), end: end.wrapping_add(distance) }
}

impl Origins {
    /// Records where the next op, number `op`, came from.
    #[inline]
    pub(super) fn push(&mut self, op: u32, span: Span) {
        match self.runs.last_mut() {
            Some(run) if run.span(op) == span => {}
            Some(run) if run.first_op + 1 == op && run.first_span.len() == span.len() => {
                run.stride = span.start.wrapping_sub(run.first_span.start);
            }
            _ => self.runs.push(Run { first_op: op, first_span: span, stride: 1 }),
        }
    }

    /// Records that `count` ops from `op` on came from one byte each, starting at `offset`.
    #[inline]
    pub(super) fn push_adjacent(&mut self, op: u32, count: usize, offset: u32) {
        let first_span = Span::at(offset);
        match count {
            0 => {}
            1 => self.push(op, first_span),
            _ => self.runs.push(Run { first_op: op, first_span, stride: 1 }),
        }
    }

    /// Records that the ops from `op` on came from `offset`, and then from every `step` further.
    #[inline]
    pub(super) fn push_evenly(&mut self, op: u32, offset: u32, step: i32) {
        let new = Run { first_op: op, first_span: Span::at(offset), stride: step as u32 };
        if self
            .runs
            .last()
            .is_none_or(|run| (run.span(op), run.stride) != (new.first_span, new.stride))
        {
            self.runs.push(new);
        }
    }

    /// Records that the ops from `op` on came from where the ops `part` of `other` did.
    pub(super) fn push_part(&mut self, op: u32, other: &Self, part: Range<u32>) {
        let unrepeated = other.repeat.end.clamp(part.start, part.end);
        (part.start..unrepeated)
            .for_each(|from| self.push(op + from - part.start, other.get(from)));
        let (op, part) = (op + unrepeated - part.start, unrepeated..part.end);
        let first = other.runs.partition_point(|run| run.first_op <= part.start).saturating_sub(1);
        for run in &other.runs[first..] {
            let from = run.first_op.max(part.start);
            if from >= part.end {
                break;
            }
            self.runs.push(Run {
                first_op: op + from - part.start,
                first_span: run.span(from),
                ..*run
            });
        }
    }

    /// Drops the runs of `row`, the last ops, if that row repeats the earlier rows.
    pub(super) fn end_row(&mut self, row: Range<u32>) {
        /// A run for each row that is wider takes less than half a byte a cell.
        const WIDEST: usize = 32;
        if row.start != self.repeat.end || !(1..=WIDEST).contains(&row.len()) {
            return;
        }
        let mut longer = Repeat { end: row.end, ..self.repeat };
        if row.start == 0 {
            longer.period = row.end;
        } else if row.start == longer.period {
            longer.pitch = self.in_runs(row.start).start.wrapping_sub(self.in_runs(0).start);
        }
        if row.into_iter().all(|op| self.repeated(longer, op) == self.in_runs(op)) {
            self.truncate(longer.period);
            self.repeat = longer;
        }
    }

    pub(super) fn truncate(&mut self, ops: u32) {
        self.runs.truncate(self.runs.partition_point(|run| run.first_op < ops));
        self.repeat.end = self.repeat.end.min(ops);
    }

    pub(super) fn get(&self, op: u32) -> Span {
        if op < self.repeat.end { self.repeated(self.repeat, op) } else { self.in_runs(op) }
    }

    fn repeated(&self, Repeat { period, pitch, .. }: Repeat, op: u32) -> Span {
        shifted(self.in_runs(op % period), (op / period).wrapping_mul(pitch))
    }

    #[inline]
    fn in_runs(&self, op: u32) -> Span {
        let after = self.runs.partition_point(|run| run.first_op <= op);
        self.runs[after - 1].span(op)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn rows_keep_their_origins_whether_they_repeat_or_not(
            first in prop::collection::vec(0..4u32, 1..4),
            slips in prop::collection::vec(prop::option::weighted(0.15, (0..3usize, 0..4u32)), 1..9),
            pitch in 0..7u32,
            from in any::<prop::sample::Index>(),
        ) {
            let (mut origins, mut expected) = (Origins::default(), Vec::new());
            for (y, slip) in (0..).zip(slips) {
                let (mut row, start) = (first.clone(), expected.len() as u32);
                if let Some((kept, offset)) = slip {
                    row.splice(kept.min(row.len()).., [offset]);
                }
                for span in row.iter().map(|offset| Span::at(y * pitch + offset)) {
                    origins.push(expected.len() as u32, span);
                    expected.push(span);
                }
                origins.end_row(start..expected.len() as u32);
            }
            let (from, end) = (from.index(expected.len()) as u32, expected.len() as u32);
            prop_assert!((0..end).map(|op| origins.get(op)).eq(expected.iter().copied()));

            let mut copy = Origins::default();
            copy.push_part(0, &origins, from..end);
            prop_assert!((0..end - from).map(|op| copy.get(op)).eq(expected.split_off(from as usize)));
        }
    }
}
