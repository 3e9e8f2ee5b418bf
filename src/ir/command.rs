//! The eight commands of BF.

/// A BF command. The order is Braincopter's, so each command's value is its cell number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Command {
    /// `>` moves to the next cell of the tape.
    Right,
    /// `<` moves to the previous cell.
    Left,
    /// `+` adds one to the cell.
    Increment,
    /// `-` subtracts one from the cell.
    Decrement,
    /// `.` writes the cell as a byte.
    Output,
    /// `,` reads a byte into the cell.
    Input,
    /// `[` skips its loop if the cell is zero.
    Open,
    /// `]` repeats its loop unless the cell is zero.
    Close,
}

/// How often each command follows each other one in BF, in percent. The last row is for the start.
#[rustfmt::skip]
const FOLLOWERS: [[u8; 8]; 9] = [
    // >   <   +   -   .   ,   [   ]
    [40,  1, 24,  9,  7,  3, 10,  6], // >
    [ 1, 45, 13, 10,  8,  1, 11, 11], // <
    [12,  8, 60,  1,  9,  1,  7,  2], // +
    [10,  8,  2, 45, 12,  1,  3, 19], // -
    [22, 16, 20, 16,  8, 10,  2,  6], // .
    [15,  5, 12,  8, 12,  2, 24, 22], // ,
    [26, 18,  5, 34,  9,  3,  4,  1], // [
    [35, 35,  6,  3,  3,  2,  4, 12], // ]
    [20,  2, 42,  9,  2, 19,  6,  0],
];

impl Command {
    pub(crate) const ALL: [Self; 8] = [
        Self::Right,
        Self::Left,
        Self::Increment,
        Self::Decrement,
        Self::Output,
        Self::Input,
        Self::Open,
        Self::Close,
    ];

    /// The command as it is written.
    pub const fn symbol(self) -> &'static str {
        [">", "<", "+", "-", ".", ",", "[", "]"][self as usize]
    }

    /// The command that is written as `symbol`, if any is.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|command| char::from(command.to_byte()) == symbol)
    }

    pub(crate) const fn to_byte(self) -> u8 {
        self.symbol().as_bytes()[0]
    }

    /// How often this command comes after `last` in real programs, or else at their start.
    pub(crate) fn chance_after(self, last: Option<Self>) -> f64 {
        f64::from(FOLLOWERS[last.map_or(8, |it| it as usize)][self as usize]) / 100.0
    }

    /// How far the command moves the head.
    #[inline]
    pub(crate) fn shift(self) -> i32 {
        i32::from(self == Self::Right) - i32::from(self == Self::Left)
    }

    #[inline]
    pub(crate) fn is_bracket(self) -> bool {
        matches!(self, Self::Open | Self::Close)
    }

    /// The first four commands are two pairs of opposites.
    #[inline]
    pub(crate) fn undoes(self, other: Self) -> bool {
        (self as u8 ^ other as u8 == 1) & ((self as u8) < Self::Output as u8)
    }

    /// The command written as `byte`, which must be one of the eight.
    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Self {
        debug_assert!(Self::ALL.map(Self::to_byte).contains(&byte));
        // With no early exit, a loop over many bytes compiles to vector instructions.
        Self::ALL.into_iter().fold(Self::Right, |found, command| {
            if byte == command.to_byte() { command } else { found }
        })
    }
}
