//! The components of a maze's floor, numbered from 1 by size.

use std::cmp::Reverse;

use super::Terrain;
use super::regions::Regions;
use crate::ir::Raster;

pub(super) struct Components {
    regions: Regions,
    /// The number of the component with each label.
    numbers: Vec<u32>,
    /// How many cells each component has, the largest first. Ties are in reading order.
    pub(super) sizes: Vec<u32>,
}

impl Components {
    pub(super) fn of(maze: &Raster<Terrain>) -> Self {
        let regions = Regions::of_floor(maze);
        let sizes = regions.sizes();
        let mut labels: Vec<u32> = (1..sizes.len() as u32).collect();
        labels.sort_by_key(|&label| Reverse(sizes[label as usize]));
        let mut numbers = vec![0; sizes.len()];
        (1..).zip(&labels).for_each(|(number, &label)| numbers[label as usize] = number);
        let sizes = labels.into_iter().map(|label| sizes[label as usize]).collect();
        Self { regions, numbers, sizes }
    }

    /// The component of a cell, unless it is a wall.
    pub(super) fn number(&self, cell: usize) -> Option<u32> {
        self.regions.label(cell).map(|label| self.numbers[label as usize])
    }
}
