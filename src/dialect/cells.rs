//! A pixel as its cell in both dialects, in one byte.

use std::array::from_fn;
use std::sync::LazyLock;

use super::Dialect;
use crate::ir::{Grid, Instruction, Raster};

/// The number of a pixel's cell in each dialect, in four bits each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CellPair(u8);

impl CellPair {
    /// The number of a Brainloller NOP that is nearly a command or a turn. An exact pixel counts if
    /// each channel is within 4 of one of the ten colours, which is as far as Braincopter nudges.
    pub(crate) const NEAR_MISS: u8 = 11;

    pub(crate) fn classifier() -> impl Fn([u8; 4]) -> Self + Sync {
        let table = &*TABLE;
        |[colour @ .., _]| table.look_up(colour)
    }

    #[inline]
    pub(crate) fn of(colour: [u8; 3]) -> Self {
        TABLE.look_up(colour)
    }

    #[inline]
    pub(crate) fn new(braincopter: u8, brainloller: u8) -> Self {
        Self(braincopter | brainloller << 4)
    }

    #[inline]
    pub(crate) fn cell(self, dialect: Dialect) -> Instruction {
        Instruction::ALL[usize::from(self.number(dialect)).min(Instruction::Nop as usize)]
    }

    pub(crate) fn is_near_miss(self) -> bool {
        self.number(Dialect::Brainloller) == Self::NEAR_MISS
    }

    #[inline]
    pub(crate) fn number(self, dialect: Dialect) -> u8 {
        self.0 >> (4 * dialect as u8) & 0xF
    }
}

/// How many pixels wide each cell is, if the image is tiled by equal squares of one cell each.
pub(crate) fn enlargement(pixels: &Raster<CellPair>) -> u32 {
    Some(pixels.block_side(pixels.size()))
        .filter(|&side| side > 1 && !is_blank(pixels))
        .unwrap_or(1)
}

/// A picture of one colour is made of squares of any size. It counts as enlarged only if that
/// colour is one of Brainloller's.
pub(super) fn is_blank(pixels: &Raster<CellPair>) -> bool {
    let first = pixels.cells()[0];
    first.cell(Dialect::Brainloller) == Instruction::Nop
        && pixels.cells().iter().all(|&pixel| pixel == first)
}

/// Finds both cells with no search or division. Each channel gives a term. Their sum is an index:
/// three bits of class for each channel, above five bits that sum the Braincopter remainders.
struct Table {
    terms: [[u16; 256]; 3],
    pairs: [[CellPair; 32]; 512],
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    /// Each class is a level, or the values near it. The last class is all others.
    const LEVELS: [u8; 3] = [0, 128, 255];
    const SHIFTS: [usize; 3] = [6, 3, 0];
    let term = |channel: usize, value: u8| {
        let level = LEVELS.iter().position(|level| level.abs_diff(value) <= 4);
        let class = level.map_or(7, |level| 2 * level as u16 + u16::from(LEVELS[level] != value));
        let alone = from_fn(|it| if it == channel { value } else { 0 });
        class << (5 + SHIFTS[channel]) | u16::from(Instruction::number_of(alone))
    };
    let pairs = |classes: usize| {
        let levels = SHIFTS.map(|shift| LEVELS.get((classes >> shift & 7) / 2).copied());
        let is_its_colour =
            |cell: &Instruction| cell.brainloller().is_some_and(|own| own.map(Some) == levels);
        let found = Instruction::ALL.into_iter().find(is_its_colour);
        let brainloller = found.map_or(Instruction::Nop as u8, |cell| {
            if classes & 0o111 == 0 { cell as u8 } else { CellPair::NEAR_MISS }
        });
        from_fn(|sum| CellPair::new(Instruction::number_of([0, 0, sum as u8]), brainloller))
    };
    Table {
        terms: from_fn(|channel| from_fn(|value| term(channel, value as u8))),
        pairs: from_fn(pairs),
    }
});

impl Table {
    #[inline]
    fn look_up(&self, colour: [u8; 3]) -> CellPair {
        let term = |channel: usize| self.terms[channel][usize::from(colour[channel])];
        self.pairs.as_flattened()[usize::from(term(0) + term(1) + term(2)) % (512 * 32)]
    }
}

#[cfg(test)]
mod tests {
    use super::{CellPair, Dialect, Instruction};

    #[test]
    fn every_colour_has_the_cells_that_the_dialects_define() {
        let classify = CellPair::classifier();
        let palette = Instruction::ALL.map(Instruction::brainloller);
        for value in 0..1u32 << 24 {
            let [_, colour @ ..] = value.to_be_bytes();
            let pair = classify([colour[0], colour[1], colour[2], 0]);
            let painted = palette.iter().position(|&it| it == Some(colour)).unwrap_or(10);
            assert!(u32::from(pair.number(Dialect::Braincopter)) == value % 11, "{colour:?}");
            assert!(pair.cell(Dialect::Brainloller) as usize == painted, "{colour:?}");
        }
    }
}
