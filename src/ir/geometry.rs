//! Places and directions in a grid.

use crate::diagnostic::Error;

/// A cell of a grid. The top left is `(0, 0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The column, counted rightwards.
    pub x: u32,
    /// The row, counted downwards.
    pub y: u32,
}

impl Position {
    /// Where every path starts.
    pub const TOP_LEFT: Self = Self { x: 0, y: 0 };

    /// The neighbour ahead. A step past the top or the left wraps to a place that no grid contains.
    #[inline]
    pub fn step(self, heading: Heading) -> Self {
        let (dx, dy) = heading.offset();
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// The point in its middle.
    pub(crate) fn point(self) -> [f32; 2] {
        [self.x, self.y].map(|it| it as f32 + 0.5)
    }

    /// The Manhattan distance.
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// How many rows from the top hold all of `cells`. It is at least one.
    pub(crate) fn rows_to(cells: impl Iterator<Item = Self>) -> u32 {
        cells.map(|at| at.y + 1).max().unwrap_or(1)
    }
}

/// Writes `X,Y`.
impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Reads `X,Y`.
impl std::str::FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |(x, y): (&str, &str)| {
            Some(Self { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
        };
        let cell = text.split_once(',').and_then(parse);
        cell.ok_or_else(|| Error::invalid("a cell is X,Y, counted from 0, such as 1,0"))
    }
}

/// A direction in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Heading {
    /// To the right.
    East,
    /// Down.
    South,
    /// To the left.
    West,
    /// Up.
    North,
}

impl Heading {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// What one step adds to `x` and to `y`.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        match self {
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
            Self::North => (0, -1),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["east", "south", "west", "north"][self as usize]
    }

    /// The heading's ASCII glyph. East and west are braces, because `>` and `<` are commands.
    pub(crate) fn arrow(self) -> &'static str {
        ["}", "v", "{", "^"][self as usize]
    }

    /// The heading of an arrow as people type or paste one, such as `↓`.
    pub(crate) fn of_typed_arrow(arrow: &str) -> Option<Self> {
        let mut characters = arrow.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars();
        let arrow = characters.next().filter(|_| characters.as_str().is_empty())?;
        let kinds = ["→⇒⮕➡►▶", "↓⇓⬇▼", "←⇐⬅◄◀", "↑⇑⬆▲"];
        kinds.iter().position(|kind| kind.contains(arrow)).map(|index| Self::ALL[index])
    }

    pub(crate) fn reversed(self) -> Self {
        self.clockwise().clockwise()
    }

    /// The heading after a quarter turn to the right.
    pub fn clockwise(self) -> Self {
        match self {
            Self::East => Self::South,
            Self::South => Self::West,
            Self::West => Self::North,
            Self::North => Self::East,
        }
    }

    pub(crate) fn counterclockwise(self) -> Self {
        self.reversed().clockwise()
    }
}
