//! What each colour charges to hold each cell.

use std::array;

use super::costs::{Costs, UNREACHABLE};
use crate::ir::{Command, Instruction};
use crate::picture::nearest;

/// The prices of one kind of colour.
pub(super) struct Prices {
    cells: [u8; Instruction::COUNT],
    /// The price of each lane's next command.
    pub(super) commands: Costs,
    /// The first count of the window that `commands` is for.
    window: Option<usize>,
}

impl Prices {
    pub(super) fn of(&self, cell: Instruction) -> u8 {
        self.cells[cell as usize]
    }
}

/// Colours with one entry in the table of nearest colours have the same prices. Nearly all the
/// pixels of a photo fall into eleven such kinds, so a column works out only a few.
pub(super) struct Tariff<'p> {
    pub(super) program: &'p [Command],
    kinds: Vec<Option<Prices>>,
}

#[derive(Clone, Copy)]
pub(super) struct Kind(usize);

impl<'p> Tariff<'p> {
    pub(super) fn new(program: &'p [Command]) -> Self {
        Self { program, kinds: (0..nearest::LENGTH).map(|_| None).collect() }
    }

    /// Makes the colour's prices ready for the window that starts at `window` commands.
    #[inline]
    pub(super) fn quote(&mut self, colour: [u8; 3], window: usize) -> Kind {
        let kind = nearest::index(colour, Instruction::Nop);
        let prices = self.kinds[kind].get_or_insert_with(|| Prices {
            cells: array::from_fn(|cell| {
                nearest::distance(colour, Instruction::numbered(cell as u16))
            }),
            commands: Costs::NONE,
            window: None,
        });
        if prices.window != Some(window) {
            prices.window = Some(window);
            prices.commands.0.fill(UNREACHABLE);
            for (price, &command) in prices.commands.0.iter_mut().zip(&self.program[window..]) {
                *price = prices.cells[command as usize];
            }
        }
        Kind(kind)
    }

    #[inline]
    pub(super) fn prices(&self, Kind(kind): Kind) -> &Prices {
        self.kinds[kind].as_ref().expect("only a quote makes a kind")
    }
}
