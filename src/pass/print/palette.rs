//! The values that the cells start with, and the loop that sets them.

use std::collections::VecDeque;
use std::iter::repeat_n;

use super::{Cells, search};
use crate::ir::Command;

/// A palette is judged on this many bytes at most, so that choosing one takes constant time.
const SAMPLE: usize = 2048;

#[derive(Default)]
pub(super) struct Palette {
    rounds: u8,
    /// What each round adds to each cell after the counter.
    factors: Vec<u8>,
}

impl Palette {
    /// The best of a few dozen candidates, counting what each costs to set up.
    pub(super) fn suiting(bytes: &[u8]) -> Self {
        let stretches = bytes.chunks(64).step_by(bytes.len().div_ceil(SAMPLE).max(1));
        let sample: Vec<u8> = stretches.flatten().copied().collect();
        let sizes = 1..size_of::<Cells>();
        let candidates = sizes.flat_map(|size| {
            let values = typical_values(&sample, size);
            [6, 8, 10, 12, 16].map(|rounds| Self::near(&values, rounds))
        });
        let cost = |palette: &Self| {
            let printing = search::greedy_cost(&sample, palette.cells(), palette.len());
            palette.setup().count() + printing * bytes.len() / sample.len().max(1)
        };
        candidates.chain([Self::default()]).min_by_key(cost).unwrap_or_default()
    }

    fn near(values: &[u8], rounds: u8) -> Self {
        let factor = |value: &u8| value.saturating_add(rounds / 2) / rounds;
        Self { rounds, factors: values.iter().map(factor).collect() }
    }

    /// How many cells it has, with the counter.
    pub(super) fn len(&self) -> u8 {
        self.factors.len() as u8 + 1
    }

    pub(super) fn cells(&self) -> Cells {
        let factor = |cell: usize| self.factors.get(cell.checked_sub(1)?);
        std::array::from_fn(|cell| factor(cell).map_or(0, |factor| factor * self.rounds))
    }

    /// `++++[>++>+++<<-]`, which ends on the counter.
    pub(super) fn setup(&self) -> impl Iterator<Item = Command> {
        use Command::{Close, Decrement, Increment, Left, Open, Right};
        let add = |&factor: &u8| [Right].into_iter().chain(repeat_n(Increment, factor.into()));
        let body = self.factors.iter().flat_map(add).chain(repeat_n(Left, self.factors.len()));
        let commands = repeat_n(Increment, self.rounds.into()).chain([Open]).chain(body);
        commands.chain([Decrement, Close]).filter(|_| !self.factors.is_empty())
    }
}

/// The medians of up to `count` clusters of the bytes. The largest is in the middle, where it is
/// nearest to all the others.
fn typical_values(sample: &[u8], count: usize) -> Vec<u8> {
    let mut sorted = sample.to_vec();
    sorted.sort_unstable();
    let mut clusters: Vec<&[u8]> = sorted.chunk_by(PartialEq::eq).collect();
    let median = |cluster: &[u8]| cluster[cluster.len() / 2];
    while clusters.len() > count {
        // Joining two costs about what the smaller must travel to reach the larger.
        let loss = |&at: &usize| {
            let (low, high) = (clusters[at], clusters[at + 1]);
            low.len().min(high.len()) * usize::from(median(high) - median(low))
        };
        let at = (0..clusters.len() - 1).min_by_key(loss).unwrap_or(0);
        let start: usize = clusters[..at].iter().map(|cluster| cluster.len()).sum();
        let length = clusters[at].len() + clusters.remove(at + 1).len();
        clusters[at] = &sorted[start..start + length];
    }
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
    let mut values = VecDeque::new();
    for (rank, cluster) in clusters.into_iter().enumerate() {
        values.insert(if rank % 2 == 0 { 0 } else { rank }, median(cluster));
    }
    values.into()
}
