//! How many commands of the source a block stands for.
//!
//! A cost is a part of its block. It is merged, made conditional and summed over a loop along with
//! the stores, so a closed form knows how many steps it skips.

use smallvec::SmallVec;

use super::checkpoint::Checkpoint;
use super::value::{MAX_NODES, Value, Values};

/// A cost with more terms than this takes longer to work out than it is likely to save.
const MOST_TERMS: usize = 32;

pub(super) type Factors = SmallVec<[Value; 2]>;

/// A sum of products. Each factor wraps at the width of a cell, but the products and their sum do
/// not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cost {
    /// Where the steps start. If too few are left, the source takes over there.
    pub(crate) start: Checkpoint,
    /// Each term has a saturating weight and sorted factors, none of which is a constant.
    pub(crate) terms: SmallVec<[(u64, Factors); 2]>,
}

impl Cost {
    pub(crate) fn factors(&self) -> impl Iterator<Item = Value> {
        self.terms.iter().flat_map(|(_, factors)| factors).copied()
    }

    pub(super) fn is_small(&self, values: &Values) -> bool {
        self.terms.len() <= MOST_TERMS && self.factors().all(|it| values.size(it) <= MAX_NODES)
    }

    /// Adds `other`, with `change` made to each of its factors.
    pub(super) fn add(&mut self, other: &Self, mut change: impl FnMut(Value) -> Value) {
        for (weight, factors) in &other.terms {
            self.add_term(*weight, factors.iter().map(|&it| change(it)).collect());
        }
    }

    pub(super) fn map(&self, change: impl FnMut(Value) -> Value) -> Self {
        let mut changed = Self { start: self.start, terms: SmallVec::new() };
        changed.add(self, change);
        changed
    }

    /// Replaces each product with a sum of products.
    pub(super) fn flat_map<Sum: IntoIterator<Item = Factors>>(
        &self,
        mut change: impl FnMut(&[Value]) -> Option<Sum>,
    ) -> Option<Self> {
        let mut changed = Self { start: self.start, terms: SmallVec::new() };
        for (weight, factors) in &self.terms {
            change(factors)?.into_iter().for_each(|product| changed.add_term(*weight, product));
        }
        Some(changed)
    }

    fn add_term(&mut self, weight: u64, mut factors: Factors) {
        let constants = factors.iter().filter_map(|factor| factor.as_constant());
        let weight = constants.map(u64::from).fold(weight, u64::saturating_mul);
        factors.retain(|factor| factor.as_constant().is_none());
        factors.sort_unstable();
        match self.terms.iter_mut().find(|(_, same)| *same == factors) {
            Some((sum, _)) => *sum = sum.saturating_add(weight),
            None if weight > 0 => self.terms.push((weight, factors)),
            None => {}
        }
    }
}
