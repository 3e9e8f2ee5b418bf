//! What a colour means in both dialects, in one byte.

use std::sync::LazyLock;

use super::Dialect;
use crate::ir::Instruction;

/// The number of a pixel's cell in each dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pixel(u8);

/// In place of Brainloller's NOP: the colour is within a nudge of one of its ten.
const NEAR_MISS: u8 = 11;

impl Pixel {
    #[inline]
    pub(super) fn cell(self, dialect: Dialect) -> Instruction {
        Instruction::ALL[usize::from(self.number(dialect)).min(Instruction::Nop as usize)]
    }

    #[inline]
    pub(super) fn number(self, dialect: Dialect) -> u8 {
        self.0 >> dialect as u8 & 0xF
    }

    pub(super) fn is_near_miss(self) -> bool {
        self.number(Dialect::Brainloller) == NEAR_MISS
    }
}

/// Finds Brainloller's cell with no search: from each channel's class, and then from all three.
pub(super) struct Table {
    classes: [u8; 256],
    cells: [u8; 512],
}

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    /// Each class is a level, or the values near it. The last class is all others.
    const LEVELS: [u8; 3] = [0, 128, 255];
    let class = |value: u8| {
        let level = LEVELS.iter().position(|level| level.abs_diff(value) <= 4);
        level.map_or(7, |level| 2 * level as u8 + u8::from(LEVELS[level] != value))
    };
    let cell = |index: usize| {
        let levels = [6, 3, 0].map(|shift| LEVELS.get((index >> shift & 7) / 2).copied());
        let is_its_colour =
            |cell: &Instruction| cell.brainloller().is_some_and(|own| own.map(Some) == levels);
        let found = Instruction::ALL.into_iter().find(is_its_colour);
        found.map_or(Instruction::Nop as u8, |cell| {
            if index & 0o111 == 0 { cell as u8 } else { NEAR_MISS }
        })
    };
    Table {
        classes: std::array::from_fn(|value| class(value as u8)),
        cells: std::array::from_fn(cell),
    }
});

impl Table {
    #[inline]
    pub(super) fn pixel(&self, colour: [u8; 3]) -> Pixel {
        let [red, green, blue] = colour.map(|value| usize::from(self.classes[usize::from(value)]));
        let brainloller = self.cells[(red << 6 | green << 3 | blue) % 512];
        Pixel(Instruction::of_colour(colour) as u8 | brainloller << Dialect::Brainloller as u8)
    }
}
