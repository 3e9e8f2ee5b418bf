//! The `braincopter` backend: the layout hidden in the colours of a picture.

mod nudge;

use std::io::Write;
use std::thread;

use super::{Backend, Change, Emitted, Job, Medium};
use crate::diagnostic::Error;
use crate::ir::Instruction;
use crate::picture;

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

    /// Decodes, nudges and encodes at once, on a thread each.
    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let (layout, carrier) = (job.layout()?, job.0.carrier()?);
        let header = carrier.header.clone();
        let mut cells = vec![Instruction::Nop; header.size.width() as usize];
        let mut change = Change::default();
        thread::scope(|scope| {
            let nudged = picture::relay(scope, carrier.bands(scope), |band| {
                for (y, row) in
                    (band.first_row..).zip(band.pixels.chunks_exact_mut(header.row_bytes()))
                {
                    layout.read_row(y, &mut cells);
                    change += nudge::row(row, header.channels, &cells);
                }
            });
            picture::write_png(&header, nudged, out)
        })?;
        Ok(Emitted { change: Some(change) })
    }
}
