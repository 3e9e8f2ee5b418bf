//! Ctrl-C during a run. The run stops and reports, and then the process dies of the signal, as a
//! shell expects.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use crate::engine::Interrupt;

/// How long a run gets to stop. One that is blocked in a write, or that a plug-in does by itself,
/// never sees the flag.
const GRACE: Duration = Duration::from_secs(1);

static MUST_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Unlike the stop flag, a timeout does not set this.
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C sets the flag. If the system refuses a thread, it still kills at once.
pub(super) fn catch() -> Interrupt {
    let watchdog = thread::Builder::new().spawn(|| {
        while !SIGNALLED.load(Ordering::Relaxed) {
            thread::sleep(GRACE);
        }
        thread::sleep(GRACE);
        die_if_signalled();
    });
    if watchdog.is_ok() {
        for flag in [&SIGNALLED, &MUST_STOP] {
            let _ = flag::register(SIGINT, Arc::clone(flag));
        }
    }
    Interrupt(&MUST_STOP)
}

pub(super) fn die_if_signalled() {
    if SIGNALLED.load(Ordering::Relaxed) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
