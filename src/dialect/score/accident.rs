//! What an ordinary picture puts along a path. Where the picture is flat, a cell repeats a
//! neighbour, and elsewhere a cell is noise, in the colours that the picture has.

use super::Weights;
use crate::dialect::{CellPair, Dialect};
use crate::ir::Instruction;

/// The weights of repeating the last cell, of repeating the one beside the path, and of noise.
///
/// The rows are for a side of the path that is rough, that has just repeated, and that is flat. In
/// each, the last cell was like neither of its neighbours, the one before, the one beside, or both.
const PRIORS: [[[f64; 3]; 4]; 3] = [
    [[0.4, 0.4, 6.0], [1.0, 0.3, 2.0], [0.3, 1.0, 3.0], [0.5, 1.0, 1.5]],
    [[1.0, 0.6, 2.0], [2.0, 0.3, 1.0], [1.0, 1.0, 1.5], [2.0, 2.0, 0.5]],
    [[1.0, 3.0, 0.7], [4.0, 1.0, 0.3], [3.0, 3.0, 0.5], [4.0, 4.0, 0.3]],
];

/// The weight of going back to the cell before the last change, as in text of two colours.
const ALTERNATION: f64 = 0.15;

/// The chance of one of Brainloller's colours in a place that has none near it.
const STRAY_COLOUR: f64 = 1.0 / 4096.0;

pub(super) struct AccidentModel {
    dialect: Dialect,
    contexts: [[Weights<4>; 4]; 3],
    /// The frequency of each cell in noise, learnt from beside the path, where no program is.
    noise: Weights<12>,
    last: Option<u8>,
    before_last: Option<u8>,
    before_change: Option<u8>,
    last_beside: Option<u8>,
    repeats_beside: u32,
    cost: f64,
    /// The part of the cost that is due to stray colours.
    surprise: f64,
}

impl AccidentModel {
    pub(super) fn new(dialect: Dialect) -> Self {
        let mut noise = Weights([4.0; 12]);
        if dialect == Dialect::Braincopter {
            noise.0[usize::from(CellPair::NEAR_MISS)] = 0.0;
        }
        Self {
            dialect,
            contexts: PRIORS.map(|row| row.map(|[a, b, c]| Weights([a, b, c, ALTERNATION]))),
            noise,
            last: None,
            before_last: None,
            before_change: None,
            last_beside: None,
            repeats_beside: 0,
            cost: 0.0,
            surprise: 0.0,
        }
    }

    /// Takes the numbers of the path's next cell, and of the cell beside the path there.
    pub(super) fn observe(&mut self, cell: u8, beside: Option<u8>) {
        let alike = |a: Option<u8>, b| a.is_some() && a == b;
        self.repeats_beside =
            if alike(beside, self.last_beside) { self.repeats_beside + 1 } else { 0 };
        let flatness = match self.repeats_beside {
            // A single row has no side, and shows nothing rough.
            _ if beside.is_none() => 2,
            0 => 0,
            1 | 2 => 1,
            _ => 2,
        };
        let likeness = 2 * usize::from(alike(self.last, self.last_beside))
            + usize::from(alike(self.last, self.before_last));
        let [is_last, is_beside, is_back] =
            [self.last, beside, self.before_change].map(|it| f64::from(it == Some(cell)));
        let as_noise = self.noise.0[usize::from(cell)] / self.noise.total();
        let is_colour = |it: &u8| *it != Instruction::Nop as u8;
        let is_plain = self.dialect == Dialect::Brainloller
            && ![self.last, beside].iter().flatten().any(is_colour);
        let fits = match (is_plain, is_colour(&cell)) {
            (true, true) => [0.0, 0.0, STRAY_COLOUR, is_back],
            (true, false) => [is_last, is_beside, 1.0, is_back],
            (false, _) => [is_last, is_beside, as_noise, is_back],
        };
        if is_plain && is_colour(&cell) && is_back == 0.0 {
            self.surprise += (as_noise / STRAY_COLOUR).log2();
        }

        let weights = &mut self.contexts[flatness][likeness];
        let shares: [f64; 4] = std::array::from_fn(|cause| weights.0[cause] * fits[cause]);
        let explained: f64 = shares.iter().sum();
        self.cost += (weights.total() / explained).log2();
        // Which cause it was is not known, so each gains by its share.
        weights.0.iter_mut().zip(shares).for_each(|(weight, share)| *weight += share / explained);
        if let Some(beside) = beside.filter(|_| flatness == 0) {
            self.noise.0[usize::from(beside)] += 1.0;
        }
        if self.last != Some(cell) {
            self.before_change = self.last;
        }
        (self.before_last, self.last, self.last_beside) = (self.last, Some(cell), beside);
    }

    /// The bits that all the cells so far took.
    pub(super) fn cost(&self) -> f64 {
        self.cost
    }

    /// How many bits of the cost were for meeting Brainloller's colours at all.
    pub(super) fn surprise(&self) -> f64 {
        self.surprise
    }
}
