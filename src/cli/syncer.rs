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
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::fs::{Mode, OFlags, open};

    use super::*;

    #[test]
    fn a_sync_that_failed_is_reported_at_the_end() {
        // A descriptor that only names a file cannot be synced.
        let unsyncable = File::from(open(".", OFlags::PATH, Mode::empty()).unwrap());
        for (file, fails) in [(tempfile::tempfile().unwrap(), false), (unsyncable, true)] {
            let syncer = Syncer::start(&file).unwrap();
            (0..3).for_each(|_| syncer.request());
            assert_eq!(syncer.finish().is_err(), fails);
        }
    }
}
