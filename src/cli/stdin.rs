//! Standard input that gives up waiting when the run must stop.

use std::io::{self, IsTerminal, Read};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::destination::regular;
use crate::engine::Interrupt;

/// A read cannot be interrupted, so reads are left to another thread, which is abandoned if need be.
pub(super) struct InterruptibleStdin {
    interrupt: Interrupt,
    /// The thread starts at the first read. There is no thread if the input never blocks, or if the
    /// system refuses to start one.
    reader: Option<Option<Reader>>,
    /// A program may read on and on at the end of its input, and asking the thread is slow.
    has_ended: bool,
}

/// Takes a number of bytes, and answers with at most so many.
type Reader = (Sender<usize>, Receiver<io::Result<Vec<u8>>>);

impl InterruptibleStdin {
    pub(super) fn new(interrupt: Interrupt) -> Self {
        Self { interrupt, reader: None, has_ended: false }
    }
}

impl Read for InterruptibleStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const POLL: Duration = Duration::from_millis(10);
        if self.has_ended {
            return Ok(0);
        }
        let Some((requests, answers)) = self.reader.get_or_insert_with(spawn_reader) else {
            return io::stdin().read(buffer);
        };
        requests.send(buffer.len()).map_err(io::Error::other)?;
        let bytes = loop {
            match answers.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !self.interrupt.flag.load(Ordering::Relaxed) => {}
                answer => break answer.map_err(|_| io::ErrorKind::TimedOut)??,
            }
        };
        // A terminal can give more after an end.
        self.has_ended = bytes.is_empty() && !io::stdin().is_terminal();
        bytes.as_slice().read(buffer)
    }
}

fn spawn_reader() -> Option<Reader> {
    if regular(Handle::stdin()).is_some() {
        return None;
    }
    let ((requests, lengths), (sender, answers)) = (mpsc::channel(), mpsc::channel());
    let read = |length| {
        let mut bytes = vec![0; length];
        let count = io::stdin().read(&mut bytes)?;
        bytes.truncate(count);
        Ok(bytes)
    };
    let serve = move || lengths.iter().try_for_each(|it| sender.send(read(it)));
    thread::Builder::new().spawn(serve).ok().map(|_| (requests, answers))
}
