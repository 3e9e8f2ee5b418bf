//! Work on a picture a band of rows at a time, on every core.
//!
//! Decoding cannot be split, so the threads take turns at it. Each then works on the band that it
//! decoded, which is still in its cache, while the next thread decodes.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::{Channels, Fault, Picture};
use crate::diagnostic::Report;

/// Large enough that turns are rare, and small enough to stay in the processor's cache.
const BAND_BYTES: usize = 384 << 10;

/// Some whole rows.
#[derive(Default)]
pub(crate) struct Band {
    pub(crate) first_row: u32,
    pub(crate) pixels: Vec<u8>,
}

/// Where the result of one band will arrive.
type Promise<T> = Receiver<Result<T, Report>>;

struct Dealer<T> {
    picture: Picture,
    rows_per_band: usize,
    next_row: u32,
    /// In the order of the bands. It is short, so only a few results wait at a time.
    promises: Option<SyncSender<Promise<T>>>,
}

impl Picture {
    /// Gives `gather` the result of each band, from the top down, on the calling thread.
    /// `new_worker` makes each thread's function, with whatever buffers it needs.
    pub(crate) fn in_bands<T: Send, W: FnMut(&mut Band) -> T, E: From<Report>>(
        self,
        new_worker: impl Fn() -> W + Sync,
        mut gather: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let rows = BAND_BYTES.div_ceil(self.header.row_bytes());
        // JPEG comes 16 rows at a time, and is copied once more if a band divides them.
        let rows_per_band = if rows > 8 { rows.next_multiple_of(16) } else { rows };
        let bands = (self.header.size.height() as usize).div_ceil(rows_per_band);
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(bands).min(16);
        let (promises, promised) = mpsc::sync_channel(4 * threads);
        let dealer = Mutex::new(Dealer {
            picture: self,
            rows_per_band,
            next_row: 0,
            promises: Some(promises),
        });
        thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    let (mut work, mut band) = (new_worker(), Band::default());
                    while let Some(answer) =
                        dealer.lock().ok().and_then(|mut dealer| dealer.deal(&mut band))
                    {
                        // If nobody listens, `gather` has an error of its own to tell.
                        let _ = answer.send(Ok(work(&mut band)));
                    }
                });
            }
            // A promise is broken only by a panic, which the scope passes on.
            let results = promised.into_iter().map_while(|promise| promise.recv().ok());
            results.into_iter().try_for_each(|result| gather(result?))
        })
    }

    /// What `cell` makes of each pixel's red, green, blue and alpha, in reading order.
    pub(crate) fn classify<Cell: Send>(
        self,
        cell: impl Fn([u8; 4]) -> Cell + Sync,
    ) -> Result<Vec<Cell>, Report> {
        let (mut cells, channels) =
            (Vec::with_capacity(self.header.size.area()), self.header.channels);
        let classify = |Band { pixels, .. }: &mut Band| -> Vec<Cell> {
            match channels {
                Channels::Rgb => {
                    pixels.as_chunks().0.iter().map(|&[r, g, b]| cell([r, g, b, 255])).collect()
                }
                Channels::Rgba => pixels.as_chunks().0.iter().map(|&rgba| cell(rgba)).collect(),
            }
        };
        self.in_bands(
            || classify,
            |band| {
                cells.extend(band);
                Ok::<_, Report>(())
            },
        )?;
        Ok(cells)
    }
}

impl<T> Dealer<T> {
    /// Decodes the next band, if there is one, and returns where its result goes.
    fn deal(&mut self, band: &mut Band) -> Option<SyncSender<Result<T, Report>>> {
        let promises = self.promises.take()?;
        let (answer, promise) = mpsc::sync_channel(1);
        promises.send(promise).ok()?;
        if let Err(fault) = self.decode(band) {
            let _ = answer.send(Err(fault.report(&self.picture.name)));
            return None;
        }
        self.promises = (self.next_row < self.picture.header.size.height()).then_some(promises);
        Some(answer)
    }

    fn decode(&mut self, band: &mut Band) -> Result<(), Fault> {
        let Picture { header, rows, .. } = &mut self.picture;
        let count = self.rows_per_band.min((header.size.height() - self.next_row) as usize);
        band.first_row = self.next_row;
        band.pixels.resize(count * header.row_bytes(), 0);
        self.next_row += count as u32;
        rows.read(&mut band.pixels)?;
        if self.next_row == header.size.height() { rows.finish() } else { Ok(()) }
    }
}
