//! Ctrl-C during a run. The run stops and reports, and then the process dies of the signal, as a
//! shell expects.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

#[cfg(unix)]
use signal_hook::{consts::SIGINT, flag, low_level};

use crate::engine::Interrupt;

static MUST_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Set only by Ctrl-C, whereas a timeout also sets `MUST_STOP`.
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// How long a run has to stop and report.
const GRACE_SECONDS: u32 = 1;

pub(super) fn on_ctrl_c() -> Interrupt {
    Interrupt { flag: &MUST_STOP, arm }
}

#[cfg(unix)]
fn arm() {
    if is_ignored() {
        return;
    }
    limit_grace();
    for raised in [&SIGNALLED, &MUST_STOP] {
        // If registering fails, Ctrl-C goes on killing at once.
        let _ = flag::register(SIGINT, Arc::clone(raised));
    }
}

/// A run that is blocked in a write never sees its flag, so an alarm then ends the process.
#[cfg(unix)]
#[expect(unsafe_code, reason = "a thread for this would slow every short run")]
fn limit_grace() {
    extern "C" fn die(_: libc::c_int) {
        die_if_signalled();
    }
    LazyLock::force(&SIGNALLED);
    // SAFETY: The set is emptied before use. The handlers only load an atomic and make calls that
    // are async-signal-safe.
    unsafe {
        let mut alarm = std::mem::zeroed();
        libc::sigemptyset(&mut alarm);
        libc::sigaddset(&mut alarm, libc::SIGALRM);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &alarm, std::ptr::null_mut());
        // This runs before the flag is raised, so only the first Ctrl-C sets the alarm.
        let _ = low_level::register(SIGINT, || {
            if !is_signalled() {
                libc::signal(libc::SIGALRM, die as *const () as libc::sighandler_t);
                libc::alarm(GRACE_SECONDS);
            }
        });
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "no safe call adds a console handler")]
fn arm() {
    use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

    /// Windows gives this a thread of its own, which can wait out the grace.
    extern "system" fn handle(event: u32) -> windows_sys::core::BOOL {
        if event == CTRL_C_EVENT {
            SIGNALLED.store(true, Ordering::Relaxed);
            MUST_STOP.store(true, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_secs(GRACE_SECONDS.into()));
            die_if_signalled();
        }
        false.into()
    }
    // SAFETY: The handler may run on any thread, at any time. If adding it fails, Ctrl-C goes on
    // killing at once.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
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
        #[cfg(windows)]
        std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT);
        #[cfg(unix)]
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
