//! Flat sequences of operations.

use std::ops::Range;

use super::origins::Origins;
use crate::diagnostic::Span;

/// A flat sequence of operations that know where they came from.
///
/// There is no tree, so no depth of nesting can overflow a stack.
#[derive(Clone, Debug)]
pub struct Program<Op> {
    ops: Vec<Op>,
    origins: Origins,
}

impl<Op> Default for Program<Op> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Op> Program<Op> {
    /// A program with no operations.
    pub fn new() -> Self {
        Self { ops: Vec::new(), origins: Origins::default() }
    }

    /// The operations, in order.
    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    /// The part of the source that operation number `index` came from.
    ///
    /// # Panics
    /// If there is no such operation.
    pub fn origin(&self, index: usize) -> Span {
        assert!(index < self.ops.len());
        self.origins.get(index as u32)
    }

    /// The span from the first of `ops` to the last, with all that is written in between.
    pub(crate) fn extent(&self, ops: Range<usize>) -> Span {
        self.origin(ops.start).to(self.origin(ops.end - 1))
    }

    /// The first operation that ends after `offset`, in a program that is in the order of its text.
    pub(crate) fn first_ending_after(&self, offset: u32) -> usize {
        let (mut low, mut high) = (0, self.ops.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.origin(middle).end <= offset { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The operation that is written at `offset`, in a program that is in the order of its text.
    pub(crate) fn index_at(&self, offset: u32) -> Option<usize> {
        Some(self.first_ending_after(offset))
            .filter(|&index| index < self.ops.len() && self.origin(index).contains(offset))
    }

    /// Appends an operation that came from `origin`.
    #[inline]
    pub fn push(&mut self, op: Op, origin: Span) {
        self.origins.push(self.ops.len() as u32, origin);
        self.ops.push(op);
    }

    /// Appends operations that all came from one place.
    pub fn extend_from(&mut self, ops: impl IntoIterator<Item = Op>, origin: Span) {
        ops.into_iter().for_each(|op| self.push(op, origin));
    }

    /// Appends operations from one pixel each: the pixel at `offset`, and then every `step` further.
    #[inline]
    pub(crate) fn extend_evenly(&mut self, ops: &[Op], offset: u32, step: i32)
    where
        Op: Copy,
    {
        self.origins.push_evenly(self.ops.len() as u32, offset, step);
        self.ops.extend_from_slice(ops);
    }

    /// Appends some operations of another program, with their origins.
    pub(crate) fn extend_from_part(&mut self, other: &Self, part: Range<usize>)
    where
        Op: Copy,
    {
        self.origins.push_part(
            self.ops.len() as u32,
            &other.origins,
            part.start as u32..part.end as u32,
        );
        self.ops.extend_from_slice(&other.ops[part]);
    }

    /// Says that the last `width` operations are a row of a grid, whose origins may repeat.
    pub(crate) fn end_row(&mut self, width: usize) {
        self.origins.end_row((self.ops.len() - width) as u32..self.ops.len() as u32);
    }

    pub(crate) fn ops_mut(&mut self) -> &mut [Op] {
        &mut self.ops
    }

    pub(super) fn map<New>(self, change: impl FnMut(Op) -> New) -> Program<New> {
        Program { ops: self.ops.into_iter().map(change).collect(), origins: self.origins }
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.ops.truncate(length);
        self.origins.truncate(length as u32);
    }

    /// Appends operations that were written one byte each, starting at `offset`.
    #[inline]
    pub(crate) fn extend_adjacent(&mut self, ops: impl ExactSizeIterator<Item = Op>, offset: u32) {
        self.origins.push_adjacent(self.ops.len() as u32, ops.len(), offset);
        self.ops.extend(ops);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        /// Few offsets and lengths, so that runs form often: forwards, backwards and on the spot.
        #[test]
        fn every_op_keeps_its_origin(pieces in prop::collection::vec((0..6u32, 0..4u32, any::<bool>()), 0..40)) {
            let (mut program, mut expected) = (Program::new(), Vec::new());
            for (start, length, adjacent) in pieces {
                let end = start + length;
                if adjacent {
                    program.extend_adjacent(start..end, start);
                    expected.extend((start..end).map(Span::at));
                } else {
                    program.push(start, Span { start, end });
                    expected.push(Span { start, end });
                }
            }
            let found: Vec<_> = (0..program.ops().len()).map(|index| program.origin(index)).collect();
            prop_assert_eq!(&found, &expected);

            let (mut copy, middle) = (Program::new(), expected.len() / 2);
            copy.extend_from_part(&program, middle..expected.len());
            copy.extend_from_part(&program, 0..middle);
            expected.rotate_left(middle);
            prop_assert!((0..expected.len()).map(|index| copy.origin(index)).eq(expected));
        }
    }
}
