//! Sends a file to the disk while it is still being written.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::panic;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

/// A thread that syncs a file on request. The thread mostly waits, so needs no core.
pub(super) struct Syncer {
    requests: SyncSender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl Syncer {
    /// `None` if the system refuses a thread, which costs only time.
    pub(super) fn start(file: &File) -> Option<Self> {
        let (file, (requests, queue)) = (file.try_clone().ok()?, mpsc::sync_channel(1));
        let serve = move || queue.iter().try_for_each(|()| sync(&file));
        Some(Self { requests, thread: thread::Builder::new().spawn(serve).ok()? })
    }

    /// One waiting request stands for all later requests.
    pub(super) fn request(&self) {
        let _ = self.requests.try_send(());
    }

    /// The system reports a failed write to one sync alone, so this result must not be lost.
    pub(super) fn finish(self) -> io::Result<()> {
        drop(self.requests);
        self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// Waits for the disk, unless the file system cannot sync.
pub(super) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // `sync_all` is `F_FULLFSYNC` there, which network shares lack. They do have `fsync`.
    #[cfg(target_os = "macos")]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// File systems say this in several ways, and `ErrorKind` knows only some.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::ENOTTY];
    #[cfg(windows)]
    let codes = {
        use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED};
        [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED].map(u32::cast_signed)
    };
    matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_that_cannot_sync_is_told_from_one_that_lost_data() {
        let check = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert_eq!([libc::ENOTSUP, libc::ENOTTY, libc::EINVAL].map(check), [true; 3]);
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(check), [false; 3]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_sync_that_failed_is_reported_at_the_end() {
        use rustix::fs::{Mode, OFlags, open};

        // A descriptor that only names a file cannot be synced.
        let unsyncable = File::from(open(".", OFlags::PATH, Mode::empty()).unwrap());
        for (file, fails) in [(tempfile::tempfile().unwrap(), false), (unsyncable, true)] {
            let syncer = Syncer::start(&file).unwrap();
            (0..3).for_each(|_| syncer.request());
            assert_eq!(syncer.finish().is_err(), fails);
        }
    }
}
