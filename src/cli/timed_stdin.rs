//! Standard input that gives up waiting at a deadline.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// A read cannot be interrupted, so each is left to another thread, which is abandoned if need be.
pub(super) struct TimedStdin {
    start: Instant,
    timeout: Duration,
    /// The thread starts at the first read, so a program that reads nothing takes nothing.
    chunks: Option<Receiver<io::Result<Vec<u8>>>>,
    chunk: Cursor<Vec<u8>>,
}

impl TimedStdin {
    pub(super) fn new(timeout: Duration) -> Self {
        Self { start: Instant::now(), timeout, chunks: None, chunk: Cursor::default() }
    }
}

impl Read for TimedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.fill_buf()?.is_empty() {
            let chunks = self.chunks.take().map_or_else(spawn_reader, Ok)?;
            let patience = self.timeout.saturating_sub(self.start.elapsed());
            let chunk = self.chunks.insert(chunks).recv_timeout(patience);
            self.chunk = Cursor::new(chunk.map_err(|_| io::ErrorKind::TimedOut)??);
        }
        self.chunk.read(buffer)
    }
}

/// An empty chunk is the end of the input. A terminal can give more after that.
fn spawn_reader() -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let next = || {
        let mut stdin = io::stdin().lock();
        let chunk = stdin.fill_buf()?.to_vec();
        stdin.consume(chunk.len());
        Ok(chunk)
    };
    thread::Builder::new().spawn(move || while sender.send(next()).is_ok() {})?;
    Ok(receiver)
}
