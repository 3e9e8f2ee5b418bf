//! The `braincopter` backend: the layout hidden in the colours of a picture.

mod nudge;

use std::io::Write;
use std::thread;

use super::{Backend, Change, Emitted, Job, Medium};
use crate::diagnostic::Error;
use crate::ir::Instruction;
use crate::picture::{self, Picture};

pub(crate) struct Braincopter;

impl Backend for Braincopter {
    fn name(&self) -> &'static str {
        "braincopter"
    }

    fn description(&self) -> &'static str {
        "The program hidden in a picture, as PNG"
    }

    fn medium(&self) -> Medium {
        Medium::Image
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        Ok(Emitted { change: Some(hide(job, job.0.carrier()?, out)?) })
    }
}

/// Writes `carrier` as a PNG whose path is the job's. Pixels off the path stay as they are.
///
/// It decodes, nudges and encodes at once, on a thread each.
pub(super) fn hide(job: Job<'_>, carrier: Picture, out: &mut dyn Write) -> Result<Change, Error> {
    let (layout, path) = (job.layout()?, job.0.path()?);
    let header = carrier.header.clone();
    let channels = header.channels as usize;
    let mut cells = vec![Instruction::Nop; header.size.width() as usize];
    let mut change = Change::default();
    thread::scope(|scope| {
        let nudged = picture::relay(scope, carrier.bands(scope), |band| {
            for (y, row) in (band.first_row..).zip(band.pixels.chunks_exact_mut(header.row_bytes()))
            {
                layout.read_row(y, &mut cells);
                for stretch in path.stretches(y) {
                    let (start, end) = (stretch.start as usize, stretch.end as usize);
                    let pixels = &mut row[start * channels..end * channels];
                    change += nudge::row(pixels, header.channels, &cells[start..end]);
                }
            }
        });
        picture::write_png(&header, nudged, out)
    })?;
    Ok(change)
}
