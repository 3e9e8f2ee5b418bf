//! The costs that the search adds up: vectors of them, and a cache of what each colour costs.

use std::array;

use crate::ir::{Command, Instruction};
use crate::picture::nearest;

/// How many values of "commands placed so far" the search tracks at once. That range of values is
/// its *window*, and each value is one *lane* of a vector.
pub(super) const LANES: usize = 64;

/// Sums saturate at this cost, and a path that reaches it is dropped.
pub(super) const UNREACHABLE: u8 = u8::MAX;

/// The least cost of reaching one place, for each count in the window.
///
/// A cost is a byte, counted from the cheapest in its column, so each loop here compiles to a few
/// vector instructions.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Costs(pub(super) [u8; LANES]);

impl Costs {
    pub(super) const NONE: Self = Self([UNREACHABLE; LANES]);

    /// Free in the first lane, and unreachable in the others.
    pub(super) fn start() -> Self {
        Self(array::from_fn(|lane| if lane == 0 { 0 } else { UNREACHABLE }))
    }

    pub(super) fn get(&self, lane: usize) -> Option<u8> {
        self.0.get(lane).copied().filter(|&cost| cost != UNREACHABLE)
    }

    pub(super) fn least(&self) -> u8 {
        self.0.iter().copied().fold(UNREACHABLE, u8::min)
    }

    #[inline]
    pub(super) fn min(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].min(other.0[lane]);
        }
        self
    }

    /// After a cell that places no command.
    #[inline]
    pub(super) fn plus(mut self, cost: u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(cost);
        }
        self
    }

    /// After a cell that places each lane's next command, and so moves it up a lane.
    #[inline]
    pub(super) fn placing(mut self, costs: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(costs.0[lane]);
        }
        // Shifting wide numbers stays in registers. A copy at an offset of one byte goes through
        // memory, stalls the next load, and makes a column twice as slow.
        let mut carry = u128::from(UNREACHABLE);
        for lanes in self.0.as_chunks_mut().0 {
            let wide = u128::from_le_bytes(*lanes);
            *lanes = (wide << 8 | carry).to_le_bytes();
            carry = wide >> 120;
        }
        self
    }

    /// The same costs in a window that starts `lanes` later.
    #[inline]
    pub(super) fn slid(&self, lanes: usize) -> Self {
        let mut padded = [UNREACHABLE; 2 * LANES];
        padded[..LANES].copy_from_slice(&self.0);
        let mut slid = Self::NONE;
        slid.0.copy_from_slice(&padded[lanes..][..LANES]);
        slid
    }

    /// With `least` subtracted from every reachable lane. None may be below it.
    #[inline]
    pub(super) fn minus(mut self, least: u8) -> Self {
        for cost in &mut self.0 {
            *cost = if *cost == UNREACHABLE { UNREACHABLE } else { cost.wrapping_sub(least) };
        }
        self
    }
}

/// How far a colour of one class must move to hold each cell.
pub(super) struct ColourCosts {
    cells: [u8; Instruction::COUNT],
    /// The cost of each lane's next command.
    pub(super) commands: Costs,
    /// The first count of the window that `commands` is for.
    window: Option<usize>,
}

impl ColourCosts {
    pub(super) fn of(&self, cell: Instruction) -> u8 {
        self.cells[cell as usize]
    }
}

/// Colours with one entry in the table of nearest colours have the same costs. Nearly all the
/// pixels of a photo fall into eleven such classes, so a column computes only a few.
pub(super) struct CostCache<'p> {
    pub(super) program: &'p [Command],
    classes: Vec<Option<ColourCosts>>,
}

#[derive(Clone, Copy)]
pub(super) struct ColourClass(usize);

impl<'p> CostCache<'p> {
    pub(super) fn new(program: &'p [Command]) -> Self {
        Self { program, classes: (0..nearest::LENGTH).map(|_| None).collect() }
    }

    /// Computes the colour's costs for the window that starts at `window` commands, unless they are
    /// cached.
    #[inline]
    pub(super) fn prepare(&mut self, colour: [u8; 3], window: usize) -> ColourClass {
        let class = nearest::index(colour, Instruction::Nop);
        let costs = self.classes[class].get_or_insert_with(|| ColourCosts {
            cells: array::from_fn(|cell| nearest::distance(colour, Instruction::ALL[cell])),
            commands: Costs::NONE,
            window: None,
        });
        if costs.window != Some(window) {
            costs.window = Some(window);
            costs.commands.0.fill(UNREACHABLE);
            for (cost, &command) in costs.commands.0.iter_mut().zip(&self.program[window..]) {
                *cost = costs.cells[command as usize];
            }
        }
        ColourClass(class)
    }

    #[inline]
    pub(super) fn get(&self, ColourClass(class): ColourClass) -> &ColourCosts {
        self.classes[class].as_ref().expect("`prepare` made this class")
    }
}
