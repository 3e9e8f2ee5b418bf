//! Tells a run that its time is up. Reading a flag costs far less than reading a clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::diagnostic::{Code, Diagnostic, Error};

/// Does `work`, and sets `flag` once `timeout` has passed. Also returns whether the time ran out.
pub(super) fn with<T>(
    timeout: Option<Duration>,
    flag: &AtomicBool,
    work: impl FnOnce() -> T,
) -> Result<(T, bool), Error> {
    let Some(timeout) = timeout else { return Ok((work(), false)) };
    flag.fetch_or(timeout.is_zero(), Ordering::Relaxed);
    thread::scope(|scope| {
        // Dropping the sender ends the wait, also if `work` panics.
        let (sender, receiver) = mpsc::channel::<()>();
        let wait = move || {
            let is_late = timeout.is_zero()
                || receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout);
            flag.fetch_or(is_late, Ordering::Relaxed);
            is_late
        };
        let timer = thread::Builder::new().spawn_scoped(scope, wait).map_err(|error| {
            let message = format!("the system refused a thread to keep the time: {error}");
            Diagnostic::new(Code::NOT_APPLICABLE, message, "bound the run with `--max-steps`")
        })?;
        let result = work();
        drop(sender);
        Ok((result, timer.join().expect("waiting does not panic")))
    })
}
