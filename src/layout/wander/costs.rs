//! The costs that the search adds up: cost vectors, and a cache of what each colour costs.

use std::array;

use super::band::Band;
use crate::ir::{Command, Instruction};
use crate::picture::{Pixels, nearest};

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

    #[inline(always)]
    pub(super) fn min(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].min(other.0[lane]);
        }
        self
    }

    /// The costs after a cell that places no command.
    #[inline(always)]
    pub(super) fn plus(mut self, cost: u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(cost);
        }
        self
    }

    #[inline(always)]
    pub(super) fn plus_each(mut self, costs: &[u8; LANES]) -> Self {
        for (lane, &cost) in self.0.iter_mut().zip(costs) {
            *lane = lane.saturating_add(cost);
        }
        self
    }

    /// Subtracts `least` from every reachable lane. No lane may be below `least`.
    #[inline(always)]
    pub(super) fn minus(mut self, least: u8) -> Self {
        for cost in &mut self.0 {
            *cost = if *cost == UNREACHABLE { UNREACHABLE } else { cost.wrapping_sub(least) };
        }
        self
    }
}

/// Costs with unreachable lanes after them, so that a later window is one load away.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PaddedCosts([[u8; LANES]; 2]);

impl From<Costs> for PaddedCosts {
    fn from(costs: Costs) -> Self {
        Self([costs.0, Costs::NONE.0])
    }
}

impl PaddedCosts {
    #[inline(always)]
    pub(super) fn set(&mut self, costs: Costs) {
        self.0[0] = costs.0;
    }

    /// The costs in a window that starts `lanes` later.
    #[inline(always)]
    pub(super) fn slid(&self, lanes: u8) -> Costs {
        Costs(*self.0.as_flattened()[lanes.into()..].first_chunk().expect("the windows overlap"))
    }
}

/// The costs of commands are worked out for all the windows that start within this many commands.
const STRETCH: usize = 128;

/// How far a colour of one class must move to hold each cell.
pub(super) struct ColourCosts {
    cells: [u8; Instruction::COUNT],
    /// The cost of each command of a stretch, and of the commands that the last window needs.
    commands: [u8; STRETCH + LANES],
    /// The number of the stretch that `commands` holds.
    stretch: Option<usize>,
}

impl ColourCosts {
    #[inline(always)]
    pub(super) fn of(&self, cell: Instruction) -> u8 {
        self.cells[cell as usize]
    }

    /// The cost of each lane's next command, in the window that the costs were prepared for.
    #[inline(always)]
    pub(super) fn commands(&self, window: usize) -> &[u8; LANES] {
        self.commands[window % STRETCH..].first_chunk().expect("there is room for any window")
    }

    #[cold]
    fn prepare(&mut self, program: &[Command], stretch: usize) {
        self.stretch = Some(stretch);
        self.commands.fill(UNREACHABLE);
        for (cost, &command) in self.commands.iter_mut().zip(&program[stretch * STRETCH..]) {
            *cost = self.cells[command as usize];
        }
    }
}

/// Colours with one entry in the table of nearest colours have the same costs. Nearly all the
/// pixels of a photo fall into eleven such classes, so a column computes only a few.
pub(super) struct CostCache<'p> {
    pub(super) program: &'p [Command],
    classes: Vec<Option<ColourCosts>>,
}

#[derive(Clone, Copy)]
pub(super) struct ColourClass(u16);

/// The class of each pixel of a band, column by column.
pub(super) struct BandClasses {
    rows: usize,
    classes: Vec<ColourClass>,
}

impl BandClasses {
    pub(super) fn of(band: &Band, pixels: &Pixels) -> Self {
        /// The pixels of one column lie far apart, so this many columns are read at once.
        const TILE: usize = 128;
        let mut classes = vec![ColourClass(0); band.columns * band.rows];
        for (first, tile) in (0..).step_by(TILE).zip(classes.chunks_mut(TILE * band.rows)) {
            for row in 0..band.rows {
                for (column, classes) in (first..).zip(tile.chunks_exact_mut(band.rows)) {
                    let colour = pixels.colour(band.position(column, row));
                    classes[row] = ColourClass(nearest::index(colour, Instruction::ALL[0]) as u16);
                }
            }
        }
        Self { rows: band.rows, classes }
    }

    pub(super) fn column(&self, index: usize) -> &[ColourClass] {
        &self.classes[index * self.rows..][..self.rows]
    }
}

impl<'p> CostCache<'p> {
    pub(super) fn new(program: &'p [Command]) -> Self {
        Self { program, classes: (0..nearest::LENGTH).map(|_| None).collect() }
    }

    /// Computes the class's costs for the window that starts at `window` commands, unless cached.
    #[inline(always)]
    pub(super) fn prepare(&mut self, ColourClass(index): ColourClass, window: usize) {
        let costs = self.classes[usize::from(index)].get_or_insert_with(|| ColourCosts {
            cells: nearest::distances(index.into()),
            commands: [UNREACHABLE; _],
            stretch: None,
        });
        if costs.stretch != Some(window / STRETCH) {
            costs.prepare(self.program, window / STRETCH);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, class: ColourClass) -> &ColourCosts {
        self.classes[usize::from(class.0)].as_ref().expect("`prepare` made this class")
    }
}
