//! The picture that hides the program, and what was done to each of its pixels.

use std::array;

use boustro::{Change, Encoding, Error, Job, Row};
use serde::Serialize;

use super::packed::Numbers;
use crate::back::carrier::braincopter;

pub(super) struct Hiding {
    /// The very file that the `braincopter` backend writes.
    pub(super) png: Vec<u8>,
    pub(super) nudges: Nudges,
    pub(super) change: Change,
}

/// The change to each pixel. The page subtracts the changes from the picture to rebuild the carrier.
#[derive(Serialize)]
pub(super) struct Nudges {
    /// The distinct changes in red, green and blue. The first is no change.
    deltas: Vec<[i8; 3]>,
    /// For each pixel, an index into `deltas`.
    pixels: Numbers,
}

impl Hiding {
    pub(super) fn of(job: Job<'_>) -> Result<Self, Error> {
        let (route, mut png) = (job.route()?, Vec::new());
        let (carrier, mut change) = braincopter::readable_carrier(job)?;
        let mut nudges = Nudges { deltas: vec![[0; 3]], pixels: Numbers::default() };
        let edit = |mut row: Row<'_>| {
            let columns = 0..route.grid().size().width();
            let before: Vec<_> = row.colours(columns.clone()).map(|colour| *colour).collect();
            let change = braincopter::hide(route, &mut row);
            let delta = |(new, old): (&mut [u8; 3], [u8; 3])| {
                array::from_fn(|c| new[c].wrapping_sub(old[c]).cast_signed())
            };
            (change, row.colours(columns).zip(before).map(delta).collect())
        };
        let gather = |(part, deltas): (_, Vec<_>)| {
            change += part;
            deltas.into_iter().for_each(|delta| nudges.push(delta));
        };
        carrier.write_edited(edit, gather, Encoding::default(), &mut png)?;
        Ok(Self { png, nudges, change })
    }
}

impl Nudges {
    fn push(&mut self, delta: [i8; 3]) {
        let index = self.deltas.iter().position(|&known| known == delta).unwrap_or_else(|| {
            self.deltas.push(delta);
            self.deltas.len() - 1
        });
        self.pixels.push(index as u32);
    }
}
