//! The debug adapter: the Debug Adapter Protocol's side of a [`Session`](crate::debugger::Session).

mod adapter;
mod breakpoints;
mod debuggee;
mod inspection;
mod launch;
mod listing;
mod names;
mod protocol;
mod sender;

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use crate::diagnostic::Error;
use crate::framing;
use crate::input::Input;
use crate::registry::Registry;
use adapter::Adapter;

/// The languages and the files, which the command line provides.
#[derive(Clone, Copy)]
pub(crate) struct Host<'r> {
    pub(crate) registry: &'r Registry,
    pub(crate) open: fn(&Path) -> Result<Input, Error>,
    pub(crate) is_same_file: fn(&Path, &Path) -> bool,
}

/// The body of a response, or why the request failed.
type Answer = Result<serde_json::Value, String>;

/// Serves one editor until it disconnects or closes `input`.
pub(crate) fn serve(
    host: Host<'_>,
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<()> {
    let (sender, incoming) = mpsc::sync_channel(64);
    // Never joined, since it may wait for input that does not come.
    thread::Builder::new().spawn(move || {
        while framing::read(&mut input).is_some_and(|it| sender.send(it).is_ok()) {}
    })?;

    let mut adapter = Adapter::new(host, output);
    while !adapter.is_disconnected {
        // The program runs a slice at a time, so a request never waits for long.
        adapter.advance()?;
        let next = match adapter.is_running() {
            true => incoming.try_recv(),
            false => incoming.recv().map_err(TryRecvError::from),
        };
        match next {
            Ok(message) => adapter.receive(message)?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => break,
        }
    }
    Ok(())
}
