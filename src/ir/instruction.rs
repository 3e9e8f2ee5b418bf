//! The eleven cells of Braincopter.

use super::{Command, Heading};

/// What a cell of a Braincopter grid tells the pointer to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// Run a BF command.
    Command(Command),
    /// Turn a quarter clockwise.
    Clockwise,
    /// Turn a quarter counterclockwise.
    Counterclockwise,
    /// Do nothing.
    Nop,
}

impl Instruction {
    /// How many there are, and so the modulus of a colour.
    pub(crate) const COUNT: usize = 11;

    /// Every instruction, at the index of its number.
    pub(crate) const ALL: [Self; Self::COUNT] = {
        let (mut all, mut number) = ([Self::Nop; Self::COUNT], 0);
        while number < Command::ALL.len() {
            all[number] = Self::Command(Command::ALL[number]);
            number += 1;
        }
        all[Self::Clockwise.number() as usize] = Self::Clockwise;
        all[Self::Counterclockwise.number() as usize] = Self::Counterclockwise;
        all
    };

    /// The cell's number in Braincopter, from 0 to 10.
    #[inline]
    pub const fn number(self) -> u8 {
        match self {
            Self::Command(command) => command as u8,
            Self::Clockwise => 8,
            Self::Counterclockwise => 9,
            Self::Nop => 10,
        }
    }

    /// What a Braincopter pixel holds: `(65536·R + 256·G + B) mod 11`.
    #[inline]
    pub(crate) fn of_colour([red, green, blue]: [u8; 3]) -> Self {
        let reduced = 9 * u16::from(red) + 3 * u16::from(green) + u16::from(blue);
        Self::ALL[usize::from(reduced % Self::COUNT as u16)]
    }

    /// The heading of a pointer that leaves this cell, having come in with `heading`.
    #[inline]
    pub(crate) fn steer(self, heading: Heading) -> Heading {
        match self {
            Self::Clockwise => heading.clockwise(),
            Self::Counterclockwise => heading.counterclockwise(),
            Self::Command(_) | Self::Nop => heading,
        }
    }

    /// The cell as a Unicode map shows it.
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Command(command) => command.symbol(),
            Self::Clockwise => "↲",
            Self::Counterclockwise => "↳",
            Self::Nop => "N",
        }
    }
}
