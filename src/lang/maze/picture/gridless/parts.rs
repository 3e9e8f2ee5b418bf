//! Whether closing some gaps cuts a maze's floor apart, as it does if they are passages and not cracks.

use crate::ir::Raster;
use crate::lang::maze::Terrain;
use crate::lang::maze::regions::Regions;

/// So much floor, in squares as wide as a corridor, is no loss if it is cut off.
const NOOK: f32 = 1.5;

/// The two largest connected floors, in pixels.
pub(super) struct Parts {
    main: u32,
    next: u32,
    nook: u32,
}

impl Parts {
    /// `width` is a corridor's.
    pub(super) fn of(terrain: &Raster<Terrain>, width: f32) -> Self {
        let mut sizes = Regions::of_floor(terrain).sizes();
        sizes.sort_unstable();
        let [main, next] = [(); 2].map(|()| sizes.pop().unwrap_or(0));
        Self { main, next, nook: (NOOK * width * width) as u32 }
    }

    pub(super) fn are_kept_in(&self, new: &Self) -> bool {
        new.main > self.main / 4 && new.next <= self.next + self.nook
    }
}
