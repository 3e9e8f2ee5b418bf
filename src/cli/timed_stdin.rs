//! Standard input that gives up waiting at a deadline.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A read cannot be interrupted, so each is left to another thread, which is abandoned if need be.
pub(super) struct TimedStdin {
    start: Instant,
    timeout: Duration,
    /// The thread starts at the first read.
    reader: Option<Reader>,
    /// A program may read on and on at the end of its input, and asking the thread is slow.
    has_ended: bool,
}

/// Takes a number of bytes, and answers with at most so many.
type Reader = (Sender<usize>, Receiver<io::Result<Vec<u8>>>);

impl TimedStdin {
    pub(super) fn new(timeout: Duration) -> Self {
        Self { start: Instant::now(), timeout, reader: None, has_ended: false }
    }
}

impl Read for TimedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let reader = self.reader.take().map_or_else(spawn_reader, Ok)?;
        let (requests, answers) = self.reader.insert(reader);
        requests.send(buffer.len()).map_err(io::Error::other)?;
        let patience = self.timeout.saturating_sub(self.start.elapsed());
        let bytes = answers.recv_timeout(patience).map_err(|_| io::ErrorKind::TimedOut)??;
        // A terminal can give more after an end.
        self.has_ended = bytes.is_empty() && !io::stdin().is_terminal();
        bytes.as_slice().read(buffer)
    }
}

fn spawn_reader() -> io::Result<Reader> {
    let ((requests, lengths), (sender, answers)) = (mpsc::channel(), mpsc::channel());
    let read = |length| {
        let mut bytes = vec![0; length];
        let count = io::stdin().read(&mut bytes)?;
        bytes.truncate(count);
        Ok(bytes)
    };
    thread::Builder::new()
        .spawn(move || lengths.iter().try_for_each(|it| sender.send(read(it))))?;
    Ok((requests, answers))
}
