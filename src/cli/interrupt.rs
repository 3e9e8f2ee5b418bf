//! Ctrl-C during a run. The run stops and reports, and then the process dies of the signal, as a
//! shell expects.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use crate::engine::Interrupt;

static MUST_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Unlike the stop flag, a timeout does not set this.
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(super) fn on_ctrl_c() -> Interrupt {
    // If this fails, Ctrl-C goes on killing at once.
    let arm = || {
        [&SIGNALLED, &MUST_STOP].iter().for_each(|&it| drop(flag::register(SIGINT, Arc::clone(it))))
    };
    Interrupt { flag: &MUST_STOP, arm }
}

pub(super) fn is_signalled() -> bool {
    SIGNALLED.load(Ordering::Relaxed)
}

pub(super) fn die_if_signalled() {
    if is_signalled() {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}

/// Output that Ctrl-C gets past. A run that is blocked in a write never sees its flag, so a
/// watchdog thread ends the process instead. That would slow a short run, so it starts only when
/// there is enough output to fill a pipe.
pub(super) struct Watched<W> {
    out: W,
    /// The bytes that are left until then.
    allowance: Option<usize>,
}

impl<W> Watched<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out, allowance: Some(16 << 10) }
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(allowance) = self.allowance {
            self.allowance = allowance.checked_sub(bytes.len());
            if self.allowance.is_none() {
                let _ = thread::Builder::new().spawn(watchdog);
            }
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn watchdog() {
    const GRACE: Duration = Duration::from_secs(1);
    while !is_signalled() {
        thread::sleep(GRACE / 4);
    }
    thread::sleep(GRACE);
    die_if_signalled();
}
