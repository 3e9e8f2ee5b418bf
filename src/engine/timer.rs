//! Tells a run that its time is up. Reading a flag costs far less than reading a clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::diagnostic::{Code, Diagnostic};

/// Calls `work` with a flag that is set once `timeout` has passed.
pub(super) fn with<T>(
    timeout: Option<Duration>,
    work: impl FnOnce(&AtomicBool) -> T,
) -> Result<T, Diagnostic> {
    let is_late = &AtomicBool::new(timeout == Some(Duration::ZERO));
    let Some(timeout) = timeout else { return Ok(work(is_late)) };
    thread::scope(|scope| {
        // Dropping the sender ends the wait, also if `work` panics.
        let (_sender, receiver) = mpsc::channel::<()>();
        let wait = move || {
            if receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
                is_late.store(true, Ordering::Relaxed);
            }
        };
        thread::Builder::new().spawn_scoped(scope, wait).map_err(|error| {
            let message = format!("the system refused a thread to keep the time: {error}");
            Diagnostic::new(Code::NotApplicable, message, "bound the run with `--max-steps`")
        })?;
        Ok(work(is_late))
    })
}
