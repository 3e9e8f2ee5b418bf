//! Rows on their way from thread to thread.
//!
//! Each stage runs on its own thread and hands bands to the next through a short queue, so only a
//! few bands exist at a time. A stage that fails drops its queue, which stops the ones before it.

use std::mem;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::{self, Scope};

use super::{Channels, Fault, Picture};
use crate::diagnostic::Report;

/// Large enough that hand-overs are rare, and small enough to stay in the processor's cache.
const BAND_BYTES: usize = 256 << 10;
const QUEUE_LENGTH: usize = 8;

/// Some whole rows.
pub(crate) struct Band {
    pub(crate) first_row: u32,
    pub(crate) pixels: Vec<u8>,
    /// The buffer goes back to the decoder, because fresh pages cost more than filling them.
    spares: Sender<Vec<u8>>,
}

impl Drop for Band {
    fn drop(&mut self) {
        // The decoder may have finished, and then the buffer is simply freed.
        let _ = self.spares.send(mem::take(&mut self.pixels));
    }
}

/// Bands from the top down. An error is the last item.
pub(crate) type Bands = Receiver<Result<Band, Report>>;

impl Picture {
    /// Starts decoding on a new thread.
    pub(crate) fn bands<'s>(mut self, scope: &'s Scope<'s, '_>) -> Bands {
        let (next, bands) = mpsc::sync_channel(QUEUE_LENGTH);
        scope.spawn(move || {
            if let Err(fault) = self.decode(&next) {
                // If the next stage is gone, it has an error of its own to tell.
                let _ = next.send(Err(fault.report(&self.name)));
            }
        });
        bands
    }

    /// What `cell` makes of each pixel's red, green, blue and alpha, in reading order.
    pub(crate) fn classify<Cell>(
        self,
        cell: impl Fn([u8; 4]) -> Cell,
    ) -> Result<Vec<Cell>, Report> {
        let (mut cells, channels) =
            (Vec::with_capacity(self.header.size.area()), self.header.channels);
        thread::scope(|scope| {
            for band in self.bands(scope) {
                let pixels = &band?.pixels;
                match channels {
                    Channels::Rgb => {
                        let opaque = |&[red, green, blue]: &[u8; 3]| cell([red, green, blue, 255]);
                        cells.extend(pixels.as_chunks().0.iter().map(opaque));
                    }
                    Channels::Rgba => {
                        cells.extend(pixels.as_chunks().0.iter().map(|&rgba| cell(rgba)))
                    }
                }
            }
            Ok(cells)
        })
    }

    fn decode(&mut self, next: &SyncSender<Result<Band, Report>>) -> Result<(), Fault> {
        let (spares, returned) = mpsc::channel::<Vec<u8>>();
        let (row_bytes, height) = (self.header.row_bytes(), self.header.size.height());
        let rows_per_band = BAND_BYTES.div_ceil(row_bytes);
        for first_row in (0..height).step_by(rows_per_band) {
            let mut pixels = returned.try_recv().unwrap_or_default();
            pixels.resize(rows_per_band.min((height - first_row) as usize) * row_bytes, 0);
            self.rows.read(&mut pixels)?;
            if next.send(Ok(Band { first_row, pixels, spares: spares.clone() })).is_err() {
                return Ok(());
            }
        }
        self.rows.finish()
    }
}

/// Applies `change` to each band on a new thread, and passes it on.
pub(crate) fn relay<'s>(
    scope: &'s Scope<'s, '_>,
    bands: Bands,
    mut change: impl FnMut(&mut Band) + Send + 's,
) -> Bands {
    let (next, changed) = mpsc::sync_channel(QUEUE_LENGTH);
    scope.spawn(move || {
        for mut band in bands {
            if let Ok(band) = &mut band {
                change(band);
            }
            if next.send(band).is_err() {
                break;
            }
        }
    });
    changed
}
