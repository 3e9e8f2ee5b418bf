//! The points on which implementations of BF differ.

use std::str::FromStr;

use crate::diagnostic::Error;

/// The width of a cell. Cells wrap, and `.` writes the low byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellBits {
    /// 8 bits.
    #[default]
    Eight,
    /// 16 bits.
    Sixteen,
    /// 32 bits.
    ThirtyTwo,
}

/// What `,` does at the end of the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Eof {
    /// The cell keeps its value.
    #[default]
    Unchanged,
    /// The cell becomes 0.
    Zero,
    /// The cell becomes its largest value, which is −1.
    Max,
}

/// What lies left of cell 0. To the right, every tape grows up to 1 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TapeRule {
    /// More cells.
    #[default]
    Grow,
    /// Nothing: `<` stays at cell 0.
    Clamp,
    /// Nothing: `<` at cell 0 is an error.
    Strict,
}

impl TapeRule {
    /// The longest tape under any rule, in bytes.
    pub const MOST_BYTES: usize = crate::limits::TAPE_BYTES;

    /// The message for a program that needs more than [`Self::MOST_BYTES`].
    pub fn limit_message() -> String {
        match Self::MOST_BYTES >> 30 {
            0 => format!("the tape reached its limit of {} MiB", Self::MOST_BYTES >> 20),
            gibibytes => format!("the tape reached its limit of {gibibytes} GiB"),
        }
    }
}

impl CellBits {
    /// How many bytes a cell takes.
    pub fn bytes(self) -> usize {
        match self {
            Self::Eight => 1,
            Self::Sixteen => 2,
            Self::ThirtyTwo => 4,
        }
    }

    /// The largest value of a cell, which is also −1 and the mask of its bits.
    pub fn max(self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes())
    }

    /// Sign-extends `number` from this width.
    pub(crate) fn signed(self, number: u32) -> i32 {
        let unused = self.max().leading_zeros();
        (number << unused) as i32 >> unused
    }
}

/// Gives each value the word that an option takes for it, and a line of help.
macro_rules! words {
    ($type:ty, $expected:literal, $words:expr) => {
        impl $type {
            pub(crate) const WORDS: [(&str, &str, Self); 3] = $words;
        }

        /// Reads the word that the command line takes, in any letter case.
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::WORDS.iter().find(|(word, ..)| word.eq_ignore_ascii_case(text));
                found.map(|&(.., value)| value).ok_or_else(|| Error::invalid($expected))
            }
        }
    };
}

words!(
    CellBits,
    "a cell has 8, 16 or 32 bits",
    [
        ("8", "0 to 255", Self::Eight),
        ("16", "0 to 65,535", Self::Sixteen),
        ("32", "0 to 4,294,967,295", Self::ThirtyTwo),
    ]
);

words!(
    Eof,
    "the rule is `unchanged`, `zero` or `max`",
    [
        ("unchanged", "The cell keeps its value", Self::Unchanged),
        ("zero", "The cell becomes 0", Self::Zero),
        ("max", "The cell becomes its largest value, which is -1", Self::Max),
    ]
);

words!(
    TapeRule,
    "the rule is `grow`, `clamp` or `strict`",
    [
        ("grow", "The tape extends to the left too", Self::Grow),
        ("clamp", "The head stays at cell 0", Self::Clamp),
        ("strict", "It is an error", Self::Strict),
    ]
);
