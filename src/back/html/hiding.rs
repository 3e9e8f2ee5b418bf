//! The picture that hides the program, and what was done to each of its pixels.

use serde::Serialize;

use super::packed::{self, Numbers};
use crate::back::{Change, Job, Path, braincopter};
use crate::diagnostic::Error;
use crate::ir::{Grid, Instruction, Position};
use crate::picture::{Encoding, Pixels, nearest};

#[derive(Serialize)]
pub(super) struct Hiding {
    /// The very file that the `braincopter` backend writes.
    png: String,
    #[serde(flatten)]
    nudges: Nudges,
    #[serde(skip)]
    pub(super) change: Change,
}

/// The carrier is not in the page, because the picture and these give it back.
#[derive(Serialize)]
struct Nudges {
    /// The distinct changes in red, green and blue. The first is no change.
    deltas: Vec<[i8; 3]>,
    /// For each pixel, an index into `deltas`.
    pixels: Numbers,
}

impl Hiding {
    pub(super) fn of(job: Job<'_>) -> Result<Self, Error> {
        let (layout, path, mut carrier) = (job.layout()?, job.0.path()?, job.0.carrier()?);
        let nudges = carrier.peek(|pixels| Nudges::of(pixels, layout, path))?;
        let mut png = Vec::new();
        let change = braincopter::hide(job, carrier, Encoding::default(), &mut png)?;
        Ok(Self { png: packed::base64(&png), nudges, change })
    }
}

impl Nudges {
    fn of(carrier: Pixels<'_>, layout: &dyn Grid<Instruction>, path: &dyn Path) -> Self {
        let mut nudges = Self { deltas: vec![[0; 3]], pixels: Numbers::default() };
        let mut row = vec![[0; 3]; carrier.size.width() as usize];
        for y in 0..carrier.size.height() {
            row.fill([0; 3]);
            for at in path.stretches(y).into_iter().flatten().map(|x| Position { x, y }) {
                let [delta @ .., _] =
                    nearest::STEPS[nearest::index(carrier.colour(at), layout.cell(at))];
                row[at.x as usize] = delta.map(u8::cast_signed);
            }
            row.iter().for_each(|&delta| nudges.push(delta));
        }
        nudges
    }

    fn push(&mut self, delta: [i8; 3]) {
        let index = self.deltas.iter().position(|&known| known == delta).unwrap_or_else(|| {
            self.deltas.push(delta);
            self.deltas.len() - 1
        });
        self.pixels.push(index as u32);
    }
}
