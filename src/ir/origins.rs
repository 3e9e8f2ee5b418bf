//! The source span of every op, run-length encoded.
//!
//! Ops come from evenly spaced places: a stretch of commands in a text, or a row or a column
//! of pixels. One [`Run`] describes such a stretch, however long.

use std::ops::Range;

use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub(super) struct Origins {
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    first_op: u32,
    first_span: Span,
    /// From one op's offset to the next. It wraps, so that a run can go backwards.
    stride: u32,
}

impl Run {
    #[inline]
    fn span(&self, op: u32) -> Span {
        let distance = (op - self.first_op).wrapping_mul(self.stride);
        Span {
            start: self.first_span.start.wrapping_add(distance),
            end: self.first_span.end.wrapping_add(distance),
        }
    }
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

    pub(super) fn truncate(&mut self, ops: u32) {
        self.runs.truncate(self.runs.partition_point(|run| run.first_op < ops));
    }

    pub(super) fn get(&self, op: u32) -> Span {
        let after = self.runs.partition_point(|run| run.first_op <= op);
        self.runs[after - 1].span(op)
    }
}
