//! Ctrl-C during a run. The run stops and reports, and then the process dies of the signal, as a
//! shell expects.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use crate::engine::Interrupt;

static MUST_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Set only by Ctrl-C, whereas a timeout also sets `MUST_STOP`.
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(super) fn on_ctrl_c() -> Interrupt {
    Interrupt { flag: &MUST_STOP, arm }
}

fn arm() {
    #[cfg(unix)]
    if is_ignored() {
        return;
    }
    for raised in [&SIGNALLED, &MUST_STOP] {
        // If registering fails, Ctrl-C goes on killing at once.
        let _ = flag::register(SIGINT, Arc::clone(raised));
    }
}

/// A script's background jobs inherit an ignored SIGINT, so that they outlive a Ctrl-C.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's action")]
fn is_ignored() -> bool {
    // SAFETY: Zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGINT, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub(super) fn is_signalled() -> bool {
    SIGNALLED.load(Ordering::Relaxed)
}

pub(super) fn die_if_signalled() {
    if is_signalled() {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}

/// A run that is blocked in a write never sees its flag, so a thread then ends the process instead.
pub(super) fn start_watchdog() {
    let _ = thread::Builder::new().spawn(watchdog);
}

fn watchdog() {
    const GRACE: Duration = Duration::from_secs(1);
    while !is_signalled() {
        thread::sleep(GRACE / 4);
    }
    thread::sleep(GRACE);
    die_if_signalled();
}
