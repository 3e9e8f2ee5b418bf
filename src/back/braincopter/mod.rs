//! The `braincopter` backend: the layout hidden in the colours of a picture.

mod nudge;

use std::io::Write;

use super::{Backend, Change, Emitted, Job, Medium};
use crate::diagnostic::Error;
use crate::ir::Instruction;
use crate::picture::{Band, Encoding, Picture};

pub(crate) struct Braincopter;

impl Backend for Braincopter {
    fn name(&self) -> &'static str {
        "braincopter"
    }

    fn description(&self) -> &'static str {
        "The program hidden in a picture"
    }

    fn medium(&self) -> Medium {
        Medium::Image
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        Ok(Emitted { change: Some(hide(job, job.0.carrier()?, job.0.encoding(), out)?) })
    }
}

/// Writes `carrier` with the job's path in it. Pixels off the path stay as they are.
pub(super) fn hide(
    job: Job<'_>,
    carrier: Picture,
    encoding: Encoding,
    out: &mut dyn Write,
) -> Result<Change, Error> {
    let (layout, path, header) = (job.layout()?, job.0.path()?, carrier.header.clone());
    let channels = header.channels as usize;
    let nudge = |band: &mut Band| {
        let (mut cells, mut change) =
            (vec![Instruction::Nop; header.size.width() as usize], Change::default());
        for (y, row) in (band.first_row..).zip(band.pixels.chunks_exact_mut(header.row_bytes())) {
            layout.read_row(y, &mut cells);
            for stretch in path.stretches(y) {
                let (start, end) = (stretch.start as usize, stretch.end as usize);
                let pixels = &mut row[start * channels..end * channels];
                change += nudge::row(pixels, header.channels, &cells[start..end]);
            }
        }
        change
    };
    carrier.write_edited(nudge, encoding, out)
}
