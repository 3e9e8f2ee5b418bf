//! Work on a picture a band of rows at a time, on every core.
//!
//! Decoding cannot be split, and from PNG is half of the work. So a worker keeps the decoder for as
//! long as the other threads keep up. The other threads work on the bands, and the calling thread
//! also gathers the results.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::Picture;
use super::band::Band;
use crate::diagnostic::Error;
use crate::workers;

/// Large enough that threads seldom meet, and small enough to stay in the processor's cache.
const BAND_BYTES: usize = 384 << 10;

const MOST_THREADS: usize = 16;

/// How many bands may be on their way, for each thread.
const BANDS_PER_THREAD: usize = 4;

impl Picture {
    /// Gives `gather` the result of each band, from the top down, on the calling thread.
    /// `new_worker` makes each thread's function, with whatever buffers it needs.
    pub(super) fn in_bands<T: Send, W: FnMut(&mut Band) -> T, E: From<Error>>(
        self,
        new_worker: impl Fn() -> W + Sync,
        mut gather: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let rows = BAND_BYTES.div_ceil(self.header.row_bytes());
        // JPEG comes 16 rows at a time, and is copied once more if a band divides the 16.
        let rows_per_band = if rows > 8 { rows.next_multiple_of(16) } else { rows };
        let bands = (self.header.size.height() as usize).div_ceil(rows_per_band);
        let threads = workers::count_for(bands.min(MOST_THREADS)).max(1);
        let pipeline =
            Pipeline::new(Decoder { picture: self, rows_per_band, next_row: 0 }, threads);
        let worker = || {
            let (_ending, mut work) = (EndOnDrop(&pipeline), new_worker());
            let mut queue = pipeline.lock();
            while !queue.is_over {
                queue = pipeline
                    .decode(queue)
                    .or_else(|queue| pipeline.work(queue, &mut work))
                    .unwrap_or_else(|queue| pipeline.wait(queue));
            }
        };
        workers::run(threads - 1, worker, |started| {
            let (_ending, mut work) = (EndOnDrop(&pipeline), new_worker());
            let mut queue = pipeline.lock();
            // The queue ends before the last band only after a panic, which is then passed on.
            while queue.gathered < bands && !queue.is_over {
                if let Some(result) = queue.results.pop_front_if(|it| it.is_some()).flatten() {
                    queue.gathered += 1;
                    drop(queue);
                    pipeline.changed.notify_all();
                    gather(result?)?;
                    queue = pipeline.lock();
                } else {
                    queue = pipeline
                        .work(queue, &mut work)
                        .or_else(
                            |queue| if started == 0 { pipeline.decode(queue) } else { Err(queue) },
                        )
                        .unwrap_or_else(|queue| pipeline.wait(queue));
                }
            }
            Ok(())
        })
    }
}

struct Pipeline<T> {
    queue: Mutex<Queue<T>>,
    changed: Condvar,
    /// The most bands that may be between the decoder and `gather`.
    capacity: usize,
}

struct Queue<T> {
    /// `None` while the decoder is in use, or once decoding is done.
    decoder: Option<Decoder>,
    /// The bands that wait to be worked on, each with its number.
    decoded: VecDeque<(usize, Band)>,
    /// A place for the result of each band on its way, in order.
    results: VecDeque<Option<Result<T, Error>>>,
    /// How many bands come before the first place in `results`.
    gathered: usize,
    /// Buffers to use again, because fresh pages cost more than filling them.
    spare: Vec<Band>,
    is_over: bool,
}

type Locked<'a, T> = MutexGuard<'a, Queue<T>>;

/// The lock, taken again after a task. `Err` if there was no such task to do.
type AfterTask<'a, T> = Result<Locked<'a, T>, Locked<'a, T>>;

impl<T> Pipeline<T> {
    fn new(decoder: Decoder, threads: usize) -> Self {
        let (decoded, results, spare) = Default::default();
        let queue =
            Queue { decoder: Some(decoder), decoded, results, gathered: 0, spare, is_over: false };
        Self { queue: queue.into(), changed: Condvar::new(), capacity: BANDS_PER_THREAD * threads }
    }

    fn lock(&self) -> Locked<'_, T> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, queue: Locked<'a, T>) -> Locked<'a, T> {
        self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner)
    }

    fn decode<'a>(&'a self, mut queue: Locked<'a, T>) -> AfterTask<'a, T> {
        // With two bands waiting for each thread, decoding more would only push them out of the cache.
        let has_room =
            queue.results.len() < self.capacity && queue.decoded.len() < self.capacity / 2;
        let Some(mut decoder) = queue.decoder.take_if(|_| has_room) else { return Err(queue) };
        let mut band = queue.spare.pop().unwrap_or_default();
        drop(queue);
        let decoded = decoder.decode(&mut band);

        let mut queue = self.lock();
        if decoded.is_ok() {
            let number = queue.gathered + queue.results.len();
            queue.decoded.push_back((number, band));
            queue.decoder = Some(decoder).filter(|decoder| !decoder.is_done());
        }
        queue.results.push_back(decoded.err().map(Err));
        self.changed.notify_all();
        Ok(queue)
    }

    fn work<'a>(
        &'a self,
        mut queue: Locked<'a, T>,
        work: &mut impl FnMut(&mut Band) -> T,
    ) -> AfterTask<'a, T> {
        let Some((number, mut band)) = queue.decoded.pop_front() else { return Err(queue) };
        drop(queue);
        let result = work(&mut band);

        let mut queue = self.lock();
        let place = number - queue.gathered;
        queue.results[place] = Some(Ok(result));
        queue.spare.push(band);
        self.changed.notify_all();
        Ok(queue)
    }
}

/// Tells the other threads to stop, however this thread ends.
struct EndOnDrop<'a, T>(&'a Pipeline<T>);

impl<T> Drop for EndOnDrop<'_, T> {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
        self.0.changed.notify_all();
    }
}

struct Decoder {
    picture: Picture,
    rows_per_band: usize,
    next_row: u32,
}

impl Decoder {
    fn is_done(&self) -> bool {
        self.next_row == self.picture.header.size.height()
    }

    fn decode(&mut self, band: &mut Band) -> Result<(), Error> {
        let header = &self.picture.header;
        let count = self.rows_per_band.min((header.size.height() - self.next_row) as usize);
        band.first_row = self.next_row;
        band.pixels.resize(count * header.row_bytes(), 0);
        self.next_row += count as u32;
        let is_last = self.is_done();
        self.picture.read_rows(&mut band.pixels, is_last)
    }
}
