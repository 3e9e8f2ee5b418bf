//! The eleven cells of Braincopter.

use super::{Colour, Command, Heading};

/// What a cell of a Braincopter grid tells the pointer to do. As a `u8` it is the cell's number.
// Flat and not `Command(Command)`, so that a row of cells is a row of their numbers, which a
// vector kernel can load as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Instruction {
    /// `>`
    Right,
    /// `<`
    Left,
    /// `+`
    Increment,
    /// `-`
    Decrement,
    /// `.`
    Output,
    /// `,`
    Input,
    /// `[`
    Open,
    /// `]`
    Close,
    /// Turn a quarter clockwise.
    Clockwise,
    /// Turn a quarter counterclockwise.
    Counterclockwise,
    /// Do nothing.
    Nop,
}

impl Instruction {
    /// How many instructions there are, and so the modulus of a colour.
    pub(crate) const COUNT: usize = 11;

    /// All eleven instructions, in the order of their numbers.
    pub const ALL: [Self; Self::COUNT] = [
        Self::Right,
        Self::Left,
        Self::Increment,
        Self::Decrement,
        Self::Output,
        Self::Input,
        Self::Open,
        Self::Close,
        Self::Clockwise,
        Self::Counterclockwise,
        Self::Nop,
    ];

    /// What a Braincopter pixel holds: `(65536·R + 256·G + B) mod 11`.
    #[inline]
    pub fn of_colour(colour: [u8; 3]) -> Self {
        Self::ALL[usize::from(Self::number_of(colour))]
    }

    /// The number of the instruction that a pixel holds. The weights are 65536, 256 and 1, mod 11.
    #[inline]
    pub(crate) fn number_of([red, green, blue]: [u8; 3]) -> u8 {
        ((9 * u16::from(red) + 3 * u16::from(green) + u16::from(blue)) % Self::COUNT as u16) as u8
    }

    /// The instruction's colour in Brainloller, where any colour but these ten is a NOP.
    pub(crate) fn brainloller(self) -> Option<[u8; 3]> {
        const COLOURS: [u32; 10] = [
            0xFF0000, 0x800000, 0x00FF00, 0x008000, 0x0000FF, 0x000080, 0xFFFF00, 0x808000,
            0x00FFFF, 0x008080,
        ];
        COLOURS.get(self as usize).map(|&colour| Colour::hex(colour).0)
    }

    pub(crate) fn is_turn(self) -> bool {
        matches!(self, Self::Clockwise | Self::Counterclockwise)
    }

    /// The BF command that the cell runs, if it runs one.
    #[inline]
    pub fn command(self) -> Option<Command> {
        Command::ALL.get(self as usize).copied()
    }

    /// The pointer's new heading, if this cell is a turn.
    #[inline]
    pub(crate) fn turn(self, heading: Heading) -> Option<Heading> {
        match self {
            Self::Clockwise => Some(heading.clockwise()),
            Self::Counterclockwise => Some(heading.counterclockwise()),
            _ => None,
        }
    }

    /// The cell as a Unicode map shows it.
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Clockwise => "↲",
            Self::Counterclockwise => "↳",
            _ => self.command().map_or("N", Command::symbol),
        }
    }
}

impl From<Command> for Instruction {
    #[inline]
    fn from(command: Command) -> Self {
        Self::ALL[command as usize]
    }
}
