//! The threads that share a job.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::{Arc, LazyLock};
use std::thread;

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// How many workers suit a job of this many parts: at most one a core, and none where the calling
/// thread would do as well. A worker gets no workers, since its peers have the other cores.
pub(crate) fn count_for(parts: usize) -> usize {
    if parts < 2 || IS_WORKER.get() {
        return 0;
    }
    match cores() {
        1 => 0,
        cores => cores.min(parts),
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs `work` on up to `count` new threads and `meanwhile` on this thread, and waits for them all.
///
/// The system may refuse a thread, so `meanwhile` is told how many started. With none, `meanwhile`
/// must do the job itself.
pub(crate) fn run<T>(
    count: usize,
    work: impl Fn() + Sync,
    meanwhile: impl FnOnce(usize) -> T,
) -> T {
    let worker = || {
        IS_WORKER.set(true);
        work();
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        meanwhile((0..count).map_while(spawn).count())
    })
}

/// A result that a worker may compute while its owner does something else.
#[derive(Clone)]
pub(crate) struct Background<T> {
    result: Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>,
    is_started: bool,
}

impl<T: Send + Sync + 'static> Background<T> {
    pub(crate) fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { result: Arc::new(LazyLock::new(Box::new(work))), is_started: false }
    }

    /// Starts a worker. If there is no spare core or thread, [`Self::wait`] does the work.
    pub(crate) fn start(&mut self) {
        if !std::mem::replace(&mut self.is_started, true) && cores() > 1 {
            let result = Arc::clone(&self.result);
            let _ = thread::Builder::new().spawn(move || _ = LazyLock::force(&result));
        }
    }

    pub(crate) fn wait(&self) -> &T {
        &self.result
    }
}

#[cfg(test)]
mod tests {
    use super::{count_for, run};

    #[test]
    fn a_worker_gets_no_workers_of_its_own() {
        assert_eq!(run(3, || assert_eq!(count_for(100), 0), |started| started), 3);
    }
}
