//! How a writer vouches for a path that would pass for an accident, or lose to the other dialect.
//!
//! The first pixels that the path does not visit get a fixed row of cells. No interpreter looks at
//! them, and the path stays as its layout or its author made it.

use super::path::{InDialect, MOST_ROWS};
use super::{CellPair, Dialect};
use crate::ir::{Grid, Instruction, Position};

/// A picture has a whole signature by chance once in 11¹² times.
const LENGTH: usize = 12;

impl Dialect {
    /// The cell numbers of the dialect's signature: always Braincopter's, whose cells cannot be
    /// seen.
    fn signature(self) -> [u8; LENGTH] {
        match self {
            Self::Braincopter => [9, 7, 5, 8, 1, 6, 9, 3, 7, 8, 5, 0],
            Self::Brainloller => [8, 6, 1, 9, 5, 7, 8, 0, 6, 9, 3, 5],
        }
    }
}

/// Where the signature of a path belongs.
pub(super) struct Signature {
    /// Each pixel with its cell. If the path fills the picture, or nearly, there are fewer or none.
    pub(super) places: Vec<(Position, Instruction)>,
    /// How many rows from the top the places depend on.
    pub(super) rows: u32,
}

impl Signature {
    pub(super) fn of(cells: &impl Grid<CellPair>, dialect: Dialect) -> Self {
        let (size, mut is_visited, mut rows) = (cells.size(), Vec::new(), 0);
        for at in (InDialect { pairs: cells, dialect }).top_path().map(|step| step.at) {
            rows = rows.max(at.y + 1);
            is_visited.resize((rows * size.width()) as usize, false);
            is_visited[size.index(at)] = true;
        }
        let top = size.positions().take_while(|at| at.y < MOST_ROWS);
        let free = top.filter(|&at| is_visited.get(size.index(at)) != Some(&true));
        let cells = dialect.signature().map(|number| Instruction::ALL[usize::from(number)]);
        let places: Vec<_> = free.zip(cells).collect();
        Self { rows: places.last().map_or(rows, |(at, _)| rows.max(at.y + 1)), places }
    }

    pub(super) fn is_in(&self, cells: &impl Grid<CellPair>) -> bool {
        self.places.iter().all(|&(at, cell)| cells.cell(at).cell(Dialect::Braincopter) == cell)
    }
}
